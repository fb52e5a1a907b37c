package ldtkpaint

import (
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/patch"
)

// Tileset paints the tiles of any tilemap from an image. The zero Tileset paints plain shapes.
type Tileset struct {
	Image    image.Image
	TileSize int
	Pick     func(Cell) int // counting along the image's rows; negative for nothing

	pixels *image.RGBA // read when first needed, since an image on the GPU cannot be before the game runs
}

// Cell is a tile whose art is being chosen, in the axes of its source.
type Cell struct {
	Tile           components.Tile
	Grid, Col, Row int

	grid   components.Grid
	center geom.Vec2 // in the body
	turns  int
}

// Beside returns the tile that is so many cells to the right and down.
func (c Cell) Beside(right, down int) components.Tile {
	step := patch.Move{Turns: c.turns}.Turn(vec(image.Pt(right, down))).Scale(c.grid.TileSize())
	return turned(tileAt(c.grid, c.center.Add(step)), -c.turns)
}

func (t *Tileset) paint(dst *image.RGBA, now cells) {
	p := now.part
	for i := range now.tilemap.Len() {
		grid := now.tilemap.Grid(i)
		for cell, tile := range tilesIn(grid, p.toBody.Rect(rect(dst.Rect))) {
			area := cellRect(grid, cell)
			if p.whole.owner(i, area.Center(), tile) != p {
				continue
			}
			// Counted from the source's origin, a cell keeps its numbers when its grid is cropped or grown.
			place := p.toSource.Point(area.Center()).Scale(1 / grid.TileSize())
			t.stamp(dst, Pixels(p.toSource.Rect(area)), Cell{
				Tile: turned(tile, -p.Turns), Grid: max(slices.Index(p.Grids, i), 0), Col: floor(place.X), Row: floor(place.Y),
				grid: grid, center: area.Center(), turns: p.Turns,
			})
		}
	}
}

// stamp scales a cell's art to an area. If the image has no such tile, it paints the cell's shape.
func (t *Tileset) stamp(dst *image.RGBA, area image.Rectangle, cell Cell) {
	if t.Image == nil {
		shape(dst, area, cell.Tile)
		return
	}
	index, count := t.Pick(cell), t.Image.Bounds().Size().Div(t.TileSize)
	switch {
	case index >= count.X*count.Y:
		shape(dst, area, cell.Tile)
	case index >= 0:
		pixels, corner := t.read(), image.Pt(index%count.X, index/count.X).Mul(t.TileSize)
		shade(dst, area, 1, func(p image.Point) color.RGBA {
			at := centre(p.Sub(area.Min)).Scale(float64(t.TileSize))
			return pixels.RGBAAt(corner.X+floor(at.X/float64(area.Dx())), corner.Y+floor(at.Y/float64(area.Dy())))
		})
	}
}

func (t *Tileset) read() *image.RGBA {
	if t.pixels == nil {
		t.pixels = image.NewRGBA(image.Rectangle{Max: t.Image.Bounds().Size()})
		draw.Draw(t.pixels, t.pixels.Rect, t.Image, t.Image.Bounds().Min, draw.Src)
	}
	return t.pixels
}
