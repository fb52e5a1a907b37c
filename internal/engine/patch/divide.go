package patch

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Divide shares out a body's patches among the groups of its tiles, by their territories. All stay in the body's axes.
func Divide(patches []components.Patch, groups *tiles.Groups, territories *tiles.Shares) [][]components.Patch {
	shares := make([][]components.Patch, len(groups.Bounds))
	for _, r := range regions(territories) {
		for _, p := range patches {
			p.Area = overlap(p.Area, MoveOf(p).Inverse().Rect(reach(territories.Lattice, r.Span)))
			if size := p.Area.Size(); size.X > 0 && size.Y > 0 {
				shares[r.group] = append(shares[r.group], p)
			}
		}
	}
	for group, bounds := range groups.Bounds {
		if shares[group] == nil {
			shares[group] = []components.Patch{nearest(patches, bounds.Center())}
		}
	}
	return shares
}

// reach returns the extent of some cells. Those at the lattice's edge go on outwards, for a patch can lie beyond a grid that was cut to size.
func reach(l tiles.Lattice, s tiles.Span) geom.Rect {
	const far = 4 * exact.MaxSize
	r := l.Bounds(s)
	if s.Left == 0 {
		r.Min.X = -far
	}
	if s.Top == 0 {
		r.Min.Y = -far
	}
	if s.Right == l.Cols {
		r.Max.X = far
	}
	if s.Bottom == l.Rows {
		r.Max.Y = far
	}
	return r
}

// nearest returns a patch of no size from the source that is nearest to a point. It is for a piece that was all
// built beyond the patches, and whose tiles should go on looking as they did.
func nearest(patches []components.Patch, point geom.Vec2) components.Patch {
	best, least := patches[0], math.Inf(1)
	for _, p := range patches {
		at := MoveOf(p).Inverse().Point(point)
		edge := p.Area.Clamp(at)
		if distance := edge.Sub(at).Len(); distance < least {
			best, least = p, distance
			best.Area = geom.Rect{Min: edge, Max: edge}
		}
	}
	return best
}

func overlap(a, b geom.Rect) geom.Rect {
	return geom.R(max(a.Min.X, b.Min.X), max(a.Min.Y, b.Min.Y), min(a.Max.X, b.Max.X), min(a.Max.Y, b.Max.Y))
}

type region struct {
	tiles.Span
	group int
}

// regions covers the territories with rectangles of one group each: runs along the rows, joined to their like above.
func regions(territories *tiles.Shares) []region {
	var all []region
	latest := make([]int, territories.Cols) // for each column, the last region that began in it, plus one
	for row := range territories.Rows {
		for left, right := 0, 0; left < territories.Cols; left = right {
			group := territories.Of(left, row)
			for right < territories.Cols && territories.Of(right, row) == group {
				right++
			}
			if above := latest[left] - 1; above >= 0 && all[above].group == group && all[above].Right == right && all[above].Bottom == row {
				all[above].Bottom++
				continue
			}
			all = append(all, region{tiles.Span{Left: left, Top: row, Right: right, Bottom: row + 1}, group})
			latest[left] = len(all)
		}
	}
	return all
}
