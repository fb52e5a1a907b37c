package body

import (
	"errors"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Record is all that is saved of a body, apart from any Store.
type Record struct {
	ID ID
	Motion
	ColdState
	Rotation   Rotation
	JointState JointState
	Collider   shape.Collider
	Options    Options
	Contacts   []CachedContact
}

// Motion is the part of a Record that changes on every tick of a moving body.
type Motion struct {
	Pos, Vel, Delta geom.Vec2
	Flags           Flags
	RestTicks       uint8
}

// Each visits the bodies. The record lasts for the call.
func (s *Store) Each(visit func(*Record)) {
	var r Record
	for slot := range s.Bodies {
		if b := &s.Bodies[slot]; b.ID != 0 {
			motion := Motion{b.Pos, b.Vel, s.Last[slot].Delta, b.Flags, b.RestTicks}
			r = Record{b.ID, motion, s.Cold[slot].ColdState, s.Rotation(b), s.JointState(b.Slot), b.Collider, b.options.Options, s.Contacts(b)}
			visit(&r)
		}
	}
}

// AnyBitSet is false only for the zero value, and not for a negative zero.
func (c *ColdState) AnyBitSet() bool { return !undo.Same(c, &ColdState{}) }

// Put gives a body saved state and a definition, of which the caller was a user. It wakes
// nothing. The caller then reclassifies the body, unless it is upright and has only moved.
func (s *Store) Put(b *Body, d *Definition, m *Motion, c *ColdState, r Rotation, contacts []CachedContact) {
	s.Definitions.Assign(b, d)
	b.Pos, b.Vel, b.Flags, b.RestTicks = m.Pos, m.Vel, m.Flags, m.RestTicks
	s.Last[b.Slot].Delta, s.Cold[b.Slot].ColdState = m.Delta, *c
	b.setMark(UsedColdState, b.Is(UsedColdState) || c.AnyBitSet())
	s.setRotation(b, r)
	s.SetContacts(b, contacts)
	s.Dirty.Mark(b)
	if m.Flags&Removed != 0 {
		s.removed = append(s.removed, b.Slot)
	}
}

// Revive gives a slot back to the body that had it, during a restore.
func (s *Store) Revive(b *Body, id ID, key uint64) {
	b.ID, b.Key, s.slots[id], s.anyRevived = id, key, b.Slot, true
}

// BeginRestore starts a restore that will Erase or Put some slots.
func (s *Store) BeginRestore(rewritten *undo.Set) {
	s.removed = slices.DeleteFunc(s.removed, func(slot Slot) bool { return rewritten.Has(int32(slot)) })
}

// EndRestore sets the counters, and rebuilds what a restore has left behind.
func (s *Store) EndRestore(tick uint64, lastID ID) {
	if s.anyRevived {
		s.freeSlots = slices.DeleteFunc(s.freeSlots, func(slot Slot) bool { return s.Bodies[slot].ID != 0 })
	}
	s.Tick, s.LastID, s.FramesChanged, s.anyRevived = tick, lastID, true, false
	s.AwakeSet()
	s.Index.Invalidate()
}

// Load replaces all bodies. The records must be in the order of ids, and have passed Check.
func (s *Store) Load(tick uint64, lastID ID, records []Record) {
	s.Frames, s.Joints, s.Mounts, s.Fields, s.Faults, s.removed = nil, nil, nil, nil, nil, nil
	for slot := range s.Bodies {
		if s.Bodies[slot].ID != 0 {
			s.Erase(Slot(slot))
		}
	}
	s.AwakeSet()
	sortDescending(s.freeSlots) // so that memory is in the order of ids
	for i := range records {
		r := &records[i]
		slot := s.insert(r.ID, 0)
		s.Put(&s.Bodies[slot], s.Definitions.Acquire(&r.Collider, &r.Options), &r.Motion, &r.ColdState, r.Rotation, r.Contacts)
		s.setJointState(slot, &r.JointState)
		s.Reclassify(slot)
		s.AnySoft = s.AnySoft || slices.ContainsFunc(r.Contacts, func(c CachedContact) bool { return c.Soft })
	}
	s.EndRestore(tick, lastID)
}

// Bounds on hidden numbers that no game can reach, and under which no product overflows.
const (
	maxHiddenLength  = 1 << 50
	maxHiddenImpulse = 1e60
)

// Check returns why no Store could hold r, or nil. What a game can write, such
// as a NaN, passes: that body is quarantined as usual.
func (r *Record) Check() error {
	o := &r.Options
	has := func(m Mask) bool { return o.Components&m != 0 }
	dynamic := has(HasVel) && has(HasCollider|HasTilemap) && !has(HasKinematic) && o.Mount == 0
	switch {
	case r.RestTicks > exact.RestTicks, r.Flags&Asleep != 0 && !dynamic, r.Flags&HasPending == 0 && r.Pending != Pending{},
		r.Flags&(Asleep|Linked) == Asleep && hasArea(o.frameBounds()):
		return errors.New("its flags are impossible")
	case exact.Within(r.Pos, exact.MaxPos) && OnGrid(r.Pos) != r.Pos:
		return errors.New("its position is off the grid")
	case !exact.Within(r.Delta, maxHiddenLength), !exact.Within(r.Displacement, maxHiddenLength), !exact.Within(r.VelChange, maxHiddenLength),
		!exact.Within(r.Impulse, maxHiddenImpulse), !exact.Between(math.Abs(r.JointImpulse), 0, maxHiddenImpulse):
		return errors.New("its last move or its pending push is out of range")
	case !r.Rotation.possible(o, r.Flags):
		return errors.New("its turning is impossible")
	case !r.Held.possible(o):
		return errors.New("the motion that waits for its thaw is impossible")
	case !r.JointState.possible(), !has(HasJoint) && r.JointState != JointState{}:
		return errors.New("its joint's load is impossible")
	case !has(HasCollider) && r.Collider != shape.Collider{}, !has(HasTilemap) && o.Tilemap.Grids() != nil,
		!has(HasFrame) && o.Frame != Frame{}, !has(HasMount) && o.Mount != 0, !has(HasJoint) && o.Joint != Joint{}:
		return errors.New("it has an option but not the component that sets it")
	case slices.ContainsFunc(r.Contacts, func(c CachedContact) bool { return !c.possible() || c.Other == r.ID }):
		return errors.New("it has an impossible contact")
	}
	return nil
}

func (r *Rotation) possible(o *Options, flags Flags) bool {
	turned := o.Components&HasAngle != 0 && !o.Posed || o.Posed && o.Components&HasAngle == 0 && o.Components&Placed != 0
	return (turned || !o.Posed && r.Angle == 0 && r.Delta == 0 && (o.Components&HasSpin != 0 || r.Spin == 0)) && r.Seat.possible(o) &&
		(flags&HasPending != 0 || r.Impulse.IsZero() && r.Moment == 0) && exact.Between(r.Delta, -maxHiddenLength, maxHiddenLength) &&
		exact.Within(r.Impulse, maxHiddenImpulse) && exact.Between(r.Moment, -maxHiddenImpulse, maxHiddenImpulse)
}

func (c *CachedContact) possible() bool {
	valid := func(sub collide.SubShape) bool { return sub.Index >= 0 && sub.Col >= 0 && sub.Row >= 0 }
	for _, impulse := range [...]float32{c.SecondImpulse, c.RollingImpulse, c.Means[0], c.Means[1]} {
		if !exact.Between(float64(impulse), -math.MaxFloat32, math.MaxFloat32) {
			return false
		}
	}
	return c.Points <= 2 && valid(c.Mine) && valid(c.Theirs) && (c.Sensor() || exact.Between(c.Normal.Len(), 0.999, 1.001)) &&
		exact.Between(c.Separation, -maxHiddenLength, maxHiddenLength) && exact.Within(geom.V(c.NormalImpulse, c.TangentImpulse), maxHiddenImpulse)
}
