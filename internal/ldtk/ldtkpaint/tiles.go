package ldtkpaint

import (
	"image"
	"image/color"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

// tileArt paints a layer's tiles.
type tileArt struct {
	layer   *ldtk.Layer
	atlas   *image.RGBA
	byChunk map[image.Point][]ldtk.Tile
	follows []*lookalikes // one for each grid whose edits change this art
}

func newTileArt(layer *ldtk.Layer, atlas *image.RGBA, collision *ldtk.Collision) *tileArt {
	art := &tileArt{layer: layer, atlas: atlas, byChunk: map[image.Point][]ldtk.Tile{}}
	for _, tile := range layer.Tiles {
		for chunk := range Chunks(art.place(tile).Intersect(levelBounds(layer.Level))) {
			art.byChunk[chunk] = append(art.byChunk[chunk], tile)
		}
	}
	for i, maker := range collision.Layers {
		if maker == layer || maker.LayerDef == layer.Source && maker.GridSize == layer.GridSize {
			art.follows = append(art.follows, &lookalikes{layer: layer, index: i, original: collision.Tilemap.Grid(i)})
		}
	}
	return art
}

func (a *tileArt) sheet() Sheet {
	reach := unedited
	if len(a.follows) > 0 {
		reach = a.reach()
	}
	return Sheet{Layer: a.layer, Bounds: levelBounds(a.layer.Level), Reach: reach, paint: a.paint}
}

// reach bounds how far a tile can lie outside the cell that it belongs to, or outside that of its source layer.
func (a *tileArt) reach() int {
	offset := a.layer.Offset
	return a.layer.Tileset.TileSize + a.layer.GridSize + max(offset.X, -offset.X, offset.Y, -offset.Y)
}

func (a *tileArt) paint(dst *image.RGBA, now cells) {
	for chunk := range Chunks(dst.Rect) {
		part := within(dst, chunkBounds(chunk).Intersect(levelBounds(a.layer.Level)))
		for _, tile := range a.byChunk[chunk] {
			if a.editor(home(a.layer, tile), now) == nil {
				a.stamp(part, tile)
			}
		}
	}
	if !slices.ContainsFunc(a.follows, func(l *lookalikes) bool { return !now.untouched(l.original, l.index) }) {
		return
	}
	for cell := range now.in(a.layer, dst.Rect.Inset(-a.reach())) {
		if l := a.editor(cell, now); l != nil {
			for _, tile := range l.of(now.tile(l.index, cell)) {
				tile.Pos = tile.Pos.Add(cell.Mul(a.layer.GridSize))
				a.stamp(dst, tile)
			}
		}
	}
}

// editor returns the lookalikes of the grid in which a cell has been edited, or nil.
func (a *tileArt) editor(cell image.Point, now cells) *lookalikes {
	for _, l := range a.follows {
		if now.edited(l.original, l.index, cell) {
			return l
		}
	}
	return nil
}

// shows reports whether this art has something to draw for a kind of tile in one grid.
func (a *tileArt) shows(grid int, kind components.Tile) bool {
	return slices.ContainsFunc(a.follows, func(l *lookalikes) bool { return l.index == grid && len(l.of(kind)) > 0 })
}

// place returns where a tile lies in the level. One that is not the size of its cell is aligned by the layer's
// pivot, and flips about the cell.
func (a *tileArt) place(tile ldtk.Tile) image.Rectangle {
	size, pivot := a.layer.Tileset.TileSize, a.layer.TilePivot
	if tile.FlipX {
		pivot.X = 1 - pivot.X
	}
	if tile.FlipY {
		pivot.Y = 1 - pivot.Y
	}
	shift := Pixels(geom.Rect{}.Add(pivot.Scale(float64(a.layer.GridSize - size)))).Min
	return image.Rect(0, 0, size, size).Add(tile.Pos).Add(a.layer.Offset).Add(shift)
}

// stamp fades each tile by the layer's opacity, as the editor does, so stacked tiles show through each other.
func (a *tileArt) stamp(dst *image.RGBA, tile ldtk.Tile) {
	area := a.place(tile)
	shade(dst, area, tile.Alpha*a.layer.Opacity, func(p image.Point) color.RGBA {
		x, y := p.X-area.Min.X, p.Y-area.Min.Y
		if tile.FlipX {
			x = area.Dx() - 1 - x
		}
		if tile.FlipY {
			y = area.Dy() - 1 - y
		}
		return a.atlas.RGBAAt(tile.Src.X+x, tile.Src.Y+y)
	})
}

// valueSheet paints an IntGrid layer that has no tileset in the colours of its values.
func valueSheet(layer *ldtk.Layer, collision *ldtk.Collision) Sheet {
	grid := slices.Index(collision.Layers, layer)
	paint := func(dst *image.RGBA, now cells) {
		for cell := range cellsIn(layer, dst.Rect) {
			value := layer.Value(cell.X, cell.Y)
			if value != 0 && !now.edited(collision.Tilemap.Grid(grid), grid, cell) {
				fill(dst, cellBounds(layer, cell), layer.Opacity, layer.Describe(value).Color)
			}
		}
	}
	return Sheet{Layer: layer, Bounds: levelBounds(layer.Level), paint: paint}
}
