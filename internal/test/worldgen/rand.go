// Package worldgen generates worlds, and edits to them, for property tests.
// A seed gives the same world on every platform.
//
//   - A world with every feature: [Busy]. One of your own: [Scene], [Rand.Room], [Rand.Scatter].
//   - Changes between ticks, which a rollback can replay: [Editor].
//   - The smallest scene that still fails: [Scene.Shrunk].
package worldgen

import (
	"math/rand/v2"

	"github.com/ballast/ballast/geom"
)

// Rand is a seeded source of numbers, shapes and bodies.
type Rand struct {
	source rand.PCG
}

// NewRand returns one of a seed's independent streams.
func NewRand(seed, stream uint64) *Rand { return &Rand{*rand.NewPCG(seed, stream)} }

// Int returns a whole number from low to high, both included.
func (r *Rand) Int(low, high int) int { return low + int(r.source.Uint64()%uint64(high-low+1)) }

// Whole is [Rand.Int] as a float.
func (r *Rand) Whole(low, high int) float64 { return float64(r.Int(low, high)) }

// OneIn is true once in n times.
func (r *Rand) OneIn(n int) bool { return r.Int(1, n) == 1 }

// Float returns a number from low to high.
func (r *Rand) Float(low, high float64) float64 {
	return low + float64((high-low)*float64(float64(r.source.Uint64()>>11)/(1<<53)))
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
