package scenes

import (
	"math"
	"slices"
)

// Lost counts the dynamic bodies whose centres have left the [Scene.Bounds], or
// the hollow of a [Tumbler]'s drum. Above the bounds does not count where
// gravity will bring a body back. Hinged bodies may swing out by the bounds' diagonal.
func (s Scene) Lost(bodies []Body) int {
	bounds := s.Bounds()
	if len(s.Hinges) > 0 {
		bounds = bounds.Grow(bounds.Size().Len())
	}
	if s.Gravity != 0 {
		bounds.Max.Y = math.Inf(1)
	}
	holds := bounds.Contains
	if i := slices.IndexFunc(bodies, isDrum); i >= 0 {
		holds = bodies[i].inHollow
	}
	lost := 0
	for _, b := range bodies {
		if b.Dynamic() && !holds(b.Pos) {
			lost++
		}
	}
	return lost
}

// Energy returns the bodies' kinetic energy, spin included, in joules.
func Energy(bodies []Body) float64 {
	twice := 0.0
	for _, b := range bodies {
		twice += float64(b.Mass * b.Vel.Dot(b.Vel))
		if b.Turns {
			twice += float64(b.Inertia() * b.Spin * b.Spin)
		}
	}
	return twice / 2
}

// Speeds returns the greatest speed of a dynamic body, and the root mean square, in m/s.
func Speeds(bodies []Body) (greatest, rms float64) {
	squares, count := 0.0, 0
	for _, b := range bodies {
		if b.Dynamic() {
			greatest = max(greatest, b.Vel.Len())
			squares += b.Vel.Dot(b.Vel)
			count++
		}
	}
	return greatest, math.Sqrt(squares / float64(max(count, 1)))
}

// Slump returns how far the last body, which is the top of a stack, has sunk
// and has moved to the right since the start, in metres.
func (s Scene) Slump(bodies []Body) (sag, drift float64) {
	top := len(bodies) - 1
	from, to := s.Bodies[top].Pos, bodies[top].Pos
	return from.Y - to.Y, to.X - from.X
}
