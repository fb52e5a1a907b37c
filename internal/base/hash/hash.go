// Package hash folds numbers into 64 bits, the same way on every platform.
// It finds accidents, such as a desync; it is not cryptographic.
package hash

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
)

// Sum is a running hash. Each method returns it with one more value folded in.
type Sum uint64

// Seed is the hash of nothing.
const Seed Sum = 0x243f6a8885a308d3

// Uint folds in an integer.
func (h Sum) Uint(x uint64) Sum {
	h = (h ^ Sum(x)) * 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * 0xd6e8feb86659fd93
	return h ^ h>>29
}

// Bool folds in a flag.
func (h Sum) Bool(b bool) Sum { return h.Uint(uint64(branchless.Count(b))) }

// Float folds in a number. All NaNs are alike, since platforms make different
// ones, and so are both zeros.
func (h Sum) Float(x float64) Sum { return h.Uint(bits(x)) }

func bits(x float64) uint64 {
	const infinity = 0x7ff << 52
	b := math.Float64bits(x)
	switch magnitude := b << 1 >> 1; {
	case magnitude == 0:
		return 0
	case magnitude > infinity:
		return math.MaxUint64
	}
	return b
}

// Vec folds in a vector.
func (h Sum) Vec(v geom.Vec2) Sum { return h.Uint(bits(v.X)).Uint(bits(v.Y)) }
