package components

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// ID is an entity's stable id. Unlike a [donburi.Entity] it is the same for
// every peer, is never reused, and survives a rollback. Zero is no entity.
type ID uint64

var (
	// Pos is the body's origin, in the world. Writing it is a teleport.
	// Each coordinate must be within 2²⁷ px, about 134 million.
	Pos = named("Pos", geom.Vec2{})

	// Vel is the body's velocity in the world, in px/s, within 2²⁶ on each axis.
	// On a body with a [Mount] it is relative to the carrier.
	Vel = named("Vel", geom.Vec2{})

	// Kinematic tags a body that is moved by its velocity alone. It pushes and
	// carries dynamic bodies, and nothing stops it.
	Kinematic = donburi.NewTag("Kinematic")

	// Disabled tags a body that is left out of the simulation and of queries.
	// It keeps its components and its id.
	Disabled = donburi.NewTag("Disabled")

	// PrevPos is filled in with where the last tick started, for drawing
	// between ticks. After a teleport that is the new place.
	PrevPos = named("PrevPos", geom.Vec2{})

	// Aabb is filled in with the body's bounds in the world.
	Aabb = named("Aabb", geom.Rect{})

	// Rollback is filled in with the entity's stable id. It also gives an id,
	// and a place in saves and the checksum, to an entity that is not a body.
	Rollback = named("Rollback", ID(0))
)

// named returns a component type whose name is its key in snapshots.
func named[T any](name string, unset T) *donburi.ComponentType[T] {
	return donburi.NewComponentType[T](unset).SetName(name)
}
