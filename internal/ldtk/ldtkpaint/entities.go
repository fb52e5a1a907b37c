package ldtkpaint

import (
	"image"
	"image/color"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

// entitySheet paints entities where the editor put them: as their sprite, or else as a box in their colour.
func entitySheet(layer *ldtk.Layer, entities []*ldtk.Entity, load *imageLoader) Sheet {
	type shown struct {
		*ldtk.Entity
		atlas *image.RGBA
	}
	var list []shown
	var bounds image.Rectangle
	for _, entity := range entities {
		s := shown{Entity: entity}
		if entity.Sprite != nil && entity.Sprite.Tileset.Image != "" {
			s.atlas = load.tileset(entity.Sprite.Tileset)
		}
		list, bounds = append(list, s), bounds.Union(Pixels(entity.Bounds))
	}
	return Sheet{Layer: layer, Bounds: bounds, Reach: unedited, paint: func(dst *image.RGBA, _ cells) {
		for _, s := range list {
			if s.atlas != nil {
				fitSprite(dst, s.Entity, s.atlas)
			} else {
				Box(dst, Pixels(s.Bounds), s.Color, layer.Opacity)
			}
		}
	}}
}

// Sprite returns the sheet of one entity where the editor put it, and an error if it has to do without its image.
func Sprite(entity *ldtk.Entity, images *Images) (Sheet, []error) {
	load := imageLoader{images: images}
	sheet := entitySheet(entity.Layer, []*ldtk.Entity{entity}, &load)
	sheet.Layer = nil // it is drawn where its body is, with no parallax
	return sheet, load.problems
}

// fitSprite scales a sprite to fit within its entity, and aligns it by the pivot.
func fitSprite(dst *image.RGBA, entity *ldtk.Entity, atlas *image.RGBA) {
	source := entity.Sprite.Rect
	size := vec(source.Size())
	scale := min(entity.Size.X/size.X, entity.Size.Y/size.Y)
	corner := entity.Bounds.Min.Add(entity.Size.Sub(size.Scale(scale)).Mul(entity.Pivot))
	area := Pixels(geom.Rect{Max: size.Scale(scale)}.Add(corner))
	shade(dst, area, entity.Layer.Opacity, func(p image.Point) color.RGBA {
		at := centre(p.Sub(area.Min)).Mul(size)
		return atlas.RGBAAt(source.Min.X+floor(at.X/float64(area.Dx())), source.Min.Y+floor(at.Y/float64(area.Dy())))
	})
}

// Box paints an outline around a faint fill.
func Box(dst *image.RGBA, area image.Rectangle, c color.RGBA, opacity float64) {
	inner := area.Inset(1)
	shade(dst, area, opacity, func(p image.Point) color.RGBA {
		if p.In(inner) {
			return faded(c, 0x30)
		}
		return c
	})
}
