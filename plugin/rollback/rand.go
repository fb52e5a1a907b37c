package rollback

import (
	"math/bits"

	"github.com/ballast/ballast/plugin"
)

// Rand is a source of random numbers that are the same on every platform. Its
// value is its whole state, so it can also be a field of a registered component.
// It is SplitMix64: good for games, and of no use for secrets.
type Rand uint64

// Random returns the world's own source, which is in saves, snapshots and the checksum.
// It starts with the seed 0.
func Random(physics *plugin.Physics) *Rand { return (*Rand)(&worldOf(physics).Random) }

// Seed starts the sequence that a seed names.
func (r *Rand) Seed(seed uint64) { *r = Rand(seed) }

// Uint64 returns 64 random bits. With it a *Rand is a Source for math/rand/v2.
func (r *Rand) Uint64() uint64 {
	*r += 0x9e3779b97f4a7c15
	x := uint64(*r)
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// IntN returns a number from 0 to n-1. It panics unless n is positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		misuse("Rand.IntN(%d): give a positive bound", n)
	}
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float64 returns a number from 0 up to, but not including, 1.
func (r *Rand) Float64() float64 { return float64(float64(r.Uint64()>>11) / (1 << 53)) }
