package tiles

import (
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Tile is a kind of tile as a game describes it: a part in a cell of size 1. The zero Tile is empty.
type Tile struct {
	part shape.Part
}

// NewTile returns the tile for a part in a cell of size 1.
func NewTile(part shape.Part) Tile { return Tile{part} }

// Part returns t's part in a cell of size 1.
func (t Tile) Part() shape.Part { return t.part }

// Kind is a Tile scaled to its grid.
type Kind struct {
	shape.Part // in pixels, from the cell's top-left corner
	Tile       Tile
	Hash       hash.Sum             // of the Tile, so it is the same in any palette
	edges      [shape.AllSides]span // what it fills of each edge of its cell, by side
}

// span is a stretch of a cell's edge. It is absent if low is above high.
type span struct{ low, high float64 }

// cellSlack, in cells, lets a tile made of fractions such as thirds round to just outside its cell.
const cellSlack = 1e-9

var errOutsideCell = errors.New("its shape must lie within its cell, from 0 to 1")

func newKind(tile Tile, size float64) (Kind, error) {
	unit := tile.part.Bounds(tile.part.Offset)
	cell := geom.R(0, 0, 1, 1).Grow(cellSlack)
	if !cell.Contains(unit.Min) || !cell.Contains(unit.Max) {
		return Kind{}, errOutsideCell
	}
	// Halves of the edges are rounded, so that the centre is on the grid as well.
	low := exact.RoundVec(unit.Min.Scale(size / 2))
	high := exact.RoundVec(unit.Max.Scale(size / 2))
	kind := Kind{Part: tile.part, Tile: tile, Hash: tile.part.Hash(hash.Seed)}
	kind.Offset, kind.Half = low.Add(high), high.Sub(low)
	kind.LowHeight = exact.Round(float64(tile.part.LowHeight * size))
	if err := kind.Check(); err != nil {
		return Kind{}, err
	}
	kind.findEdges(size)
	return kind, nil
}

func (k *Kind) findEdges(size float64) {
	for i := range k.edges {
		k.edges[i] = span{size, 0}
	}
	reach := func(side shape.Sides, onEdge bool, along float64) {
		if edge := &k.edges[side]; onEdge {
			*edge = span{min(edge.low, along), max(edge.high, along)}
		}
	}
	for _, vertex := range k.Core(nil) {
		v := vertex.Add(k.Offset)
		reach(shape.Up, v.Y == 0, v.X)
		reach(shape.Down, v.Y == size, v.X)
		reach(shape.Left, v.X == 0, v.Y)
		reach(shape.Right, v.X == size, v.Y)
	}
}

// Covers reports whether k, standing on the given side of a tile, hides that
// tile's face. A face shared by two solid tiles is no face.
func (k *Kind) Covers(tile *Kind, side shape.Sides) bool {
	face, back := &tile.edges[side], &k.edges[side.Mirrored(true, true)]
	return !k.Sensor && k.Blocks == 0 &&
		face.low <= face.high && back.low <= face.low && face.high <= back.high
}
