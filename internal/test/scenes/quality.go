package scenes

import (
	"cmp"
	"math"
	"slices"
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

// Lost counts the dynamic bodies whose centres have left the [Scene.Bounds].
// Above them does not count where gravity will bring a body back.
func (s Scene) Lost(bodies []Body) int {
	bounds := s.Bounds()
	if s.Gravity != 0 {
		bounds.Max.Y = math.Inf(1)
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
