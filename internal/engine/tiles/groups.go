package tiles

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Groups is a map's blocking tiles, sorted into those that hold together. Two do if their cells share
// a stretch of a side or, in different grids, overlap. Groups are numbered in the order of their first cells.
type Groups struct {
	Bounds []geom.Rect // of each group's cells

	m      Map
	labels [][]int32 // by grid, then in reading order: the group plus one
}

// Groups finds them.
func (m Map) Groups() *Groups {
	gs := &Groups{m: m}
	for _, g := range m.Grids() {
		gs.labels = append(gs.labels, make([]int32, g.Cols*g.Rows))
	}
	var stack []Cell
	for i, g := range m.Grids() {
		for col, row := range g.Lattice().All().Each {
			if gs.labels[i][row*g.Cols+col] == 0 && g.Blocks(col, row) {
				stack = gs.flood(stack, i, col, row)
			}
		}
	}
	return gs
}

// flood adds the group of a cell. It returns its stack, emptied, for the next call.
func (gs *Groups) flood(stack []Cell, grid, col, row int) []Cell {
	grids, label := gs.m.Grids(), int32(len(gs.Bounds)+1)
	bounds := grids[grid].CellBounds(col, row)
	reach := func(grid, col, row int) {
		if g := grids[grid]; g.Blocks(col, row) && gs.labels[grid][row*g.Cols+col] == 0 {
			gs.labels[grid][row*g.Cols+col], stack = label, append(stack, Cell{int32(grid), int32(col), int32(row)})
		}
	}
	reach(grid, col, row)
	for len(stack) > 0 {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		grid, col, row := int(c.Grid), int(c.Col), int(c.Row)
		cell := grids[grid].CellBounds(col, row)
		bounds = bounds.Union(cell)
		reach(grid, col-1, row)
		reach(grid, col+1, row)
		reach(grid, col, row-1)
		reach(grid, col, row+1)
		for i, other := range grids {
			if i != grid {
				other.Beside(cell, func(col, row int) { reach(i, col, row) })
			}
		}
	}
	gs.Bounds = append(gs.Bounds, bounds)
	return stack
}

// Shares gives every place to a group.
type Shares struct {
	Lattice
	labels []int32
}

// Of returns the group that has a cell of the lattice.
func (s *Shares) Of(col, row int) int { return int(s.labels[row*s.Cols+col] - 1) }

// At returns the group that has a point.
func (s *Shares) At(point geom.Vec2) int { return s.Of(s.Nearest(point)) }

// Nearest gives each place to the group with the nearest tile, counting steps along the axes. There must be a group.
func (gs *Groups) Nearest() *Shares {
	s := gs.seeded()
	s.spread(nil)
	return s
}

// Territories is Nearest, but a group first takes what is within its bounds. So a chip off a wall does not take a part of the room with it.
func (gs *Groups) Territories() *Shares {
	s, limits := gs.seeded(), make([]Span, len(gs.Bounds))
	for i, bounds := range gs.Bounds {
		limits[i] = s.Under(bounds)
	}
	s.spread(limits)
	s.spread(nil)
	return s
}

func (gs *Groups) seeded() *Shares {
	s := &Shares{Lattice: gs.m.Lattice()}
	s.labels = make([]int32, s.Cols*s.Rows)
	for i, g := range gs.m.Grids() {
		for at, label := range gs.labels[i] {
			if label != 0 {
				for col, row := range s.Under(g.CellBounds(at%g.Cols, at/g.Cols)).Each {
					s.labels[row*s.Cols+col] = label
				}
			}
		}
	}
	return s
}

// spread is a breadth-first search from all labelled cells at once. With limits, each group keeps within its own.
func (s *Shares) spread(limits []Span) {
	queue := make([]int32, 0, len(s.labels))
	for at, label := range s.labels {
		if label != 0 {
			queue = append(queue, int32(at))
		}
	}
	for i := 0; i < len(queue); i++ {
		at := int(queue[i])
		col, row, label, limit := at%s.Cols, at/s.Cols, s.labels[at], s.All()
		if limits != nil {
			limit = limits[label-1]
		}
		reach := func(allowed bool, next int) {
			if allowed && s.labels[next] == 0 {
				s.labels[next], queue = label, append(queue, int32(next))
			}
		}
		reach(col > limit.Left, at-1)
		reach(col+1 < limit.Right, at+1)
		reach(row > limit.Top, at-s.Cols)
		reach(row+1 < limit.Bottom, at+s.Cols)
	}
}

// Maps returns the tiles of each group, where they are, with the sensors in its territory. Each map
// has as many grids as the whole, cut to what they hold.
func (gs *Groups) Maps(territories *Shares) []Map {
	lists := make([][]*Grid, len(gs.Bounds))
	for i, g := range gs.m.Grids() {
		owner := func(col, row int) int {
			if label := gs.labels[i][row*g.Cols+col]; label != 0 {
				return int(label - 1)
			}
			return territories.At(g.CellBounds(col, row).Center())
		}
		spans := make([]Span, len(lists))
		g.eachFilled(func(col, row int, _ uint16) {
			group := owner(col, row)
			spans[group] = spans[group].Union(Span{col, row, col + 1, row + 1})
		})
		for group := range lists {
			if spans[group].Empty() { // a grid has at least a cell
				col, row := g.Lattice().Nearest(gs.Bounds[group].Min)
				spans[group] = Span{col, row, col + 1, row + 1}
			}
			lists[group] = append(lists[group], g.blank(spans[group]))
		}
		g.eachFilled(func(col, row int, index uint16) {
			group := owner(col, row)
			lists[group][i].put(col-spans[group].Left, row-spans[group].Top, index)
		})
	}
	maps := make([]Map, len(lists))
	for i, list := range lists {
		maps[i] = NewMap(list)
	}
	return maps
}

// Uncut returns one of those maps with its grids as large as those of the whole.
func (m Map) Uncut(whole Map) Map {
	list := make([]*Grid, len(m.Grids()))
	for i, g := range m.Grids() {
		l := whole.Grids()[i].Lattice()
		left, top, _ := g.Lattice().cellOf(l)
		list[i] = g.resized(Span{left, top, left + l.Cols, top + l.Rows})
	}
	return NewMap(list)
}

// Blocking returns the bounds of m's blocking cells, or the zero Rect if it has none.
func (m Map) Blocking() (bounds geom.Rect) {
	if hull := m.Hull(); hull != (shape.Collider{}) {
		for box := range hull.Parts() {
			bounds = cmp.Or(bounds, box.Extent()).Union(box.Extent())
		}
	}
	return bounds
}
