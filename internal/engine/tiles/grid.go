// Package tiles holds immutable grids of tiles. An edit returns a new grid that shares all but one chunk with the old,
// so a copy costs a pointer and a rollback history keeps only what was edited.
package tiles

import (
	"fmt"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Limits on one grid.
const (
	MaxSide  = 1<<15 - 1 // columns or rows
	MaxCells = 1 << 26
	MaxKinds = 4096
	MinTile  = 1.0 / 16 // px
)

const (
	chunkBits = 4
	chunkSide = 1 << chunkBits
	chunkMask = chunkSide - 1
)

type chunk struct {
	cells    [chunkSide * chunkSide]uint16 // palette indexes plus one; zero is an empty cell
	blocking [chunkSide]uint16             // by row, a bit for each cell whose tile is no sensor
}

func inChunk(col, row int) int { return (row&chunkMask)*chunkSide + col&chunkMask }

// Grid is a rectangle of cells. Nothing changes it once it is returned.
type Grid struct {
	Offset     geom.Vec2 // of its top-left corner, from the body's origin
	Size       float64   // of a cell
	Cols, Rows int

	chunks  [][]*chunk // by row, then column; nil where never filled
	palette []*Kind
	sums    []cellSums // for each kind
	cells   hash.Sum   // a sum over filled cells, so that an edit updates it
}

// NewGrid returns a grid filled by calling at for each cell, or empty if at is nil.
func NewGrid(size float64, cols, rows int, at func(col, row int) Tile) (*Grid, error) {
	if err := checkSize(size, cols, rows); err != nil {
		return nil, err
	}
	g := &Grid{Size: float64(2 * exact.Round(float64(size/2))), Cols: cols, Rows: rows}
	g.makeChunks()
	if at == nil {
		return g, nil
	}
	return g, g.fill(at)
}

func checkSize(size float64, cols, rows int) error {
	switch {
	case cols < 1 || rows < 1 || cols > MaxSide || rows > MaxSide || cols*rows > MaxCells:
		return fmt.Errorf("a grid of %d by %d tiles is out of range: each side takes 1 to %d, and the whole at most %d",
			cols, rows, MaxSide, MaxCells)
	case !exact.Between(size, MinTile, exact.MaxSize/2/float64(max(cols, rows))):
		return fmt.Errorf("tile size %v is out of range: it must be at least 1/16 px, and the grid at most 2^26 px across", size)
	}
	return nil
}

func (g *Grid) makeChunks() {
	g.chunks = make([][]*chunk, (g.Rows+chunkMask)>>chunkBits)
	for i := range g.chunks {
		g.chunks[i] = make([]*chunk, (g.Cols+chunkMask)>>chunkBits)
	}
}

func (g *Grid) fill(at func(col, row int) Tile) error {
	known := map[Tile]uint16{{}: 0}
	var last Tile
	var index uint16
	for row := range g.Rows {
		for col := range g.Cols {
			if tile := at(col, row); tile != last {
				if _, ok := known[tile]; !ok {
					fresh, err := g.intern(tile)
					if err != nil {
						return tileError(col, row, err)
					}
					known[tile] = fresh
				}
				last, index = tile, known[tile]
			}
			if index != 0 {
				g.put(col, row, index)
			}
		}
	}
	return nil
}

func tileError(col, row int, err error) error {
	return fmt.Errorf("tile at column %d, row %d: %w", col, row, err)
}

// intern returns tile's index, adding it to a copy of the palette if it is new.
func (g *Grid) intern(tile Tile) (uint16, error) {
	if tile == (Tile{}) {
		return 0, nil
	}
	if i := slices.IndexFunc(g.palette, func(k *Kind) bool { return k.Tile == tile }); i >= 0 {
		return uint16(i + 1), nil
	}
	kind, err := newKind(tile, g.Size)
	if err != nil {
		return 0, err
	}
	free := slices.Index(g.sums, cellSums{})
	if free < 0 && len(g.palette) == MaxKinds {
		return 0, fmt.Errorf("a grid holds at most %d kinds of tile", MaxKinds)
	}
	g.palette = slices.Clone(g.palette)
	if free < 0 {
		free = len(g.palette)
		g.palette, g.sums = append(g.palette, nil), append(g.sums, cellSums{})
	}
	g.palette[free] = &kind
	return uint16(free + 1), nil
}

// put writes a cell of a grid that nobody else can see yet.
func (g *Grid) put(col, row int, index uint16) {
	slot := &g.chunks[row>>chunkBits][col>>chunkBits]
	if *slot == nil {
		*slot = new(chunk)
	}
	cell, blocking := &(*slot).cells[inChunk(col, row)], &(*slot).blocking[row&chunkMask]
	place := uint64(row)<<16 | uint64(col)
	if old := *cell; old != 0 {
		g.sums[old-1].add(col, row, -1)
		g.cells -= g.palette[old-1].Hash.Uint(place)
	}
	*cell = index
	*blocking &^= 1 << (col & chunkMask)
	if index != 0 {
		if !g.palette[index-1].Sensor {
			*blocking |= 1 << (col & chunkMask)
		}
		g.sums[index-1].add(col, row, 1)
		g.cells += g.palette[index-1].Hash.Uint(place)
	}
}

// With returns g with one cell changed.
func (g *Grid) With(col, row int, tile Tile) (*Grid, error) {
	if !g.holds(col, row) {
		return nil, fmt.Errorf("column %d, row %d is outside the grid of %d by %d tiles", col, row, g.Cols, g.Rows)
	}
	if g.Tile(col, row) == tile {
		return g, nil
	}
	edited := *g
	edited.sums = slices.Clone(g.sums)
	index, err := edited.intern(tile)
	if err != nil {
		return nil, tileError(col, row, err)
	}
	edited.chunks = slices.Clone(g.chunks)
	band := slices.Clone(g.chunks[row>>chunkBits])
	edited.chunks[row>>chunkBits] = band
	if shared := band[col>>chunkBits]; shared != nil {
		own := *shared
		band[col>>chunkBits] = &own
	}
	edited.put(col, row, index)
	return &edited, nil
}

// Moved returns g at another offset.
func (g *Grid) Moved(offset geom.Vec2) *Grid {
	moved := *g
	moved.Offset = exact.RoundVec(offset)
	return &moved
}

func (g *Grid) holds(col, row int) bool {
	return uint(col) < uint(g.Cols) && uint(row) < uint(g.Rows)
}

// Kind returns what is in a cell, or nil if it is empty or outside the grid.
func (g *Grid) Kind(col, row int) *Kind {
	if !g.holds(col, row) {
		return nil
	}
	c := g.chunks[row>>chunkBits][col>>chunkBits]
	if c == nil {
		return nil
	}
	if index := c.cells[inChunk(col, row)]; index != 0 {
		return g.palette[index-1]
	}
	return nil
}

// Blocks reports whether a cell has a tile that is no sensor.
func (g *Grid) Blocks(col, row int) bool {
	if !g.holds(col, row) {
		return false
	}
	c := g.chunks[row>>chunkBits][col>>chunkBits]
	return c != nil && c.blocking[row&chunkMask]>>(col&chunkMask)&1 != 0
}

// Tile returns what is in a cell, as the game gave it.
func (g *Grid) Tile(col, row int) Tile {
	if kind := g.Kind(col, row); kind != nil {
		return kind.Tile
	}
	return Tile{}
}

// Corner returns a cell's top-left corner, from the body's origin.
func (g *Grid) Corner(col, row int) geom.Vec2 {
	return g.Offset.Add(geom.V(float64(col), float64(row)).Scale(g.Size))
}

// CellBounds returns a cell's extent, from the body's origin.
func (g *Grid) CellBounds(col, row int) geom.Rect {
	return geom.Rect{Min: g.Corner(col, row), Max: g.Corner(col+1, row+1)}
}

// Bounds returns the grid's extent, from the body's origin.
func (g *Grid) Bounds() geom.Rect {
	return geom.Rect{Min: g.Offset, Max: g.Corner(g.Cols, g.Rows)}
}
