package save

import (
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// hidden is the columns that hold the simulation's own state.
type hidden struct {
	world    *snapshot.Codec[format1.World]
	motion   *snapshot.Codec[body.Motion]
	cold     *snapshot.Codec[body.ColdState]
	options  *snapshot.Codec[body.Options]
	collider *snapshot.Codec[shape.Collider]
	tilemap  *snapshot.Codec[tiles.Map]
	contacts *snapshot.Codec[[]body.CachedContact]

	// Sparse.
	rotation  *snapshot.Codec[body.Rotation]
	joint     *snapshot.Codec[body.JointState]
	held      *snapshot.Codec[body.Held]
	seat      *snapshot.Codec[body.Record]          // it fills only the seat and Posed
	manifolds *snapshot.Codec[[]body.CachedContact] // it fills only what contacts leaves out
	ownEvents *snapshot.Codec[[]body.CachedContact] // likewise
}

func hiddenColumns() hidden {
	return hidden{
		world:    snapshot.Records(format1.WorldColumn, snapshot.Fields[format1.World]()),
		motion:   snapshot.Converted(format1.MotionColumn, storeMotion, loadMotion),
		cold:     snapshot.Converted(format1.PendingColumn, storeCold, loadCold),
		options:  snapshot.Converted(format1.OptionsColumn, storeOptions, loadOptions),
		collider: snapshot.Colliders(format1.ColliderColumn),
		tilemap:  snapshot.Tilemaps(format1.TilemapColumn),
		contacts: snapshot.Lists(format1.ContactsColumn, storeContact, loadContact),

		rotation:  snapshot.Converted(format1.RotationColumn, storeRotation, loadRotation),
		joint:     snapshot.Converted(format1.JointStateColumn, storeJointState, loadJointState),
		held:      snapshot.Converted(format1.HeldColumn, storeHeld, loadHeld),
		seat:      snapshot.Converted(format1.SeatColumn, storeSeat, loadSeat),
		manifolds: snapshot.Lists(format1.ManifoldsColumn, storeManifold, loadManifold),
		ownEvents: snapshot.Lists(format1.OwnEventsColumn, storeOwnEvents, loadOwnEvents),
	}
}

var errFlags = errors.New("its flags are impossible")

func storeRect(r geom.Rect) format1.Rect {
	return format1.Rect{Min: format1.Vec2(r.Min), Max: format1.Vec2(r.Max)}
}

func (w *World) settings() format1.Config {
	c := &w.Store.Config
	return format1.Config{Gravity: format1.Vec2(c.Gravity), TickRate: int32(c.TickRate), NoSleep: c.NoSleep, Bounds: storeRect(c.Bounds)}
}

func storeMotion(m *body.Motion) format1.Motion {
	return format1.Motion{Pos: format1.Vec2(m.Pos), Vel: format1.Vec2(m.Vel), Moved: format1.Vec2(m.Delta), Flags: uint16(m.Flags), Rest: m.RestTicks}
}

func loadMotion(from *format1.Motion, m *body.Motion) error {
	m.Pos, m.Vel, m.Delta, m.Flags, m.RestTicks = geom.Vec2(from.Pos), geom.Vec2(from.Vel), geom.Vec2(from.Moved), body.Flags(from.Flags), from.Rest
	return body.Unless(uint16(m.Flags) == from.Flags, errFlags)
}

func storeCold(c *body.ColdState) format1.Pending {
	to := format1.Pending{Zone: uint64(c.Frame), Tension: c.JointImpulse}
	to.Pending.Impulse, to.Pending.Step, to.Pending.Thrust = format1.Vec2(c.Impulse), format1.Vec2(c.Displacement), format1.Vec2(c.VelChange)
	return to
}

func loadCold(from *format1.Pending, c *body.ColdState) error {
	c.Impulse, c.Displacement, c.VelChange = geom.Vec2(from.Pending.Impulse), geom.Vec2(from.Pending.Step), geom.Vec2(from.Pending.Thrust)
	c.Frame, c.JointImpulse = body.ID(from.Zone), from.Tension
	return nil
}

func storeOptions(o *body.Options) format1.Options {
	j := &o.Joint
	return format1.Options{
		Traits: uint32(o.Components), OneWay: uint8(o.OneWay), Lock: uint8(o.Lock), GravityScale: o.GravityScale,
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

func loadOptions(from *format1.Options, o *body.Options) error {
	f, j := &from.Frame, &from.Joint
	o.Components, o.OneWay, o.Lock, o.GravityScale = body.Mask(from.Traits), shape.Sides(from.OneWay), body.Axes(from.Lock), from.GravityScale
	o.Material, o.Layers = shape.Material(from.Material), shape.Layers(from.Layers)
	o.SurfaceVel, o.Force = geom.Vec2(from.SurfaceVel), geom.Vec2(from.Force)
	o.Mass, o.Drag, o.MaxSpeed, o.Mount = from.Mass, from.Drag, from.MaxSpeed, body.ID(from.Mount)
	o.Frame = body.Frame{Area: geom.Rect{Min: geom.Vec2(f.Area.Min), Max: geom.Vec2(f.Area.Max)}, Gravity: geom.Vec2(f.Gravity), Priority: f.Priority}
	o.JointSettings.Limit = body.NoLimit()
	o.Joint = body.Joint{
		A: body.ID(j.A), B: body.ID(j.B), AnchorA: geom.Vec2(j.AnchorA), AnchorB: geom.Vec2(j.AnchorB),
		Length: j.Length, Stiffness: j.Stiffness, Damping: j.Damping, BreakForce: j.BreakForce, Kind: body.JointKind(j.Kind), Broken: j.Broken,
	}
	return nil
}

func storeContact(c *body.CachedContact) format1.Contact {
	return format1.Contact{
		Other: uint64(c.Other), Normal: format1.Vec2(c.Normal), Gap: c.Separation, Impulse: c.NormalImpulse, Grip: c.TangentImpulse,
		Mine: format1.Feature(c.Mine), Theirs: format1.Feature(c.Theirs), Loaded: c.Pushed, OneWay: c.OneWay,
	}
}

func loadContact(from *format1.Contact) body.CachedContact {
	return body.CachedContact{
		Other: body.ID(from.Other), Normal: geom.Vec2(from.Normal), Separation: from.Gap, NormalImpulse: from.Impulse, TangentImpulse: from.Grip,
		Mine: collide.SubShape(from.Mine), Theirs: collide.SubShape(from.Theirs), Pushed: from.Loaded, OneWay: from.OneWay,
	}
}

func storeRotation(r *body.Rotation) format1.Rotation {
	return format1.Rotation{Angle: r.Angle, Spin: r.Spin, Turned: r.Delta, Impulse: format1.Vec2(r.Impulse), Moment: r.Moment}
}

func loadRotation(from *format1.Rotation, r *body.Rotation) error {
	r.Angle, r.Spin, r.Delta, r.Impulse, r.Moment = from.Angle, from.Spin, from.Turned, geom.Vec2(from.Impulse), from.Moment
	return nil
}

func storeSeat(r *body.Record) format1.Seat {
	s := &r.Rotation.Seat
	return format1.Seat{
		On: uint64(s.On), Pos: format1.Vec2(s.Pos), Vel: format1.Vec2(s.Vel), Angle: s.Angle, Spin: s.Spin, CarrierSpin: s.CarrierSpin,
		Effort: format1.Vec2(s.Effort), Posed: r.Options.Posed,
	}
}

func loadSeat(from *format1.Seat, r *body.Record) error {
	r.Rotation.Seat = body.Seat{On: body.ID(from.On), Pos: geom.Vec2(from.Pos), Vel: geom.Vec2(from.Vel), Angle: from.Angle, Spin: from.Spin, CarrierSpin: from.CarrierSpin}
	r.Rotation.Seat.Effort = geom.Vec2(from.Effort)
	r.Options.Posed = from.Posed
	return nil
}

func storeJointState(s *body.JointState) format1.JointState {
	return format1.JointState{Impulses: s.Impulses, Force: format1.Vec2(s.Force), Torque: s.Torque}
}

func loadJointState(from *format1.JointState, s *body.JointState) error {
	*s = body.JointState{Impulses: from.Impulses, Force: geom.Vec2(from.Force), Torque: from.Torque}
	return nil
}

func storeOwnEvents(c *body.CachedContact) format1.OwnEvents { return format1.OwnEvents(c.OwnEvents) }

func loadOwnEvents(from *format1.OwnEvents) body.CachedContact {
	return body.CachedContact{OwnEvents: body.OwnEvents(*from)}
}

func storeManifold(c *body.CachedContact) format1.Manifold {
	return format1.Manifold{Points: c.Points, Soft: c.Soft, IDs: c.IDs, SecondImpulse: c.SecondImpulse, RollingImpulse: c.RollingImpulse, Means: c.Means, Age: c.Age}
}

func loadManifold(from *format1.Manifold) body.CachedContact {
	return body.CachedContact{
		Features:      body.Features{Points: from.Points, Soft: from.Soft, IDs: from.IDs},
		ExtraImpulses: body.ExtraImpulses{SecondImpulse: from.SecondImpulse, RollingImpulse: from.RollingImpulse, Means: from.Means, Age: from.Age},
	}
}
