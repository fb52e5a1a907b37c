// Package ldtkpaint paints LDtk levels and other tilemaps into plain images, a chunk at a time. It needs no display, so
// all that decides how they look can be tested anywhere; package render only puts the chunks on the screen.
package ldtkpaint

import (
	"image"
	"iter"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/ldtk"
)

// ChunkSize is the side of a chunk, in pixels.
const ChunkSize = 256

// Sheet is one picture of the stack that makes up a level.
type Sheet struct {
	Layer  *ldtk.Layer     // nil for the background, and for a sheet that is not of one layer
	Bounds image.Rectangle // in the level; nothing is painted outside
	Reach  int             // how far beyond its cell an edit can change the picture; -1 if none can

	paint func(dst *image.RGBA, now cells)
}

// Paint returns one chunk of the sheet as it looks with the given tiles, or nil if that is blank. The image's
// bounds are in the level.
func (s Sheet) Paint(chunk image.Point, tilemap components.TilemapData) *image.RGBA {
	dst := image.NewRGBA(chunkBounds(chunk).Intersect(s.Bounds))
	s.paint(dst, cells{tilemap: tilemap})
	if !slices.ContainsFunc(dst.Pix, func(b uint8) bool { return b != 0 }) {
		return nil
	}
	return dst
}

const unedited = -1

// Options chooses what is painted.
type Options struct {
	NoBackground bool
	Layers       func(*ldtk.Layer) bool  // nil keeps all
	Entities     func(*ldtk.Entity) bool // nil keeps none
}

// Sheets returns a level's sheets from the bottom up, and an error for each image that they had to do without.
func Sheets(collision *ldtk.Collision, images *Images, options Options) ([]Sheet, []error) {
	level := collision.Level
	load := imageLoader{images: images}
	var sheets []Sheet
	if !options.NoBackground {
		sheets = append(sheets, backgroundSheet(level, &load))
	}

	layers, _ := level.Layers() // the collision was made from them, so this cannot fail
	art := map[*ldtk.Layer]*tileArt{}
	lacksArt := false
	for _, layer := range layers {
		if layer.Visible && layer.Tileset != nil && len(layer.Tiles) > 0 {
			if atlas := load.tileset(layer.Tileset); atlas != nil {
				art[layer] = newTileArt(layer, atlas, collision)
			} else {
				lacksArt = true
			}
		}
	}

	for _, layer := range slices.Backward(layers) {
		if options.Layers != nil && !options.Layers(layer) {
			continue
		}
		showsValues := layer.Visible && layer.Type == ldtk.IntGridLayer && layer.Tileset == nil
		switch {
		case art[layer] != nil:
			sheets = append(sheets, art[layer].sheet())
		case showsValues:
			sheets = append(sheets, valueSheet(layer, collision))
		case layer.Visible && len(layer.Entities) > 0 && options.Entities != nil:
			kept := slices.DeleteFunc(slices.Clone(layer.Entities), func(e *ldtk.Entity) bool { return !options.Entities(e) })
			sheets = append(sheets, entitySheet(layer, kept, &load))
		}
		if grid := slices.Index(collision.Layers, layer); grid >= 0 {
			sheets = append(sheets, shapeSheet(collision, grid, lacksArt && art[layer] == nil && !showsValues, art))
		}
	}
	return sheets, load.problems
}

// Chunks yields the chunks that overlap an area of the level.
func Chunks(area image.Rectangle) iter.Seq[image.Point] { return squares(area, ChunkSize) }

func chunkBounds(chunk image.Point) image.Rectangle { return square(chunk, ChunkSize) }

func square(at image.Point, size int) image.Rectangle {
	return image.Rect(0, 0, size, size).Add(at.Mul(size))
}

// squares yields the cells of a grid from the origin that overlap area.
func squares(area image.Rectangle, size int) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		if area.Empty() {
			return
		}
		first := squareAt(area.Min, size)
		for y := first.Y; y*size < area.Max.Y; y++ {
			for x := first.X; x*size < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

func squareAt(p image.Point, size int) image.Point {
	return p.Sub(p.Mod(image.Rect(0, 0, size, size))).Div(size)
}

// cellsIn yields the layer's cells that overlap an area of the level.
func cellsIn(layer *ldtk.Layer, area image.Rectangle) iter.Seq[image.Point] {
	return squares(area.Intersect(layerBounds(layer)).Sub(layer.Offset), layer.GridSize)
}

func cellBounds(layer *ldtk.Layer, cell image.Point) image.Rectangle {
	return square(cell, layer.GridSize).Add(layer.Offset)
}

func layerBounds(layer *ldtk.Layer) image.Rectangle {
	return image.Rect(0, 0, layer.Columns*layer.GridSize, layer.Rows*layer.GridSize).Add(layer.Offset)
}

// levelBounds is where the editor cuts off tiles and values.
func levelBounds(level *ldtk.Level) image.Rectangle { return image.Rectangle{Max: level.Bounds.Size()} }
