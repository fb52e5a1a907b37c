// Package patch keeps track of where a tilemap's cells came from, through splits and welds. It is for
// drawing: no stage of a tick reads it.
package patch

import (
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Move takes a point p of one body to Shift + p turned clockwise by Turns quarter turns, in another. It is exact.
type Move struct {
	Shift geom.Vec2
	Turns int
}

// MoveOf returns the move from a patch's source to the body that has it.
func MoveOf(p components.Patch) Move { return Move{p.Shift, p.Turns} }

// Turn turns a direction.
func (m Move) Turn(v geom.Vec2) geom.Vec2 {
	for range m.Turns & 3 {
		v = v.Perp()
	}
	return v
}

// Point moves a point.
func (m Move) Point(p geom.Vec2) geom.Vec2 { return m.Turn(p).Add(m.Shift) }

// Rect moves a rectangle.
func (m Move) Rect(r geom.Rect) geom.Rect {
	a, b := m.Point(r.Min), m.Point(r.Max)
	return geom.Rect{Min: a, Max: a}.Union(geom.Rect{Min: b, Max: b})
}

// Inverse returns the move back.
func (m Move) Inverse() Move {
	back := Move{Turns: -m.Turns & 3}
	back.Shift = back.Turn(m.Shift.Neg())
	return back
}

// Whole returns the one patch of a body that is all its own.
func Whole(id components.ID, tilemap components.TilemapData) []components.Patch {
	grids := make([]int, tilemap.Len())
	for i := range grids {
		grids[i] = i
	}
	return []components.Patch{{Source: id, Area: tilemap.Bounds(), Grids: grids}}
}

// Moved returns a copy of a body's patches as another has them.
func Moved(patches []components.Patch, move Move) []components.Patch {
	moved := Clone(patches)
	for i, p := range moved {
		moved[i].Shift, moved[i].Turns = move.Point(p.Shift), (p.Turns+move.Turns)&3
	}
	return moved
}

// Renumber changes patches for a body that has the tiles of grid i in grids[i].
func Renumber(patches []components.Patch, grids []int) {
	for _, p := range patches {
		for i, grid := range p.Grids {
			p.Grids[i] = -1
			if grid >= 0 && grid < len(grids) {
				p.Grids[i] = grids[grid]
			}
		}
	}
}

// Clone returns a copy that shares no memory.
func Clone(patches []components.Patch) []components.Patch {
	patches = slices.Clone(patches)
	for i := range patches {
		patches[i].Grids = slices.Clone(patches[i].Grids)
	}
	return patches
}

// Equal reports whether two lists hold the same patches.
func Equal(a, b []components.Patch) bool {
	return slices.EqualFunc(a, b, func(a, b components.Patch) bool { return a.Area == b.Area && Alike(a, b) })
}

// Alike reports whether two patches come from one source and lie the same way.
func Alike(a, b components.Patch) bool {
	return a.Source == b.Source && MoveOf(a) == MoveOf(b) && slices.Equal(a.Grids, b.Grids)
}
