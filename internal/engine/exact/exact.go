// Package exact holds the number grid that positions live on, and the limits and
// tolerances that several packages share, each with its unit and purpose.
package exact

import "github.com/ballast/ballast/geom"

// Quantum is the spacing, in pixels, of the grid that positions, half-sizes
// and deltas are rounded to. A float64 holds every multiple of it up to
// 2²⁹, so within the limits below their sums and differences are exact. That
// is why a box rests exactly on its floor, and why a scene plays the same
// wherever it is.
const Quantum = 1.0 / (1 << 24)

// Limits. Anything beyond them is refused.
const (
	MaxPos   = 1 << 27   // px: either coordinate of a position
	MaxSize  = 1 << 27   // px: a shape's width or height, and twice an offset
	MinSize  = 1.0 / 256 // px: well above Touch, so nothing slips through a seam
	MaxSpeed = 1 << 26   // px/s: along either axis
	MaxSpin  = 1 << 26   // rad/s
	MaxMass  = 1e15      // masses and densities: products stay far from overflow
	MinMass  = 1e-15
	MaxValue = 1e24 // any other number, such as a force
)

// Tolerances.
const (
	// Touch, in px, is the gap at or under which two shapes touch, and the
	// depth that a path may graze without hitting. It absorbs the rounding of
	// slopes, curves and sizes such as 0.1. It is not a skin: contacts still
	// close to exactly zero.
	Touch = 1.0 / (1 << 14)

	// Noise, in px, is the gap that counts as none on a slope or a curve,
	// where no point of the grid lies exactly on the surface.
	Noise = 4 * Quantum

	// BreakingThreshold, in px, is how far a contact on a curve may open and still
	// last. A tick is a straight step, so it always leaves a curve slightly.
	BreakingThreshold = 1.0 / 8

	// Margin, in px, pads swept bounds, so that most corrections by the solver
	// need no second look at the broadphase.
	Margin = 1.0 / 4

	// ManifoldMargin, in px, is how far a contact of the general solver may open and still last.
	ManifoldMargin = 1.0 / 4

	// Graze, in px, is Touch for a path that turns: the depth that it may graze without hitting.
	// It is more than a resting body sinks into its floor, so that the floor's seams are no hits.
	Graze = 1.0 / 64

	// MaxSink, in px, is the most that a body can be forced into a wall where either turns.
	MaxSink = 2

	// Settled, in px/s or px, is the error at which the solver stops iterating.
	Settled = 1e-9

	// SettledOblique is the same for an island with oblique contacts, which would take too long to get there.
	SettledOblique = 1e-5

	// Still, in px/s, is the speed that a body in contact is left with only by
	// rounding. It becomes zero, so that a resting body's state stops changing.
	Still = 1e-6

	// RestSpeed, in px/s, is the speed under which a body counts as at rest.
	RestSpeed = 0.01

	// SoftRestSpeed is the same in a heap, whose springs go on trembling long after it has stopped.
	SoftRestSpeed = 0.05

	// RestTicks is how many ticks an island rests before it sleeps.
	RestTicks = 5

	// DepenetrationSpeed, in px/s, caps how fast overlap is removed.
	DepenetrationSpeed = 240

	// SameNormal is the cosine above which two normals belong to one surface.
	SameNormal = 0.95

	// Aligned is the cosine above which a push counts as along a direction, as a floor's is against gravity: 60 degrees.
	Aligned = 0.5
)

// Round returns the multiple of Quantum nearest to x, for x within MaxPos.
func Round(x float64) float64 {
	// Near this constant a float64's own spacing is Quantum, so adding it rounds.
	const shift = 1.5 * (1 << 28)
	return float64(x+shift) - shift
}

// RoundVec rounds both coordinates of v.
func RoundVec(v geom.Vec2) geom.Vec2 { return geom.Vec2{X: Round(v.X), Y: Round(v.Y)} }

// Within reports whether neither coordinate of v is beyond limit or NaN.
func Within(v geom.Vec2, limit float64) bool {
	return v.X <= limit && -limit <= v.X && v.Y <= limit && -limit <= v.Y
}

// WellWithin is a quicker test that implies Within.
func WellWithin(v geom.Vec2, limit float64) bool { return v.Dot(v) < float64(limit*limit) }

// Between reports whether x is from low to high, and so not NaN.
func Between(x, low, high float64) bool { return x >= low && x <= high }

// Floor returns x rounded down and clamped to low and high; NaN gives low.
// Converting a float that does not fit gives a different answer on each platform.
func Floor(x float64, low, high int) int {
	switch {
	case x >= float64(high):
		return high
	case x > float64(low):
		whole := int(x)
		if float64(whole) > x {
			whole--
		}
		return whole
	default:
		return low
	}
}

// Swept returns the bounds of r over a move by d.
func Swept(r geom.Rect, d geom.Vec2) geom.Rect {
	back := geom.Vec2{X: min(d.X, 0), Y: min(d.Y, 0)} // no branch, for a crowd would mispredict it
	return geom.Rect{
		Min: geom.Vec2{X: r.Min.X + back.X, Y: r.Min.Y + back.Y},
		Max: geom.Vec2{X: r.Max.X + (d.X - back.X), Y: r.Max.Y + (d.Y - back.Y)},
	}
}

// Sum returns the bounds of r moved by every vector in s.
func Sum(r, s geom.Rect) geom.Rect {
	return geom.Rect{Min: r.Min.Add(s.Min), Max: r.Max.Add(s.Max)}
}

// Holds reports whether all of inner is in outer.
func Holds(outer, inner geom.Rect) bool {
	return outer.Contains(inner.Min) && outer.Contains(inner.Max)
}
