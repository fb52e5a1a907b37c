package engines

import (
	"math"
	"math/rand/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/scenes"
)

const (
	queriesPerStep = 1000
	rayLength      = 320 // px
	overlapSide    = 96  // px
)

// searcher is a world that can be queried. Each query returns how many shapes it found.
type searcher interface {
	ray(from, move geom.Vec2) int
	overlap(center, _ geom.Vec2) int
}

func overlapBox(center geom.Vec2) geom.Rect {
	return geom.Rect{Min: center, Max: center}.Grow(overlapSide / 2)
}

// queries times a batch of queries after each tick, so that an engine pays for
// any index that it leaves to the first query.
func queries(load Workload, scene scenes.Scene, query func(at, move geom.Vec2) int) Workload {
	var batch [queriesPerStep]struct{ at, move geom.Vec2 }
	var found, asked int
	random, bounds, tick := rand.New(rand.NewPCG(1, 2)), scene.Bounds(), load.Step
	load.Prepare = func() {
		tick()
		for i := range batch {
			at := bounds.Min.Add(bounds.Size().Mul(geom.V(random.Float64(), random.Float64())))
			sin, cos := math.Sincos(2 * math.Pi * random.Float64())
			batch[i].at, batch[i].move = scenes.ToPixels(at), geom.V(cos, sin).Scale(rayLength)
		}
	}
	load.Step = func() {
		for i := range batch {
			found += query(batch[i].at, batch[i].move)
		}
		asked += len(batch)
	}
	load.Figures = func() Figures { return Figures{Found: float64(found) / float64(max(asked, 1))} }
	return load
}
