package determinism

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

// NewCrowd returns a world for the code that only large ones reach: a heap of
// balls in a pit, and far from it thousands of drifting boxes that come and go.
func NewCrowd() *plugin.Physics {
	const balls, drifters, turnover = 600, 4000, 40
	w := worldgen.Scene{Config: plugin.Config{Gravity: geom.V(0, 900.1)}}.Build()
	drift := func(r *worldgen.Rand) {
		box := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(-1e8, 1e8).Add(r.FloatVec(1500)), Vel: r.FloatVec(80), Collider: components.Box(9.1, 7.3)}
		box.With(worldgen.Set(components.GravityScale, 0)).Spawn(w.ECS().World)
	}
	for _, center := range []geom.Vec2{{X: -500}, {X: 1120}, {X: 310, Y: 500}} {
		worldgen.Body{Pos: center, Collider: components.Box(1000, 1000)}.Spawn(w.ECS().World)
	}
	r := worldgen.NewHashRand(1)
	for i := range balls {
		place := geom.V(float64(9+i%38*16+i/38%2*8), float64(-8-i/38*14))
		worldgen.Body{Kind: worldgen.Dynamic, Pos: place.Add(r.FloatVec(0.5)), Collider: components.Circle(r.Float(6, 7))}.Spawn(w.ECS().World)
	}
	for range drifters {
		drift(r)
	}
	w.AddSystem(plugin.BeforePhysics, "Turnover", func(world *ecs.ECS) {
		r := worldgen.NewHashRand(w.Tick())
		for range turnover {
			if entity, ok := w.Entity(components.ID(2*balls + r.Int(0, drifters-1))); ok {
				world.World.Remove(entity)
				drift(r)
			}
		}
	})
	return w.Physics
}
