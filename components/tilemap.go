package components

import (
	"fmt"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Tilemap makes a body out of tiles: a level, or with [Vel] a ship.
var Tilemap = named("Tilemap", TilemapData{})

// TilemapData is up to 256 grids, each with its top-left corner at the body's
// [Pos] unless it was moved. It is a value: two ships set from one do not share
// edits. == takes constant time, and holds between copies that were not edited.
type TilemapData tiles.Map

// NewTilemap returns a tilemap of the given grids, less any that are the zero Grid.
func NewTilemap(grids ...Grid) TilemapData {
	var list []*tiles.Grid
	for _, g := range grids {
		if g.grid != nil {
			list = append(list, g.grid)
		}
	}
	return TilemapData(tiles.NewMap(list))
}

// Len returns the number of grids.
func (t TilemapData) Len() int { return len(tiles.Map(t).Grids()) }

// Grid returns the i'th grid, or the zero Grid if there is none.
func (t TilemapData) Grid(i int) Grid {
	if i < 0 || i >= t.Len() {
		return Grid{}
	}
	return Grid{tiles.Map(t).Grids()[i]}
}

// SetGrid replaces the i'th grid, which must exist, with one that has cells.
func (t *TilemapData) SetGrid(i int, grid Grid) {
	if i < 0 || i >= t.Len() || grid.grid == nil {
		panic(fmt.Sprintf("ballast: SetGrid(%d) on a tilemap of %d grids: it only replaces a grid "+
			"with one from NewGrid; use NewTilemap to add or remove one", i, t.Len()))
	}
	if grid != t.Grid(i) {
		*t = TilemapData(tiles.Map(*t).WithGrid(i, grid.grid))
	}
}

// Tile returns a tile of the first grid.
func (t TilemapData) Tile(col, row int) Tile { return t.Grid(0).Tile(col, row) }

// SetTile changes a tile of the first grid, as [Grid.SetTile] does.
func (t *TilemapData) SetTile(col, row int, tile Tile) error {
	grid := t.Grid(0)
	if err := grid.SetTile(col, row, tile); err != nil {
		return err
	}
	t.SetGrid(0, grid)
	return nil
}

// Grow adds empty columns and rows to the first grid, as [Grid.Grown] does, or changes nothing and says why.
func (t *TilemapData) Grow(left, top, right, bottom int) error {
	grid, err := t.Grid(0).Grown(left, top, right, bottom)
	if err != nil {
		return err
	}
	t.SetGrid(0, grid)
	return nil
}

// Bounds returns the extent of all grids, from the body's origin.
func (t TilemapData) Bounds() geom.Rect { return tiles.Map(t).Bounds() }

// Hull returns up to 8 hull boxes that cover every tile but the sensors, or the zero
// ColliderData if there is none. They fill rooms, and leave a bay open. See also [FittedHull].
func (t TilemapData) Hull() ColliderData { return ColliderData(tiles.Map(t).Hull()) }
