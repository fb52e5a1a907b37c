package broad

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Box is a rectangle rounded to quarter pixels. It is half the size of a
// geom.Rect, and two subtractions compare all four of its sides.
//
// Rounding keeps order, so rectangles that touch have boxes that touch. It is
// also the same after a shift by whole pixels.
type Box struct {
	// Each holds x in its low half and y in its high one, in 31 bits. The bit
	// above each is set in max, where a subtraction clears it if it has to borrow.
	min, max uint64
}

const (
	lanes   = 1 | 1<<32
	guards  = lanes << 31
	quantum = 1.0 / 4 // px
	// Extent is how far from the origin boxes reach, in px. The rest of their bits is for margins.
	Extent    = 1<<28 - maxMargin - 1
	maxMargin = 1 << 20
)

// Nowhere returns a box that touches nothing, and that every box holds.
func Nowhere() Box { return Box{min: guards - lanes, max: guards} }

// everywhere returns a box that holds every other.
func everywhere() Box { return Box{min: 0, max: guards | (guards - lanes)} }

// BoxOf returns a rectangle's box. What lies beyond Extent is brought to it.
func BoxOf(r geom.Rect) Box {
	if r.Max.X < r.Min.X {
		return Nowhere()
	}
	if all := (geom.Rect{}).Grow(Extent); !all.Contains(r.Min) || !all.Contains(r.Max) {
		return Between(all.Clamp(r.Min), all.Clamp(r.Max))
	}
	return Between(r.Min, r.Max)
}

// Between is a quicker BoxOf, for corners that are in order and within Extent.
func Between(low, high geom.Vec2) Box { return Box{pack(low), pack(high) | guards} }

func pack(v geom.Vec2) uint64 {
	// Near this constant a float64's own spacing is the quantum, so its low bits count quanta.
	const shift = 1<<50 + 1<<28
	return uint64(uint32(math.Float64bits(v.X+shift))) | math.Float64bits(v.Y+shift)<<32
}

// Touches reports whether two boxes share a point. It has one branch, for four would be mispredicted.
func (b Box) Touches(other Box) bool { return (b.max-other.min)&(other.max-b.min)&guards == guards }

// Holds reports whether all of inner is in b.
func (b Box) Holds(inner Box) bool {
	return (inner.min+guards-b.min)&(b.max+guards-inner.max)&guards == guards
}

func (b Box) isNowhere() bool { return b.max == guards }

func (b Box) union(other Box) Box {
	const x, y = 1<<32 - 1, (1<<32 - 1) << 32
	return Box{min(b.min&x, other.min&x) | min(b.min&y, other.min&y), max(b.max&x, other.max&x) | max(b.max&y, other.max&y)}
}

// size returns the width and the height, in quanta.
func (b Box) size() (width, height uint32) {
	size := b.max - guards - b.min
	return uint32(size), uint32(size >> 32)
}

// grown returns a box that is somewhere, with up to maxMargin px more on each side.
func (b Box) grown(quanta uint32) Box {
	return Box{b.min - uint64(quanta)*lanes, b.max + uint64(quanta)*lanes}
}
