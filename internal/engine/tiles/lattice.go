package tiles

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Span is a rectangle of cells. Right and Bottom are just beyond it.
type Span struct{ Left, Top, Right, Bottom int }

// Empty reports whether s has no cells.
func (s Span) Empty() bool { return s.Left >= s.Right || s.Top >= s.Bottom }

// Union returns the smallest span that holds both.
func (s Span) Union(t Span) Span {
	switch {
	case s.Empty():
		return t
	case t.Empty():
		return s
	}
	return Span{min(s.Left, t.Left), min(s.Top, t.Top), max(s.Right, t.Right), max(s.Bottom, t.Bottom)}
}

// Each visits the cells in reading order. It is an iterator.
func (s Span) Each(yield func(col, row int) bool) {
	for row := s.Top; row < s.Bottom; row++ {
		for col := s.Left; col < s.Right; col++ {
			if !yield(col, row) {
				return
			}
		}
	}
}

// Lattice is where a rectangle of cells lies.
type Lattice struct {
	Offset     geom.Vec2
	Size       float64
	Cols, Rows int
}

// Lattice returns where g's cells lie.
func (g *Grid) Lattice() Lattice { return Lattice{g.Offset, g.Size, g.Cols, g.Rows} }

// All returns all the cells.
func (l Lattice) All() Span { return Span{0, 0, l.Cols, l.Rows} }

// Under returns the cells that share some area with a rectangle.
func (l Lattice) Under(r geom.Rect) Span {
	low, high := r.Min.Sub(l.Offset), r.Max.Sub(l.Offset)
	return Span{
		exact.Floor(low.X/l.Size, 0, l.Cols), exact.Floor(low.Y/l.Size, 0, l.Rows),
		-exact.Floor(-high.X/l.Size, -l.Cols, 0), -exact.Floor(-high.Y/l.Size, -l.Rows, 0),
	}
}

// Nearest returns the cell that is nearest to a point.
func (l Lattice) Nearest(point geom.Vec2) (col, row int) {
	point = point.Sub(l.Offset)
	return exact.Floor(point.X/l.Size, 0, l.Cols-1), exact.Floor(point.Y/l.Size, 0, l.Rows-1)
}

// Bounds returns the extent of some cells.
func (l Lattice) Bounds(s Span) geom.Rect {
	return geom.Rect{
		Min: l.Offset.Add(geom.V(float64(s.Left), float64(s.Top)).Scale(l.Size)),
		Max: l.Offset.Add(geom.V(float64(s.Right), float64(s.Bottom)).Scale(l.Size)),
	}
}

// cellOf returns the cell at which another lattice starts, and whether the cells of the two line up.
func (l Lattice) cellOf(other Lattice) (col, row int, aligned bool) {
	const most = 1 << 30
	apart := other.Offset.Sub(l.Offset)
	col, row = exact.Floor(apart.X/l.Size+0.5, -most, most), exact.Floor(apart.Y/l.Size+0.5, -most, most)
	return col, row, l.Size == other.Size && l.Bounds(Span{Left: col, Top: row}).Min == other.Offset
}

// Lattice returns one that covers all of m's grids, of which there must be one. It
// has the cells of the finest, or larger ones if there would be more than a grid may have.
func (m Map) Lattice() Lattice {
	l, bounds := m.Grids()[0].Lattice(), m.Bounds()
	for _, g := range m.Grids() {
		if g.Size < l.Size {
			l = g.Lattice()
		}
	}
	for ; ; l.Size *= 2 {
		low, high := bounds.Min.Sub(l.Offset), bounds.Max.Sub(l.Offset)
		first := geom.V(math.Floor(low.X/l.Size), math.Floor(low.Y/l.Size))
		cols, rows := math.Ceil(high.X/l.Size)-first.X, math.Ceil(high.Y/l.Size)-first.Y
		if tooMany := float64(cols*rows) > MaxCells || max(cols, rows) > MaxSide; !tooMany {
			return Lattice{l.Offset.Add(first.Scale(l.Size)), l.Size, exact.Floor(cols, 1, MaxSide), exact.Floor(rows, 1, MaxSide)}
		}
	}
}

// Beside visits the blocking cells of g that overlap a rectangle or share a stretch of its edge. A corner is not enough.
func (g *Grid) Beside(r geom.Rect, visit func(col, row int)) {
	if !g.Bounds().Touches(r) {
		return
	}
	l := g.Lattice()
	under := l.Under(r)
	for col, row := range l.Under(r.Grow(exact.Touch)).Each {
		if (under.Left <= col && col < under.Right || under.Top <= row && row < under.Bottom) && g.Blocks(col, row) {
			visit(col, row)
		}
	}
}

// Covers reports whether a blocking cell of m shares some area with a rectangle.
func (m Map) Covers(r geom.Rect) bool {
	for _, g := range m.Grids() {
		for col, row := range g.Lattice().Under(r).Each {
			if g.Blocks(col, row) {
				return true
			}
		}
	}
	return false
}
