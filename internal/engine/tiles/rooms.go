package tiles

import (
	"math/bits"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// MaxHatchCells is the widest hatch, in cells. A wider setting counts as this.
const MaxHatchCells = 256

// Rooms is the inside of a map. Slide a square that is a cell wider than a hatch all
// round the map: what it can never cover is inside. That includes the tiles themselves.
type Rooms struct {
	lattice Lattice // the map's, with room for the square on each side
	side    int     // of the square, in cells
	outside bitmap
}

// Rooms returns the inside of m, given the width of its widest hatch in px. m must have a grid.
func (m Map) Rooms(hatch float64) *Rooms {
	grids, l := m.list.grids, m.Lattice()
	side := exact.Floor((hatch+exact.Touch)/l.Size, 0, MaxHatchCells) + 1
	rooms, ok := recall(&m.list.memos.rooms, grids, func(old *memo[*Rooms], flipped []Cell) bool {
		return !slices.ContainsFunc(flipped, func(c Cell) bool { return !old.value.isFarInside(grids[c.Grid].CellBounds(int(c.Col), int(c.Row))) })
	})
	if !ok || rooms.side != side {
		rooms = roomsOf(grids, l, side)
		m.list.memos.rooms.Store(&memo[*Rooms]{grids, rooms})
	}
	return rooms
}

func roomsOf(grids []*Grid, l Lattice, side int) *Rooms {
	l = Lattice{l.Bounds(Span{Left: -side, Top: -side}).Min, l.Size, l.Cols + 2*side, l.Rows + 2*side}
	free := newBitmap(l.Cols, l.Rows)
	for _, g := range grids {
		if col, row, aligned := l.cellOf(g.Lattice()); aligned {
			free.addBlocking(g, col, row)
			continue
		}
		g.eachFilled(func(col, row int, _ uint16) {
			if g.Blocks(col, row) {
				for x, y := range l.Under(g.CellBounds(col, row)).Each {
					free.set(x, y)
				}
			}
		})
	}
	// A place of the square is named by its bottom-right cell, so a tile bars those up to a side below it and to its right.
	free.smear(side)
	free.invert()
	r := &Rooms{l, side, newBitmap(l.Cols, l.Rows)}
	r.outside.flood(&free, 0, 0)
	r.outside.smear(side)
	return r
}

// isOutside allows for the two smears, which have moved everything by a side less one.
func (r *Rooms) isOutside(col, row int) bool {
	col, row = col+r.side-1, row+r.side-1
	return col >= r.lattice.Cols || row >= r.lattice.Rows || r.outside.has(col, row)
}

// isFarInside reports whether the square cannot come within a step of covering a rectangle. No change there can alter the rooms.
func (r *Rooms) isFarInside(rect geom.Rect) bool { return r.HoldsAll(rect.Grow(r.lattice.Size)) }

// Holds reports whether a point, from the body's origin, is inside.
func (r *Rooms) Holds(point geom.Vec2) bool { return !r.isOutside(r.lattice.Nearest(point)) }

// HoldsAll reports whether all of a rectangle is inside.
func (r *Rooms) HoldsAll(rect geom.Rect) bool {
	under := r.lattice.Under(rect)
	for col, row := range under.Each {
		if r.isOutside(col, row) {
			return false
		}
	}
	return !under.Empty()
}

// Diff calls changed with bounds that cover the cells which are inside only one of two. Their maps must differ only in cells.
func (r *Rooms) Diff(other *Rooms, changed func(geom.Rect)) {
	if r == other || r.lattice != other.lattice {
		return
	}
	for i, word := range r.outside.words {
		for differ := word ^ other.outside.words[i]; differ != 0; {
			run := runsThrough(differ&-differ, differ)
			col, row := i%r.outside.stride*64+bits.TrailingZeros64(run)-(r.side-1), i/r.outside.stride-(r.side-1)
			changed(r.lattice.Bounds(Span{col, row, col + bits.OnesCount64(run), row + 1}))
			differ &^= run
		}
	}
}
