package tiles

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

const (
	maxHullBoxes = 8
	maxHullBands = 256 // merging takes the square of this
)

// Hull returns a few hull boxes that cover the blocking cells, or the zero Collider if there are none. It slices
// the map into level bands or into upright ones, whichever fits closer, so a bay stays open whichever way it faces.
func (m Map) Hull() shape.Collider {
	if m.list == nil {
		return shape.Collider{}
	}
	grids := m.list.grids
	hull, ok := recall(&m.list.memos.hull, grids, func(_ *memo[shape.Collider], flipped []Cell) bool {
		return !slices.ContainsFunc(flipped, func(c Cell) bool { return !grids[c.Grid].surrounds(int(c.Col), int(c.Row)) })
	})
	if !ok {
		hull = hullOf(grids)
		m.list.memos.hull.Store(&memo[shape.Collider]{grids, hull})
	}
	return hull
}

// surrounds reports whether a cell has a blocking one somewhere in each direction. It then ends no band.
func (g *Grid) surrounds(col, row int) bool {
	sees := func(dx, dy int) bool {
		for x, y := col+dx, row+dy; g.holds(x, y); x, y = x+dx, y+dy {
			if g.Blocks(x, y) {
				return true
			}
		}
		return false
	}
	return sees(-1, 0) && sees(1, 0) && sees(0, -1) && sees(0, 1)
}

func hullOf(grids []*Grid) shape.Collider {
	var rows, columns []geom.Rect
	step := grids[0].Size
	for _, g := range grids {
		step = min(step, g.Size)
		l := g.Lattice()
		for row := range g.Rows {
			if first, last := ends(g.Cols, func(col int) bool { return g.Blocks(col, row) }); first <= last {
				rows = append(rows, l.Bounds(Span{first, row, last + 1, row + 1}))
			}
		}
		for col := range g.Cols {
			if first, last := ends(g.Rows, func(row int) bool { return g.Blocks(col, row) }); first <= last {
				columns = append(columns, l.Bounds(Span{col, first, col + 1, last + 1}))
			}
		}
	}
	if len(rows) == 0 {
		return shape.Collider{}
	}
	best := mergeBands(bands(rows, step))
	if upright := transposed(mergeBands(bands(transposed(columns), step))); area(upright...) < area(best...) {
		best = upright
	}
	parts := make([]shape.Part, len(best))
	for i, box := range best {
		parts[i] = shape.Part{Shape: shape.Shape{Half: exact.RoundVec(box.Size().Scale(0.5))}, Offset: exact.RoundVec(box.Center()), Proxy: true}
	}
	return shape.NewCollider(parts...)
}

// ends returns the first and the last of count cells that block. first is the greater if none does.
func ends(count int, blocks func(int) bool) (first, last int) {
	for first < count && !blocks(first) {
		first++
	}
	for last = count - 1; last > first && !blocks(last); {
		last--
	}
	return first, last
}

// bands slices rects at multiples of step from their top, and returns the bounds of each slice that is not empty.
func bands(rects []geom.Rect, step float64) []geom.Rect {
	all := rects[0]
	for _, r := range rects {
		all = all.Union(r)
	}
	step = float64(step * (1 + math.Floor(all.Size().Y/float64(step*maxHullBands))))
	slicing := Lattice{all.Min, step, 1, maxHullBands}
	var bounds [maxHullBands]geom.Rect
	for _, r := range rects {
		under := slicing.Under(r)
		for i := under.Top; i < under.Bottom; i++ {
			band := slicing.Bounds(Span{0, i, 1, i + 1})
			part := geom.R(r.Min.X, max(r.Min.Y, band.Min.Y), r.Max.X, min(r.Max.Y, band.Max.Y))
			if bounds[i] != (geom.Rect{}) {
				part = part.Union(bounds[i])
			}
			bounds[i] = part
		}
	}
	// Most bands join the one before at no waste, which spares mergeBands its search.
	var list []geom.Rect
	for _, band := range bounds {
		switch last := len(list) - 1; {
		case band == geom.Rect{}:
		case last >= 0 && list[last].Min.X == band.Min.X && list[last].Max == geom.V(band.Max.X, band.Min.Y):
			list[last].Max = band.Max
		default:
			list = append(list, band)
		}
	}
	return list
}

// mergeBands joins the two neighbours that waste least area, until few are left and no join is free.
func mergeBands(bands []geom.Rect) []geom.Rect {
	for len(bands) > 1 {
		best, least := 0, math.Inf(1)
		for i := range len(bands) - 1 {
			if waste := area(bands[i].Union(bands[i+1])) - area(bands[i], bands[i+1]); waste < least {
				best, least = i, waste
			}
		}
		if len(bands) <= maxHullBoxes && least > 0 {
			break
		}
		bands = slices.Replace(bands, best, best+2, bands[best].Union(bands[best+1]))
	}
	return bands
}

// transposed swaps the axes of rects, in place.
func transposed(rects []geom.Rect) []geom.Rect {
	for i, r := range rects {
		rects[i] = geom.R(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X)
	}
	return rects
}

func area(rects ...geom.Rect) (sum float64) {
	for _, r := range rects {
		sum += float64(r.Size().X * r.Size().Y)
	}
	return sum
}
