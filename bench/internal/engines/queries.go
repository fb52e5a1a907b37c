package engines

import (
	"math"
	"math/rand/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
)

const (
	queriesPerStep = 1000
	rayLength      = 320 // px
	overlapSide    = 96  // px
	clearance      = 8   // px; the side of the empty square where a query starts
)

// searcher is a world that can be queried. Each query returns how many shapes it found.
type searcher interface {
	ray(from, move geom.Vec2) int
	overlap(box geom.Rect) int
}

func square(center geom.Vec2, side float64) geom.Rect {
	return geom.Rect{Min: center, Max: center}.Grow(side / 2)
}

// queries times a batch of rays or overlaps right after each tick, so that an
// engine pays for any index that it leaves to the first query.
func queries(load Workload, task Task, scene scenes.Scene, world searcher) Workload {
	random, bounds := rand.New(rand.NewPCG(1, 2)), scene.Bounds()
	// Engines disagree on whether a ray hits what it starts inside.
	openPlace := func() geom.Vec2 {
		for {
			at := scenes.ToPixels(bounds.Min.Add(bounds.Size().Mul(geom.V(random.Float64(), random.Float64()))))
			if world.overlap(square(at, clearance)) == 0 {
				return at
			}
		}
	}

	var batch [queriesPerStep]struct{ at, move geom.Vec2 }
	var found, asked int
	tick := load.Step
	load.Prepare = func() {
		for i := range batch {
			sin, cos := math.Sincos(2 * math.Pi * random.Float64())
			batch[i].at, batch[i].move = openPlace(), geom.V(cos, sin).Scale(rayLength)
		}
		tick()
	}
	load.Step = func() {
		for _, query := range &batch {
			if task == Rays {
				found += world.ray(query.at, query.move)
			} else {
				found += world.overlap(square(query.at, overlapSide))
			}
		}
		asked += len(batch)
	}
	load.Figures = func() (Figures, error) { return Figures{Found: float64(found) / float64(max(asked, 1))}, nil }
	return load
}
