package state

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// hidden is the columns that hold the simulation's own state.
type hidden struct {
	world    *snapshot.Codec[format1.World]
	motion   *snapshot.Codec[sim.Motion]
	carried  *snapshot.Codec[sim.Carried]
	options  *snapshot.Codec[sim.Options]
	collider *snapshot.Codec[shape.Collider]
	tilemap  *snapshot.Codec[tiles.Map]
	touches  *snapshot.Codec[[]sim.Touch]
}

func hiddenColumns() hidden {
	return hidden{
		world:    snapshot.Records(format1.WorldColumn, snapshot.Fields[format1.World]()),
		motion:   snapshot.Converted(format1.MotionColumn, storeMotion, loadMotion),
		carried:  snapshot.Converted(format1.PendingColumn, storePending, loadPending),
		options:  snapshot.Converted(format1.OptionsColumn, storeOptions, loadOptions),
		collider: snapshot.Colliders(format1.ColliderColumn),
		tilemap:  snapshot.Tilemaps(format1.TilemapColumn),
		touches:  snapshot.Lists(format1.ContactsColumn, storeContact, loadContact),
	}
}

func storeRect(r geom.Rect) format1.Rect {
	return format1.Rect{Min: format1.Vec2(r.Min), Max: format1.Vec2(r.Max)}
}

func (w *World) settings() format1.Config {
	c := &w.Sim.Config
	return format1.Config{Gravity: format1.Vec2(c.Gravity), TickRate: int32(c.TickRate), NoSleep: c.NoSleep, Bounds: storeRect(c.Bounds)}
}

func storeMotion(m *sim.Motion) format1.Motion {
	return format1.Motion{Pos: format1.Vec2(m.Pos), Vel: format1.Vec2(m.Vel), Moved: format1.Vec2(m.Moved), Flags: m.Flags, Rest: m.Rest}
}

func loadMotion(from *format1.Motion, m *sim.Motion) {
	m.Pos, m.Vel, m.Moved, m.Flags, m.Rest = geom.Vec2(from.Pos), geom.Vec2(from.Vel), geom.Vec2(from.Moved), from.Flags, from.Rest
}

func storePending(c *sim.Carried) format1.Pending {
	to := format1.Pending{Zone: uint64(c.Zone), Tension: c.Tension}
	to.Pending.Impulse, to.Pending.Step, to.Pending.Thrust = format1.Vec2(c.Impulse), format1.Vec2(c.Step), format1.Vec2(c.Thrust)
	return to
}

func loadPending(from *format1.Pending, c *sim.Carried) {
	c.Impulse, c.Step, c.Thrust = geom.Vec2(from.Pending.Impulse), geom.Vec2(from.Pending.Step), geom.Vec2(from.Pending.Thrust)
	c.Zone, c.Tension = sim.ID(from.Zone), from.Tension
}

func storeOptions(o *sim.Options) format1.Options {
	j := &o.Joint
	return format1.Options{
		Traits: uint32(o.Traits), OneWay: uint8(o.OneWay), Lock: uint8(o.Lock), GravityScale: o.GravityScale,
		Material: format1.Material(o.Material), Layers: format1.Layers(o.Layers),
		SurfaceVel: format1.Vec2(o.SurfaceVel), Force: format1.Vec2(o.Force),
		Mass: o.Mass, Drag: o.Drag, MaxSpeed: o.MaxSpeed, Mount: uint64(o.Mount),
		Frame: format1.Frame{Area: storeRect(o.Frame.Area), Gravity: format1.Vec2(o.Frame.Gravity), Priority: o.Frame.Priority},
		Joint: format1.Joint{
			A: uint64(j.A), B: uint64(j.B), AnchorA: format1.Vec2(j.AnchorA), AnchorB: format1.Vec2(j.AnchorB),
			Length: j.Length, Stiffness: j.Stiffness, Damping: j.Damping, BreakForce: j.BreakForce, Kind: uint8(j.Kind), Broken: j.Broken,
		},
	}
}

func loadOptions(from *format1.Options, o *sim.Options) {
	f, j := &from.Frame, &from.Joint
	o.Traits, o.OneWay, o.Lock, o.GravityScale = sim.Traits(from.Traits), shape.Sides(from.OneWay), sim.Axes(from.Lock), from.GravityScale
	o.Material, o.Layers = shape.Material(from.Material), shape.Layers(from.Layers)
	o.SurfaceVel, o.Force = geom.Vec2(from.SurfaceVel), geom.Vec2(from.Force)
	o.Mass, o.Drag, o.MaxSpeed, o.Mount = from.Mass, from.Drag, from.MaxSpeed, sim.ID(from.Mount)
	o.Frame = sim.Frame{Area: geom.Rect{Min: geom.Vec2(f.Area.Min), Max: geom.Vec2(f.Area.Max)}, Gravity: geom.Vec2(f.Gravity), Priority: f.Priority}
	o.Joint = sim.Joint{
		A: sim.ID(j.A), B: sim.ID(j.B), AnchorA: geom.Vec2(j.AnchorA), AnchorB: geom.Vec2(j.AnchorB),
		Length: j.Length, Stiffness: j.Stiffness, Damping: j.Damping, BreakForce: j.BreakForce, Kind: sim.JointKind(j.Kind), Broken: j.Broken,
	}
}

func storeContact(c *sim.Touch) format1.Contact {
	return format1.Contact{
		Other: uint64(c.Other), Normal: format1.Vec2(c.Normal), Gap: c.Separation, Impulse: c.NormalImpulse, Grip: c.TangentImpulse,
		Mine: format1.Feature(c.Mine), Theirs: format1.Feature(c.Theirs), Loaded: c.Loaded, OneWay: c.OneWay,
	}
}

func loadContact(from *format1.Contact) sim.Touch {
	return sim.Touch{
		Other: sim.ID(from.Other), Normal: geom.Vec2(from.Normal), Separation: from.Gap, NormalImpulse: from.Impulse, TangentImpulse: from.Grip,
		Mine: collide.SubShape(from.Mine), Theirs: collide.SubShape(from.Theirs), Loaded: from.Loaded, OneWay: from.OneWay,
	}
}
