package scenes

import (
	"fmt"
	"math"
	"slices"

	"github.com/ballast/ballast/internal/test/worldgen"
)

// Mixed is a swarm of n boxes from 2 to 2,000 px across, which no single size
// of grid cell suits. Each 1,000 start scattered over a district of their own.
func Mixed(n int) Scene {
	const perDistrict, side = 1000, 256 * metre
	districts := (n + perDistrict - 1) / perDistrict
	columns := columnsFor(districts)
	bodies := room(columns*side, (districts+columns-1)/columns*side)
	r := worldgen.NewLinearRand()
	for d := range districts {
		boxes := district(min(perDistrict, n-d*perDistrict), side, r)
		bodies = append(bodies, moved(boxes, d%columns*side, d/columns*side)...)
	}
	return Scene{Name: fmt.Sprint("mixed-", n), Bodies: bodies, Warmup: 60, Timed: 300}
}

// district scatters n boxes over a square, the largest first so that all find room.
func district(n, side int, r *worldgen.Rand) []Body {
	boxes := make([]Body, 0, n)
	for len(boxes) < n {
		half := mixedSize(len(boxes), r) * metre / PixelsPerMetre / 2
		x := r.Int(half, side-half)
		box := crate(x, r.Int(half, side-half), elastic())
		box.Half = metres(half, half)
		if slices.ContainsFunc(boxes, func(other Body) bool { return boxesOverlap(&box, &other) }) {
			continue
		}
		box.Mass = 4 * box.Half.X * box.Half.Y
		// A large box gets no more energy than a crate, or it would heat the small ones into bullets.
		box.Vel = velocity(r).Scale(min(1, 1/math.Sqrt(box.Mass)))
		boxes = append(boxes, box)
	}
	return boxes
}

func boxesOverlap(a, b *Body) bool {
	apart, reach := a.Pos.Sub(b.Pos), a.Half.Add(b.Half)
	return math.Abs(apart.X) < reach.X && math.Abs(apart.Y) < reach.Y
}

// mixedSize returns the side in px of a district's i'th box.
func mixedSize(i int, r *worldgen.Rand) int {
	switch {
	case i == 0:
		return 2000
	case i < 10:
		return r.Int(128, 512)
	case i < 100:
		return r.Int(16, 128)
	default:
		return r.Int(2, 16)
	}
}

// Clusters is n boxes in swarms of 250 that are a million pixels apart.
func Clusters(n int) Scene {
	const perCluster, apart = 250, 1_000_000 / PixelsPerMetre * metre
	clusters := (n + perCluster - 1) / perCluster
	columns := columnsFor(clusters)
	var bodies []Body
	r := worldgen.NewLinearRand()
	for c := range clusters {
		walls, boxes := swarm(min(perCluster, n-c*perCluster), r)
		bodies = append(bodies, moved(append(walls, boxes...), c%columns*apart, c/columns*apart)...)
	}
	return Scene{Name: fmt.Sprint("clusters-", n), Bodies: bodies, Warmup: 60, Timed: 300}
}

// Turnover is a [Swarm] in which 100 boxes are removed on each tick, and 100
// new ones take over their places and velocities.
func Turnover(n int) Scene {
	s := Swarm(n)
	s.Name, s.Turnover = fmt.Sprint("turnover-", n), 100
	return s
}

// SmallGame is 50 bodies, all awake, which show the fixed cost of a tick: 25
// crates in stacks on a floor, and 20 boxes that fly about a room.
func SmallGame() Scene {
	const crates, perStack = 25, 5
	walls, movers := weightlessSwarm(20)
	bodies := append([]Body{wall(0, -wallThickness, 10*metre, 0, rough())}, walls...)
	for i := range crates {
		bodies = append(bodies, crate((i/perStack*2+1)*metre, i%perStack*metre+metre/2, rough()))
	}
	return Scene{Name: "small", Bodies: append(bodies, movers...), Gravity: earthGravity, Warmup: 60, Timed: 3600}
}
