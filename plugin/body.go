package plugin

import (
	"errors"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/field"
	"github.com/ballast/ballast/internal/engine/frame"
)

// Body is what the simulation knows of a body, as of the last tick or [Physics.Sync].
type Body struct {
	Pos      geom.Vec2
	Vel      geom.Vec2 // in the world, even if it is mounted
	Bounds   geom.Rect
	Mass     float64
	Gravity  geom.Vec2      // its attractors', its frame's or the world's, before its GravityScale, in the world's axes
	Frame    donburi.Entity // the frame of reference that it was in on the last tick, or Null
	FrameVel geom.Vec2      // that frame's velocity in the world, where the body is
	Carrier  donburi.Entity // what takes a passenger's recoil: that frame, or the body that the frame is mounted on
	Dynamic  bool
	Asleep   bool

	// A body that has no Angle is upright in its frame, so it has these too. It takes a few ticks to right itself in a new one.
	Angle, Spin           float64
	FrameAngle, FrameSpin float64 // of its frame, in the world

	// Its place on what it is mounted on, or else in its frame: from that body's Pos, and in its axes. With neither they are zero.
	LocalPos   geom.Vec2
	LocalAngle float64
	LocalVel   geom.Vec2 // of its centre of mass, relative to that body
	LocalSpin  float64

	Inertia      float64   // 0 for a body that has no Angle, and nothing turned to carry it
	CenterOfMass geom.Vec2 // in the world: the point whose velocity Vel is

	Attracted bool // its Gravity is that of attractors, in place of the world's or its frame's

	// The fluid that it is in, or the densest of several. All are zero if it is in none. Wind is a fluid with no Density.
	Submerged  float64              // the share of its area, up to 1, that is in fluids of that density
	Fluid      components.FluidData // its Flow is the fluid's velocity in the world, where the body is
	FluidPiece Piece                // a part or a tile of that fluid which the body is in
}

// Body describes a body. It reports false for an entity that is not one, is
// disabled or set aside, or has yet to be read.
func (p *Physics) Body(entity donburi.Entity) (Body, bool) {
	store, b := p.world.Store, p.world.Body(entity)
	if !b.Present() {
		return Body{}, false
	}
	info := Body{
		Pos: b.Pos, Vel: store.WorldVel(b), Bounds: store.Bounds(b), Mass: b.Mass, Gravity: p.config.Gravity,
		Dynamic: b.Kind == body.Dynamic, Asleep: b.Asleep(),
	}
	info.Angle, info.Spin = store.Stance(b).Angle, store.WorldSpin(b)
	if info.CenterOfMass = b.Pos.Add(store.Center(b)); b.Has(body.HasAngle) {
		info.Inertia = b.Compound.Inertia
	}
	carrier := store.MountOf(b)
	if in := store.FrameOf(b); in != nil {
		info.Frame, info.Carrier, carrier = donburi.Entity(in.Key), donburi.Entity(store.Base(in).Key), in
		info.FrameVel, info.Gravity = store.PointVel(in, b.Pos.Add(store.Center(b))), store.Rot(in).Apply(in.Options().Frame.Gravity)
		info.FrameAngle, info.FrameSpin = store.Stance(in).Angle, store.WorldSpin(in)
	}
	if len(store.Fields) > 0 {
		info.addFields(store, b)
	}
	if carrier != nil {
		stance := store.Stance(carrier)
		info.LocalPos, info.LocalAngle = store.PlaceOn(b, carrier.ID, &stance)
		if info.LocalVel, info.LocalSpin = b.Vel, store.Rotation(b).Spin; b.Kind == body.Dynamic { // a mount's are relative already
			info.LocalVel, info.LocalSpin = frame.RelativeMotion(store, b, carrier)
		}
	}
	return info, true
}

func (info *Body) addFields(store *body.Store, b *body.Body) {
	pull := field.PullOn(store, b)
	info.Gravity, info.Attracted = pull.Over(info.Gravity), pull.Replaces
	if in := field.SubmersionOf(store, b); in.Holder != nil {
		info.Submerged, info.Fluid, info.FluidPiece = in.Share, components.FluidData(in.Fluid), pieceOf(in.Holder.Key, in.Holder.ID, in.SubShape)
	}
}

var (
	errImpulse = errors.New("each coordinate must be a number within 1e24")
	errPoint   = errors.New("each coordinate of the point must be within 2^27 px")
	errStep    = errors.New("each coordinate must be within 2^26 px")
)

// Impulse changes a dynamic body's momentum at the start of the next tick, in
// mass·px/s. A ship shares it with all that is inside. A value that is not a
// number is refused, and listed by [Physics.Faults].
func (p *Physics) Impulse(entity donburi.Entity, impulse geom.Vec2) {
	if slot := acceptPush(p, entity, "Impulse", exact.Within(impulse, exact.MaxValue), errImpulse); slot != 0 {
		p.world.Store.Push(slot, impulse, geom.Vec2{})
	}
}

