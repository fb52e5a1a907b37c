package sim

import (
	"errors"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Record is all that is saved of a body, apart from any World.
type Record struct {
	ID ID
	Motion
	Carried
	Collider shape.Collider
	Options  Options
	Touches  []Touch
}

// Motion is the part of a Record that changes on every tick of a moving body.
type Motion struct {
	Pos, Vel, Moved geom.Vec2
	Flags           uint16 // wider than Flags, since snapshots hold it
	Rest            uint8
}

// Carried is the part of a Record that is in Extra.
type Carried struct {
	Pending
	Zone    ID
	Tension float64
}

func (w *World) motionOf(b *Body) Motion {
	return Motion{b.Pos, b.Vel, w.LastMove(b), uint16(b.Flags), b.Rest}
}

func (e *Extra) carried() Carried { return Carried{e.Pending, e.Zone, e.Tension} }

// carrying reports whether any bit of what is carried is set.
func (e *Extra) carrying() bool {
	bits := func(v geom.Vec2) uint64 { return math.Float64bits(v.X) | math.Float64bits(v.Y) }
	return bits(e.Impulse)|bits(e.Step)|bits(e.Thrust)|uint64(e.Zone)|math.Float64bits(e.Tension) != 0
}

func (m *Motion) inRange() bool {
	return exact.Within(m.Pos, exact.MaxPos) && exact.Within(m.Vel, exact.MaxSpeed)
}

// Each visits the bodies. The record lasts for the call.
func (w *World) Each(visit func(*Record)) {
	var r Record
	for slot := range w.Bodies {
		if b := &w.Bodies[slot]; b.ID != 0 {
			r = Record{b.ID, w.motionOf(b), w.Extras[slot].carried(), b.Collider, b.options.Options, w.Touches(b)}
			visit(&r)
		}
	}
}

// put gives a body saved state, and wakes nothing. The caller then files it.
func (w *World) put(slot Slot, m *Motion, c *Carried, touches []Touch) {
	b, e := &w.Bodies[slot], &w.Extras[slot]
	b.Pos, b.Vel, w.trails[slot].moved, b.Flags, b.Rest = m.Pos, m.Vel, m.Moved, Flags(m.Flags), m.Rest
	e.Pending, e.Zone, e.Tension = c.Pending, c.Zone, c.Tension
	b.mark(hasCarried, b.is(hasCarried) || e.carrying())
	w.setTouches(b, touches)
	w.note(slot)
}

// jumpTo ends a restore or a load.
func (w *World) jumpTo(tick uint64, lastID ID) {
	w.Tick, w.LastID, w.Events, w.zones.fresh = tick, lastID, w.Events[:0], false
	w.Roster()
	w.index.stale.Store(true)
}

// Load replaces all bodies. The records must be in the order of ids, and have passed Check.
func (w *World) Load(tick uint64, lastID ID, records []Record) {
	w.frames, w.joints, w.mounts, w.faults, w.gone = nil, nil, nil, nil, nil
	for slot := range w.Bodies {
		if w.Bodies[slot].ID != 0 {
			w.erase(Slot(slot))
		}
	}
	w.Roster()
	slices.Sort(w.freeSlots)
	slices.Reverse(w.freeSlots) // so that memory is in the order of ids
	for i := range records {
		r := &records[i]
		slot := w.insert(r.ID, 0)
		w.rebuild(&w.Bodies[slot], w.builds.acquire(&r.Collider, &r.Options))
		w.put(slot, &r.Motion, &r.Carried, r.Touches)
		if w.file(slot); Flags(r.Flags)&Gone != 0 {
			w.gone = append(w.gone, slot)
		}
	}
	w.jumpTo(tick, lastID)
}

// Bounds on hidden numbers that no game can reach, and under which no product overflows.
const (
	maxHiddenLength  = 1 << 50
	maxHiddenImpulse = 1e60
)

var (
	errFlags   = errors.New("its flags are impossible")
	errOffGrid = errors.New("its position is off the grid")
	errHidden  = errors.New("its last move or its pending push is out of range")
	errOptions = errors.New("it has an option but not the component that sets it")
	errTouch   = errors.New("it has an impossible contact")
)

// Check returns why no World could hold r, or nil. What a game can write, such
// as a NaN, passes: that body is set aside as usual.
func (r *Record) Check() error {
	o, flags := &r.Options, Flags(r.Flags)
	has := func(t Traits) bool { return o.Traits&t != 0 }
	dynamic := has(HasVel) && has(HasCollider|HasTilemap) && !has(HasKinematic) && o.Mount == 0
	area := o.Frame.Area.Size()
	switch {
	case uint16(flags) != r.Flags, r.Rest > exact.RestTicks, flags&Asleep != 0 && !dynamic,
		flags&Nudged == 0 && r.Pending != Pending{},
		flags&(Asleep|Linked) == Asleep && area.X > 0 && area.Y > 0:
		return errFlags
	case exact.Within(r.Pos, exact.MaxPos) && OnGrid(r.Pos) != r.Pos:
		return errOffGrid
	case !exact.Within(r.Moved, maxHiddenLength), !exact.Within(r.Step, maxHiddenLength), !exact.Within(r.Thrust, maxHiddenLength),
		!exact.Within(r.Impulse, maxHiddenImpulse), !exact.Between(math.Abs(r.Tension), 0, maxHiddenImpulse):
		return errHidden
	case o.Traits >= HasJoint<<1, !has(HasCollider) && r.Collider != shape.Collider{}, !has(HasTilemap) && o.Tilemap.Grids() != nil,
		!has(HasFrame) && o.Frame != Frame{}, !has(HasMount) && o.Mount != 0, !has(HasJoint) && o.Joint != Joint{}:
		return errOptions
	case slices.ContainsFunc(r.Touches, func(t Touch) bool { return !t.possible() || t.Other == r.ID }):
		return errTouch
	}
	return nil
}

func (t *Touch) possible() bool {
	names := func(f collide.SubShape) bool { return f.Index >= 0 && f.Col >= 0 && f.Row >= 0 }
	return names(t.Mine) && names(t.Theirs) && (t.Sensor() || exact.Between(t.Normal.Len(), 0.999, 1.001)) &&
		exact.Between(t.Separation, -maxHiddenLength, maxHiddenLength) && exact.Within(geom.V(t.NormalImpulse, t.TangentImpulse), maxHiddenImpulse)
}

// mayCarry is false for most bodies, which spares reading their Extra.
func (b *Body) mayCarry() bool { return b.is(hasCarried) || b.Flags&Nudged != 0 }
