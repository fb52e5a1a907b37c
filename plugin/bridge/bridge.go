// Package bridge keeps Donburi's features/transform in step with Ballast's Pos
// and Angle, so that a game's sprites and their children follow their bodies.
//
// It works one way. To move a body, write its Pos or its Vel: its Transform is overwritten.
package bridge

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/plugin"
)

// ToDonburi converts a vector to Donburi's type.
func ToDonburi(v geom.Vec2) dmath.Vec2 { return dmath.Vec2(v) }

// FromDonburi converts a vector from Donburi's type.
func FromDonburi(v dmath.Vec2) geom.Vec2 { return geom.Vec2(v) }

// Bridge writes the Transforms of one world.
type Bridge struct {
	physics *plugin.Physics
	world   *save.World
	tables  []table // those with a Transform and a Pos
	known   int     // how many of Donburi's have been looked at
}

type table struct {
	index     int
	hasParent bool
	local     store.Column[transform.TransformData]
	pos       store.Column[geom.Vec2]
	angle     store.Column[float64]
}

// Add has [Bridge.Sync] called in the Sense phase of each tick, at the tick's end, and after each restore
// and load. If the game registers Transform for rollback, only the first is done, since the others would change a save.
func Add(physics *plugin.Physics) *Bridge {
	b := &Bridge{physics: physics, world: save.Of(physics.ECS().World)}
	physics.AddSystem(plugin.Sense, "Transforms", func(*ecs.ECS) { b.Sync() })
	b.world.AfterTick = append(b.world.AfterTick, b.syncUnlessSaved)
	b.world.AfterRestore = append(b.world.AfterRestore, func(bool) { b.syncUnlessSaved() })
	return b
}

func (b *Bridge) syncUnlessSaved() {
	if !b.world.TransformRegistered() {
		b.Sync()
	}
}

// Sync gives each entity that has a Transform and a Pos that place in the world, whatever its parent.
// If it has an Angle, that becomes its rotation in the world, in degrees as Donburi has it. Its scale is left alone.
func (b *Bridge) Sync() { b.write(moment{}) }

// Interpolate is [Bridge.Sync] for drawing between ticks, with the places and angles of [plugin.Physics.Interpolate].
// They differ between peers, so it panics if Transform is registered for rollback, and no system in a phase before Sense may then read a Transform.
func (b *Bridge) Interpolate(alpha float64) {
	if b.world.TransformRegistered() {
		panic("ballast: Bridge.Interpolate would change Transform, which is registered for rollback: leave it unregistered, or draw from Physics.Interpolate")
	}
	b.write(moment{b.physics, alpha})
}

// moment is a time within the last tick. The zero moment is now.
type moment struct {
	physics *plugin.Physics
	alpha   float64
}

func (m moment) pos(entity donburi.Entity, now geom.Vec2) geom.Vec2 {
	if m.physics == nil {
		return now
	}
	return m.physics.Interpolate(entity, m.alpha)
}

func (m moment) degrees(entity donburi.Entity, angle float64) float64 {
	if m.physics != nil {
		angle = m.physics.InterpolateAngle(entity, m.alpha)
	}
	return float64(dmath.ToDegrees(angle))
}

func (b *Bridge) write(at moment) {
	view := b.world.View
	for ; b.known < view.Tables(); b.known++ {
		t := table{
			b.known, view.Parents(b.known).Exists(), store.ColumnOf(view, b.known, transform.Transform),
			store.ColumnOf(view, b.known, components.Pos), store.ColumnOf(view, b.known, components.Angle),
		}
		if t.local.Exists() && t.pos.Exists() {
			b.tables = append(b.tables, t)
		}
	}
	for _, t := range b.tables {
		locals, places, angles := t.local.Rows(), t.pos.Rows(), t.angle.Rows()
		for row, entity := range view.Entities(t.index) {
			var origin geom.Vec2
			var rotation float64
			if t.hasParent {
				origin, rotation = b.parentPose(b.world.Entities.Entry(entity), at)
			}
			locals[row].LocalPosition = ToDonburi(at.pos(entity, *places[row]).Sub(origin))
			if angles != nil {
				locals[row].LocalRotation = at.degrees(entity, *angles[row]) - rotation
			}
		}
	}
}

// parentPose returns the place and the rotation in the world that an entity's parent will have once all
// are written. It reads only what the bridge does not write, so the order of writing makes no difference.
func (b *Bridge) parentPose(entry *donburi.Entry, at moment) (origin geom.Vec2, rotation float64) {
	var placed, turned bool
	for left := b.world.Entities.Len(); left > 0 && (!placed || !turned); left-- { // Donburi allows cycles
		var ok bool
		if entry, ok = transform.GetParent(entry); !ok || !entry.HasComponent(transform.Transform) {
			break
		}
		local, hasPos := transform.Transform.Get(entry), entry.HasComponent(components.Pos)
		switch {
		case placed:
		case hasPos:
			origin, placed = origin.Add(at.pos(entry.Entity(), components.Pos.GetValue(entry))), true
		default:
			origin = origin.Add(FromDonburi(local.LocalPosition))
		}
		switch {
		case turned:
		case hasPos && entry.HasComponent(components.Angle):
			rotation, turned = rotation+at.degrees(entry.Entity(), components.Angle.GetValue(entry)), true
		default:
			rotation += local.LocalRotation
		}
	}
	return origin, rotation
}