// ImpulseAt is [Physics.Impulse] at a point, so that it also turns a body that has a Spin. Both are in the world.
func (p *Physics) ImpulseAt(entity donburi.Entity, impulse, point geom.Vec2) {
	if !inRange(point) {
		p.Report(entity, "ImpulseAt", errPoint)
		return
	}
	slot := acceptPush(p, entity, "ImpulseAt", exact.Within(impulse, exact.MaxValue), errImpulse)
	if slot == 0 {
		return
	}
	// The game may have placed the body since the last tick.
	entry := p.ecs.World.Entry(entity)
	if entry.HasComponent(components.Spin) && entry.HasComponent(components.Pos) && inRange(components.Pos.GetValue(entry)) {
		p.world.Store.PushAt(slot, impulse, point.Sub(components.Pos.GetValue(entry)))
	} else {
		p.world.Store.Push(slot, impulse, geom.Vec2{})
	}
}

// Displace adds a step to a body's move on the next tick. The step is stopped
// by walls and pushes other bodies, but leaves no velocity behind: walking into
// a wall never bounces back, and knockback through Vel still works.
//
// A change of the time scale shifts the Vel of a body in free flight, to keep it on its
// parabola. It leaves alone one that is displaced on that tick, even by a step of zero.
func (p *Physics) Displace(entity donburi.Entity, step geom.Vec2) {
	if slot := acceptPush(p, entity, "Displace", exact.Within(step, exact.MaxSpeed), errStep); slot != 0 {
		p.world.Store.Push(slot, geom.Vec2{}, step)
		p.world.Editor.Steer(slot)
	}
}

func acceptPush(p *Physics, entity donburi.Entity, method string, valid bool, reason error) body.Slot {
	if !valid {
		p.Report(entity, method, reason)
		return 0
	}
	return p.world.Identify(entity)
}

// DropThrough lets a body pass, on the next tick, the one-way surfaces that it
// is touching. It still lands on the next one down.
func (p *Physics) DropThrough(entity donburi.Entity) {
	if slot := p.world.Identify(entity); slot != 0 {
		p.world.Store.Drop(slot)
	}
}

// Wake wakes a body and those around it. Changes to components do that by
// themselves; this is for a change that only [Config.Filter] can see.
func (p *Physics) Wake(entity donburi.Entity) {
	p.world.Editor.WakeAround(p.world.Body(entity).Slot)
}

// Interpolate returns where to draw an entity, a fraction alpha of the way from
// where the last tick found it to where it left it. A teleported body is drawn
// at its new place at once. An entity with no shape needs a PrevPos for
// this. One that is removed, or has no Pos, gives the zero vector.
//
// With [Physics.Advance], alpha is [Physics.Alpha]. A game that runs one tick a frame draws at Pos instead.
func (p *Physics) Interpolate(entity donburi.Entity, alpha float64) geom.Vec2 {
	if !p.ecs.World.Valid(entity) {
		return geom.Vec2{}
	}
	entry := p.ecs.World.Entry(entity)
	if !entry.HasComponent(components.Pos) {
		return geom.Vec2{}
	}
	pos := components.Pos.GetValue(entry)
	switch b := p.world.Body(entity); {
	case p.world.Store.Clock.Stopped:
	case b.Present() && b.Pos == pos:
		return p.world.Store.PosBefore(b, 1-alpha)
	case b.Options().Components&body.Placed == 0 && entry.HasComponent(components.PrevPos) && entry.HasComponent(components.Vel):
		// It moves by its velocity alone, so any other difference is a teleport.
		prev, tick := components.PrevPos.GetValue(entry), p.world.Store.DT
		if prev.Add(exact.RoundVec(components.Vel.Get(entry).Scale(tick))).Sub(pos).Len() <= float64(pos.Sub(prev).Len()/2) {
			return prev.Lerp(pos, alpha)
		}
	}
	return pos
}

// InterpolateAngle is [Physics.Interpolate] for an entity's Angle. It follows the turn that the last tick made, however
// large. A body whose Angle was written is drawn at that at once. One with no Angle turns with what carries it. An entity that is removed gives 0.
func (p *Physics) InterpolateAngle(entity donburi.Entity, alpha float64) float64 {
	if !p.ecs.World.Valid(entity) {
		return 0
	}
	entry := p.ecs.World.Entry(entity)
	b := p.world.Body(entity)
	last := p.world.Store.Rotation(b)
	angle, turn := last.Angle, 0.0
	if entry.HasComponent(components.Angle) {
		angle = components.Angle.GetValue(entry)
	}
	if p.world.Store.Clock.Stopped {
		return angle
	}
	if b.Present() && last.Angle == angle {
		turn = last.Delta
	} else if t, row := p.world.Locate(entity); t.TurnsItself && !p.world.Stopped(t, row) && exact.Between(components.Spin.GetValue(entry), -exact.MaxSpin, exact.MaxSpin) {
		turn = float64(components.Spin.GetValue(entry) * p.world.Store.DT)
	}
	return angle - float64(turn*(1-alpha))
}
