// Package worldgen describes and builds the worlds of the tests and the benchmarks,
// and generates worlds and edits for property tests. A seed gives the same world
// on every platform.
//
//   - An entity: [Body], and a [Setting] for each optional component. A world: [Scene].
//   - A random world with every feature: [Busy], [BusyTurning]. One of your own: [Rand.Room], [Rand.Scatter].
//   - Changes between ticks, which a rollback can replay: [Editor].
//   - The smallest scene that still fails: [Scene.Shrunk].
package worldgen

import (
	"math/rand/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
)

// Rand is a seeded source of numbers, shapes and bodies.
type Rand struct {
	below    func(n uint64) uint64 // from 0 to n-1
	fraction func() float64        // from 0 to 1
}

// NewRand returns one of a seed's independent streams. Use it for every new
// world: the other generators are for those whose results are pinned.
func NewRand(seed, stream uint64) *Rand {
	pcg := rand.NewPCG(seed, stream)
	return &Rand{func(n uint64) uint64 { return pcg.Uint64() % n }, func() float64 { return float64(pcg.Uint64()>>11) / (1 << 53) }}
}

// NewHashRand returns the generator of package determinism, which hashes its own state.
func NewHashRand(state uint64) *Rand {
	return fromIntegers(1<<47-1, func(n uint64) uint64 {
		state = uint64(hash.Seed.Uint(state).Uint(n))
		return state >> 16 % n
	})
}

// NewLinearRand returns the generator of package scenes, which is linear congruential: simple enough to port to any language.
func NewLinearRand() *Rand {
	state := uint32(12345)
	return fromIntegers(1<<24, func(n uint64) uint64 {
		state = state*1664525 + 1013904223
		return uint64(state>>8) * n >> 24
	})
}

func fromIntegers(steps uint64, below func(n uint64) uint64) *Rand {
	return &Rand{below, func() float64 { return float64(below(steps)) / float64(steps) }}
}

// Int returns a whole number from low to high, both included.
func (r *Rand) Int(low, high int) int { return low + int(r.below(uint64(high-low+1))) }

// Whole is [Rand.Int] as a float.
func (r *Rand) Whole(low, high int) float64 { return float64(r.Int(low, high)) }

// OneIn is true once in n times.
func (r *Rand) OneIn(n int) bool { return r.Int(1, n) == 1 }

// Float returns a number from low to high. It uses its low bits too, so that any difference in rounding shows.
func (r *Rand) Float(low, high float64) float64 { return low + float64((high-low)*r.fraction()) }

// FloatVec returns a vector within limit on each axis, as [Rand.Float] would.
func (r *Rand) FloatVec(limit float64) geom.Vec2 {
	return geom.V(r.Float(-limit, limit), r.Float(-limit, limit))
}

// Pixels returns a length from low to high. Half are whole, since exact fits
// and dead corners are where engines fail; the rest are multiples of 2⁻¹⁶.
func (r *Rand) Pixels(low, high int) float64 {
	if low == high || r.OneIn(2) {
		return r.Whole(low, high)
	}
	return r.Whole(low, high-1) + float64(r.Whole(0, 1<<16)/(1<<16))
}

// Point returns a point of a rectangle with whole corners, as [Rand.Pixels] would.
func (r *Rand) Point(in geom.Rect) geom.Vec2 {
	return geom.V(r.Pixels(int(in.Min.X), int(in.Max.X)), r.Pixels(int(in.Min.Y), int(in.Max.Y)))
}

// Vec returns a vector within limit on each axis. Some are level, upright or diagonal.
func (r *Rand) Vec(limit int) geom.Vec2 {
	x, y := r.Pixels(-limit, limit), r.Pixels(-limit, limit)
	return Pick(r, geom.V(x, y), geom.V(x, y), geom.V(x, y), geom.V(x, y), geom.V(x, 0), geom.V(0, y), geom.V(x, x), geom.V(x, 0-x))
}

// Pick returns one of the choices.
func Pick[T any](r *Rand, choices ...T) T { return choices[r.Int(0, len(choices)-1)] }
