package platformer

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Throughout the package a product that is added to something is written
// float64(a*b). That forbids a fused multiply-add, which would give other bits
// on other processors.

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

// approach returns x moved towards a goal by no more than most.
func approach(x, goal, most float64) float64 { return clamp(goal, x-most, x+most) }

// limited returns v, shortened to a length if it is longer.
func limited(v geom.Vec2, length float64) geom.Vec2 {
	if have := v.Len(); have > length {
		return v.Scale(length / have)
	}
	return v
}

func abs(v geom.Vec2) geom.Vec2 { return geom.V(math.Abs(v.X), math.Abs(v.Y)) }

func finite(v geom.Vec2) bool {
	return math.Abs(v.X) <= math.MaxFloat64 && math.Abs(v.Y) <= math.MaxFloat64
}
