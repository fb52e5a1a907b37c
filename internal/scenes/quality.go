package scenes

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
)

// Overlap returns the deepest overlap between two dynamic bodies, in metres,
// from their positions alone. Bodies must be all boxes or all circles.
func Overlap(bodies []Body) float64 {
	left := func(b *Body) float64 { return b.Pos.X - b.Half.X }
	sorted := slices.DeleteFunc(slices.Clone(bodies), func(b Body) bool { return !b.Dynamic() })
	slices.SortFunc(sorted, func(a, b Body) int { return cmp.Compare(left(&a), left(&b)) })
	deepest := 0.0
	for i := range sorted {
		a := &sorted[i]
		for j := i + 1; j < len(sorted) && left(&sorted[j]) < a.Pos.X+a.Half.X; j++ {
			deepest = max(deepest, depth(a, &sorted[j]))
		}
	}
	return deepest
}

// depth is how far two bodies overlap, and is negative if they are apart.
func depth(a, b *Body) float64 {
	apart, reach := a.Pos.Sub(b.Pos), a.Half.Add(b.Half)
	if a.Round {
		return reach.X - apart.Len()
	}
	return min(reach.X-math.Abs(apart.X), reach.Y-math.Abs(apart.Y))
}

// Lost counts the dynamic bodies that have left a scene: their centres are
// below, or to a side of, all of its static bodies. Without gravity to
// pull them back, above counts too.
func (s Scene) Lost(bodies []Body) int {
	inf := math.Inf(1)
	bounds := geom.Rect{Min: geom.V(inf, inf), Max: geom.V(-inf, -inf)}
	for _, b := range s.Bodies {
		if !b.Dynamic() {
			bounds = bounds.Union(geom.Rect{Min: b.Pos.Sub(b.Half), Max: b.Pos.Add(b.Half)})
		}
	}
	if s.Gravity != 0 {
		bounds.Max.Y = inf
	}
	lost := 0
	for _, b := range bodies {
		if b.Dynamic() && !bounds.Contains(b.Pos) {
			lost++
		}
	}
	return lost
}

// Energy returns the bodies' kinetic energy, in joules.
func Energy(bodies []Body) float64 {
	twice := 0.0
	for _, b := range bodies {
		twice += float64(b.Mass * b.Vel.Dot(b.Vel))
	}
	return twice / 2
}
