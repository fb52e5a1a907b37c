package game

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// TickRate is the number of ticks in a second.
const TickRate = 60

// World is one game. Its fields say what was spawned, and play does not change them.
type World struct {
	ECS     *ecs.ECS
	Physics *plugin.Physics
	Levels  []*ldtk.Instance // and ships; an [Explorer] keeps the list current
	Crew    []components.ID  // by player

	// These are zero in a world that an [Explorer] made.
	Hauler, Derelict, Outpost components.ID
	Cargo, terminals          []components.ID

	// Controls is asked on each tick what each player is holding.
	Controls func(player int) Input
}

// newWorld returns an empty world in which astronauts obey their players.
func newWorld(gravity geom.Vec2) *World {
	w := &World{ECS: ecs.NewECS(donburi.NewWorld()), Controls: func(int) Input { return Input{} }}
	// Whoever runs the game decides when it ticks: a keyboard, a replay or the network.
	w.Physics = plugin.Add(w.ECS, plugin.Config{Gravity: gravity, TickRate: TickRate, ManualStep: true})
	platformer.Add(w.Physics)
	rollback.Register(w.Physics, Crew)
	w.Physics.AddSystem(plugin.Input, "controls", w.readControls)
	return w
}

// Entry returns the entity with a stable id, or nil if there is none.
func (w *World) Entry(id components.ID) *donburi.Entry {
	entity, ok := w.Physics.Entity(id)
	if !ok {
		return nil
	}
	return w.ECS.World.Entry(entity)
}

// Pos returns where an entity is.
func (w *World) Pos(id components.ID) geom.Vec2 { return components.Pos.GetValue(w.Entry(id)) }

// Vel returns an entity's velocity.
func (w *World) Vel(id components.ID) geom.Vec2 { return components.Vel.GetValue(w.Entry(id)) }

// Aboard returns the ship that a body is in, or 0 in open space.
func (w *World) Aboard(id components.ID) components.ID {
	body, ok := w.Physics.Body(w.Entry(id).Entity())
	if !ok || body.Frame == donburi.Null {
		return 0
	}
	return w.Physics.ID(body.Frame)
}

// Centre returns the middle of a ship.
func (w *World) Centre(ship components.ID) geom.Vec2 {
	return w.Pos(ship).Add(Ship.Get(w.Entry(ship)).Size.Scale(0.5))
}

func (w *World) id(entry *donburi.Entry) components.ID { return w.Physics.ID(entry.Entity()) }

// accelerate sets the force that gives a body an acceleration.
func (w *World) accelerate(entry *donburi.Entry, accel geom.Vec2) {
	body, _ := w.Physics.Body(entry.Entity())
	components.Force.SetValue(entry, accel.Scale(body.Mass))
}

// limited returns v, shortened if it is longer than most.
func limited(v geom.Vec2, most float64) geom.Vec2 {
	if v.Len() <= most {
		return v
	}
	return v.Unit().Scale(most)
}
