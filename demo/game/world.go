package game

import (
	"math"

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
	thrusters                 []components.ID
	booster                   components.ID // the thruster on the module
	isClassic                 bool          // [NewClassic] made it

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

// Angle returns how a ship is turned.
func (w *World) Angle(ship components.ID) float64 {
	if entry := w.Entry(ship); entry.HasComponent(components.Angle) {
		return components.Angle.GetValue(entry)
	}
	return 0
}

// ToWorld returns where a point in a ship's axes is in the world.
func (w *World) ToWorld(ship components.ID, point geom.Vec2) geom.Vec2 {
	return w.Pos(ship).Add(point.Rotate(w.Angle(ship)))
}

// ToLocal returns a point of the world in a ship's axes.
func (w *World) ToLocal(ship components.ID, point geom.Vec2) geom.Vec2 {
	return point.Sub(w.Pos(ship)).Rotate(-w.Angle(ship))
}

// Aboard returns the ship that a body is in, or 0 in open space.
func (w *World) Aboard(id components.ID) components.ID {
	if frame := w.body(id).Frame; frame != donburi.Null {
		return w.Physics.ID(frame)
	}
	return 0
}

// Centre returns the middle of a ship.
func (w *World) Centre(ship components.ID) geom.Vec2 {
	return w.ToWorld(ship, Ship.Get(w.Entry(ship)).Size.Scale(0.5))
}

func (w *World) id(entry *donburi.Entry) components.ID { return w.Physics.ID(entry.Entity()) }

// body returns what the physics knows of an entity, which is nothing before it has been read.
func (w *World) body(id components.ID) plugin.Body {
	body, _ := w.Physics.Body(w.Entry(id).Entity())
	return body
}

// velocityAt returns how fast a point of the world would move if it were fixed to a body: v + ω × r.
func velocityAt(body plugin.Body, point geom.Vec2) geom.Vec2 {
	arm := point.Sub(body.CenterOfMass)
	return body.Vel.Add(geom.V(-arm.Y, arm.X).Scale(body.Spin))
}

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

// clamped returns x, or the nearest number to it that is no further from 0 than most.
func clamped(x, most float64) float64 { return min(max(x, -most), most) }

// shortest returns the smallest turn that ends where a given one does.
func shortest(turn float64) float64 { return math.Remainder(turn, 2*math.Pi) }
