package ldtkpaint

import (
	"fmt"
	"image"
	"iter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/ldtk"
)

// lookalikes finds art for edited cells. The editor's rules are not run again: a cell takes the tiles that the
// layer has most often on its new kind of tile. So a dug wall shows the usual background, and a built one the
// usual wall.
type lookalikes struct {
	layer    *ldtk.Layer
	index    int // of the grid in the tilemap
	original components.Grid
	byKind   map[components.Tile][]ldtk.Tile // made on the first edit
}

// of returns tiles for the cell at (0, 0).
func (l *lookalikes) of(kind components.Tile) []ldtk.Tile {
	if l.byKind == nil {
		l.survey()
	}
	if stack, ok := l.byKind[kind]; ok {
		return stack
	}
	return l.byKind[kind.WithValue(0)]
}

func (l *lookalikes) survey() {
	stacks := map[image.Point][]ldtk.Tile{}
	for _, tile := range l.layer.Tiles {
		cell := home(l.layer, tile)
		tile.Pos = tile.Pos.Sub(cell.Mul(l.layer.GridSize))
		stacks[cell] = append(stacks[cell], tile)
	}

	type look struct {
		kind  components.Tile
		stack string
	}
	counts, most := map[look]int{}, map[components.Tile]int{}
	l.byKind = map[components.Tile][]ldtk.Tile{}
	for cell := range cellsIn(l.layer, layerBounds(l.layer)) {
		kind, stack, text := l.original.Tile(cell.X, cell.Y), stacks[cell], ""
		if len(stack) > 0 {
			text = fmt.Sprint(stack)
		}
		// It also stands for its kind without a value, which is what a plain SolidTile is.
		for _, seen := range [...]look{{kind, text}, {kind.WithValue(0), text}} {
			if counts[seen]++; counts[seen] > most[seen.kind] {
				most[seen.kind], l.byKind[seen.kind] = counts[seen], stack
			}
		}
	}
}

// home returns the cell that a tile belongs to: the nearest, since rules nudge tiles off the grid.
func home(layer *ldtk.Layer, tile ldtk.Tile) image.Point {
	half := layer.GridSize / 2
	return squareAt(tile.Pos.Add(image.Pt(half, half)), layer.GridSize)
}

// cells tells a sheet what has become of its level's cells.
type cells struct {
	tilemap components.TilemapData
	part    *part // where the level lies in the tilemap; nil if its grids are laid out as they were spawned
}

func (c cells) tile(grid int, cell image.Point) components.Tile {
	if c.part != nil {
		return c.part.tile(c.tilemap, grid, cell)
	}
	return c.tilemap.Grid(grid).Tile(cell.X, cell.Y)
}

func (c cells) untouched(original components.Grid, grid int) bool {
	return c.part == nil && original == c.tilemap.Grid(grid)
}

func (c cells) edited(original components.Grid, grid int, cell image.Point) bool {
	return !c.untouched(original, grid) && original.Tile(cell.X, cell.Y) != c.tile(grid, cell)
}

// in yields the cells that overlap an area of the level. A grid that has grown has some beyond its layer.
func (c cells) in(layer *ldtk.Layer, area image.Rectangle) iter.Seq[image.Point] {
	if c.part == nil {
		return cellsIn(layer, area)
	}
	return squares(area.Sub(layer.Offset), layer.GridSize)
}
