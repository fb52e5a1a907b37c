package determinism

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// NewCrowd returns a world for the code that only large ones reach: a heap of
// balls in a pit, and far from it thousands of drifting boxes that come and go.
func NewCrowd() *plugin.Physics {
	const balls, drifters, turnover = 600, 4000, 40
	entities := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(entities), plugin.Config{Gravity: geom.V(0, 900.1)})
	drift := func(d *dice) {
		box := components.SpawnDynamic(entities, geom.V(-1e8, 1e8).Add(d.vec(1500)), components.Box(9.1, 7.3), components.GravityScale)
		components.GravityScale.SetValue(box, 0)
		components.Vel.SetValue(box, d.vec(80))
	}
	for _, center := range []geom.Vec2{{X: -500}, {X: 1120}, {X: 310, Y: 500}} {
		components.SpawnStatic(entities, center, components.Box(1000, 1000))
	}
	d := dice(1)
	for i := range balls {
		place := geom.V(float64(9+i%38*16+i/38%2*8), float64(-8-i/38*14))
		components.SpawnDynamic(entities, place.Add(d.vec(0.5)), components.Circle(d.between(6, 7)))
	}
	for range drifters {
		drift(&d)
	}
	physics.AddSystem(plugin.BeforePhysics, "Turnover", func(*ecs.ECS) {
		d := dice(physics.Tick())
		for range turnover {
			if entity, ok := physics.Entity(components.ID(2*balls + d.roll(drifters))); ok {
				entities.Remove(entity)
				drift(&d)
			}
		}
	})
	return physics
}
