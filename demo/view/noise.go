package view

import (
	"math"
	"math/rand/v2"
)

// noise is a lattice of random values, from which come clouds that repeat seamlessly.
type noise [64][64]float64

func newNoise(dice *rand.Rand) *noise {
	n := new(noise)
	for y := range n {
		for x := range n[y] {
			n[y][x] = dice.Float64()
		}
	}
	return n
}

// at returns a value from 0 to 1. It takes positive coordinates, and repeats when either grows by 1.
func (n *noise) at(x, y float64) (sum float64) {
	for cells, weight := 4, 0.5; cells <= len(n); cells, weight = cells*2, weight/2 {
		col, across := math.Modf(x * float64(cells))
		row, down := math.Modf(y * float64(cells))
		corner := func(dx, dy int) float64 { return n[(int(row)+dy)%cells][(int(col)+dx)%cells] }
		sum += weight * ease(ease(corner(0, 0), corner(1, 0), across), ease(corner(0, 1), corner(1, 1), across), down)
	}
	return sum
}

func ease(from, to, t float64) float64 { return from + (to-from)*t*t*(3-2*t) }
