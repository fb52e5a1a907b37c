package ldtk

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// hasPlatforms marks a world in which platforms move. Its entity has no id, so a load leaves it alone.
var hasPlatforms = donburi.NewTag("ldtk.HasPlatforms")

// AddPlatforms has a world move what [MovingPlatform] spawns, and save where each is on its route. Call it
// between ticks, and before spawning a level or loading a snapshot. A second call does nothing.
func AddPlatforms(physics *plugin.Physics) {
	world := physics.ECS().World
	if _, again := donburi.NewQuery(filter.Contains(hasPlatforms)).First(world); again {
		return
	}
	components.Create(world, hasPlatforms)
	rollback.RegisterFunc(physics, tripComponent, encodeTrip, decodeTrip)
	d := driver{physics, donburi.NewQuery(filter.Contains(tripComponent, components.Vel, components.Kinematic))}
	physics.AddSystem(plugin.Drive, "ldtk.Steer", func(*ecs.ECS) { d.platforms.Each(world, d.steer) })
	physics.AddSystem(plugin.Sense, "ldtk.Travel", func(*ecs.ECS) { d.platforms.Each(world, d.record) })
}

// driver moves platforms by their Vel, which carries riders as a write to Pos would not. A mount's Vel is in its
// ship's axes, so ships need no code of their own.
type driver struct {
	physics   *plugin.Physics
	platforms *donburi.Query
}

// steer gives a platform the velocity that ends this tick on its route: v = (route(t + dt) − at) / dt.
func (d driver) steer(entry *donburi.Entry) {
	dt, t := d.physics.DeltaTime(), tripComponent.Get(entry)
	if dt == 0 {
		return
	}
	vel := onGrid(t.placeAt(t.after(dt))).Sub(t.at).Scale(1 / dt)
	if components.Vel.GetValue(entry) != vel {
		components.Vel.SetValue(entry, vel)
		d.physics.Changed(entry.Entity())
	}
}

// record notes what the tick really did. A system after steer may have changed the time scale or frozen the
// platform; any error is then made good on the next tick, and none builds up.
func (d driver) record(entry *donburi.Entry) {
	frozen := entry.HasComponent(components.Frozen) && components.Frozen.GetValue(entry)
	if _, present := d.physics.Body(entry.Entity()); !present || frozen {
		return
	}
	dt, t := d.physics.DeltaTime(), tripComponent.Get(entry)
	t.clock, t.at = t.after(dt), t.at.Add(onGrid(components.Vel.Get(entry).Scale(dt)))
}
