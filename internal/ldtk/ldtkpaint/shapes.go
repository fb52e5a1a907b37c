package ldtkpaint

import (
	"image"
	"image/color"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

// shapeSheet paints one grid as plain shapes: all of it, or just the edited cells that no art shows.
func shapeSheet(collision *ldtk.Collision, index int, all bool, art map[*ldtk.Layer]*tileArt) Sheet {
	layer, original := collision.Layers[index], collision.Tilemap.Grid(index)
	hasArt := func(kind components.Tile) bool {
		for _, a := range art {
			if a.shows(index, kind) {
				return true
			}
		}
		return false
	}
	paint := func(dst *image.RGBA, now cells) {
		for cell := range now.in(layer, dst.Rect) {
			if tile := now.tile(index, cell); all || now.edited(original, index, cell) && !hasArt(tile) {
				shape(dst, cellBounds(layer, cell), tile)
			}
		}
	}
	return Sheet{Layer: layer, Bounds: layerBounds(layer), paint: paint}
}

// Collision paints all of a level's collision as plain shapes.
func Collision(dst *image.RGBA, collision *ldtk.Collision) {
	for index := range collision.Layers {
		shapeSheet(collision, index, true, nil).paint(dst, cells{tilemap: collision.Tilemap})
	}
}

// shape paints a tile's collision in a cell: grey for solid, amber on the blocking faces of a one-way tile,
// and see-through blue for a sensor.
func shape(dst *image.RGBA, cell image.Rectangle, tile components.Tile) {
	if tile.IsEmpty() {
		return
	}
	outline := tile.Outline()
	shade(dst, cell, 1, func(p image.Point) color.RGBA {
		at := centre(p.Sub(cell.Min)).Scale(1 / float64(cell.Dx()))
		switch faces := tile.OneWayFaces(); {
		case !inside(outline, at):
			return color.RGBA{}
		case tile.IsSensor():
			return color.RGBA{R: 0x10, G: 0x50, B: 0x78, A: 0x80}
		case faces == 0:
			return color.RGBA{R: 0xb4, G: 0xbc, B: 0xcc, A: 0xff}
		case nearFace(outline, at, faces):
			return color.RGBA{R: 0xff, G: 0xb4, B: 0x30, A: 0xff}
		default:
			return color.RGBA{R: 0x40, G: 0x2d, B: 0x0c, A: 0x40}
		}
	})
}

func nearFace(outline []geom.Vec2, at geom.Vec2, faces components.Direction) bool {
	const thickness = 0.25
	near := func(face components.Direction, x, y float64) bool {
		return faces&face != 0 && !inside(outline, at.Add(geom.V(x, y).Scale(thickness)))
	}
	return near(components.Up, 0, -1) || near(components.Down, 0, 1) ||
		near(components.Left, -1, 0) || near(components.Right, 1, 0)
}

// inside reports whether a point is in a convex outline, whichever way that winds.
func inside(outline []geom.Vec2, at geom.Vec2) bool {
	var low, high float64
	for i, from := range outline {
		side := outline[(i+1)%len(outline)].Sub(from).Perp().Dot(at.Sub(from))
		low, high = min(low, side), max(high, side)
	}
	return low == 0 || high == 0
}
