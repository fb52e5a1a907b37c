package components

import (
	"errors"
	"fmt"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Grid is a rectangle of square tiles within a [TilemapData]. It is a value:
// editing a copy leaves the original alone, and copying costs nothing.
// The zero Grid has no cells.
type Grid struct {
	grid *tiles.Grid
}

var errNoCells = errors.New("ballast: the grid has no cells; make one with NewGrid or TilesFromText")

// NewGrid returns a grid whose cells come from at, or are empty if at is nil.
//
// A grid has up to 32,767 tiles a side and 2²⁶ in all, of up to 4,096 kinds.
// Tiles are at least 1/16 px, and the whole at most 2²⁶ px across.
func NewGrid(tileSize float64, cols, rows int, at func(col, row int) Tile) (Grid, error) {
	var fill func(col, row int) tiles.Tile
	if at != nil {
		fill = func(col, row int) tiles.Tile { return tiles.Tile(at(col, row)) }
	}
	grid, err := tiles.NewGrid(tileSize, cols, rows, fill)
	if err != nil {
		return Grid{}, fmt.Errorf("ballast: %w", err)
	}
	return Grid{grid}, nil
}

// Moved returns g moved by offset from the body's origin.
func (g Grid) Moved(offset geom.Vec2) Grid {
	if g.grid == nil {
		return g
	}
	return Grid{g.grid.Moved(g.grid.Offset.Add(offset))}
}

// Grown returns g with more columns and rows on each side, all empty. A negative number cuts some off.
// Each tile stays where it is from the body's origin, so its column rises by left, and its row by top.
func (g Grid) Grown(left, top, right, bottom int) (Grid, error) {
	if g.grid == nil {
		return g, errNoCells
	}
	if min(left, top, right, bottom) < -tiles.MaxSide || max(left, top, right, bottom) > tiles.MaxSide {
		return g, fmt.Errorf("ballast: a grid cannot grow by %d, %d, %d and %d: each must be within %d", left, top, right, bottom, tiles.MaxSide)
	}
	grown, err := g.grid.Resized(tiles.Span{Left: -left, Top: -top, Right: g.grid.Cols + right, Bottom: g.grid.Rows + bottom})
	if err != nil {
		return g, fmt.Errorf("ballast: %w", err)
	}
	return Grid{grown}, nil
}

// Bounds returns g's extent, from the body's origin.
func (g Grid) Bounds() geom.Rect {
	if g.grid == nil {
		return geom.Rect{}
	}
	return g.grid.Bounds()
}

// Size returns the number of columns and rows.
func (g Grid) Size() (cols, rows int) {
	if g.grid == nil {
		return 0, 0
	}
	return g.grid.Cols, g.grid.Rows
}

// TileSize returns the side of a cell, in pixels.
func (g Grid) TileSize() float64 {
	if g.grid == nil {
		return 0
	}
	return g.grid.Size
}

// Cell returns the cell that holds a point measured from the body's origin.
// The cell may lie outside the grid, where all tiles are empty. ok is false
// for NaN and for points more than 2²⁶ px from the grid's corner.
func (g Grid) Cell(point geom.Vec2) (col, row int, ok bool) {
	if g.grid == nil {
		return 0, 0, false
	}
	point = point.Sub(g.grid.Offset)
	if !exact.Within(point, exact.MaxSize/2) {
		return 0, 0, false
	}
	const most = 1 << 30
	return exact.Floor(point.X/g.grid.Size, -most, most), exact.Floor(point.Y/g.grid.Size, -most, most), true
}

// Tile returns the tile in a cell. Outside the grid it is empty.
func (g Grid) Tile(col, row int) Tile {
	if g.grid == nil {
		return Tile{}
	}
	return Tile(g.grid.Tile(col, row))
}

// SetTile changes one cell, or changes nothing and says why. It copies a
// chunk of 16 by 16 cells, so use [NewGrid] to fill a whole grid.
func (g *Grid) SetTile(col, row int, tile Tile) error {
	if g.grid == nil {
		return errNoCells
	}
	edited, err := g.grid.With(col, row, tiles.Tile(tile))
	if err != nil {
		return fmt.Errorf("ballast: %w", err)
	}
	g.grid = edited
	return nil
}
