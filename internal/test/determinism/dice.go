package determinism

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
)

// dice is a stream of random numbers that follows from its seed.
type dice uint64

// roll returns a number from 0 to sides-1.
func (d *dice) roll(sides uint64) uint64 {
	*d = dice(hash.Seed.Uint(uint64(*d)).Uint(sides))
	return uint64(*d) >> 16 % sides
}

// between returns a number that uses all of its bits, so that any difference in rounding shows.
func (d *dice) between(low, high float64) float64 {
	const steps = 1<<47 - 1
	return low + float64((high-low)*(float64(d.roll(steps))/steps))
}

func (d *dice) vec(most float64) geom.Vec2 {
	return geom.V(d.between(-most, most), d.between(-most, most))
}

func pick[T any](d *dice, choices ...T) T { return choices[d.roll(uint64(len(choices)))] }
