package body

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/broad"
)

// awakeSet is sorted lazily: bodies are marked as they come and go, and the list catches up when it is read.
type awakeSet struct {
	slots, joining []Slot
	anyLeft        bool
	linkedSleepers int
}

// AwakeSet returns the bodies that a tick visits, in the order of their ids.
// Static bodies are not among them, nor sleepers unless they are Linked. One that can no longer move stays for a tick.
func (s *Store) AwakeSet() []Slot {
	a := &s.awake
	if a.anyLeft {
		left := func(slot Slot) bool {
			if s.Bodies[slot].Is(InAwakeSet) {
				return false
			}
			s.SolverIndex[slot], s.SweptBoxes[slot] = 0, broad.Nowhere()
			return true
		}
		a.slots, a.joining, a.anyLeft = slices.DeleteFunc(a.slots, left), slices.DeleteFunc(a.joining, left), false
	}
	if len(a.joining) == 0 {
		return a.slots
	}
	// The two sorted lists are merged in place, from the back.
	slices.SortFunc(a.joining, s.CompareIDs)
	old := len(a.slots) - 1
	a.slots = append(a.slots, a.joining...)
	for to, fresh := len(a.slots)-1, len(a.joining)-1; fresh >= 0; to-- {
		if old >= 0 && s.CompareIDs(a.slots[old], a.joining[fresh]) > 0 {
			a.slots[to], old = a.slots[old], old-1
		} else {
			a.slots[to], fresh = a.joining[fresh], fresh-1
		}
	}
	// A body that left and came back is there twice.
	a.slots, a.joining = slices.Compact(a.slots), a.joining[:0]
	return a.slots
}

// Stepped returns the awake set as the tick found it: those that have since fallen asleep are still there. It holds until EndTick.
func (s *Store) Stepped() []Slot { return s.awake.slots }

// MayHaveMoved reports whether the tick may have moved a body that has not been removed. It holds until EndTick.
func (s *Store) MayHaveMoved(b *Body) bool {
	return b.Kind >= Kinematic && (b.Is(InAwakeSet) || s.SolverIndex[b.Slot] != 0)
}

func (a *awakeSet) remove(b *Body) {
	if b.Is(InAwakeSet) {
		b.Marks, a.anyLeft = b.Marks&^InAwakeSet, true
	}
}

// Reclassify rebuilds all that follows from a body's saved state.
func (s *Store) Reclassify(slot Slot) {
	b := &s.Bodies[slot]
	o, faulty := b.options, s.Fault(b).Reason != nil
	switch {
	case faulty || b.Has(HasDisabled) || !b.Has(Placed):
		b.Kind = Inactive
	case o.Mount != 0, b.Has(HasVel) && (b.Has(HasKinematic) || !b.HasShape()), b.Has(HasSpin) && !b.Has(HasVel):
		b.Kind = Kinematic
	case b.Has(HasVel):
		b.Kind = Dynamic
	default:
		b.Kind = Static
	}
	if b.Kind != Inactive {
		s.Definitions.complete(b.Definition)
		if b.Has(HasAngle) {
			s.SetAngle(b, s.Poses[slot].Angle)
		}
	}
	b.setMark(FastPath, b.Kind == Dynamic && b.IsDefaultPrimitive() && o.onlyGravity && !o.hasFrameArea && s.Uses(SkipContactFree))
	exists, frames := b.Flags&Removed == 0, len(s.Frames)
	s.include(&s.Faults, slot, exists && faulty)
	s.include(&s.Frames, slot, b.Present() && o.hasFrameArea)
	s.include(&s.Mounts, slot, b.Present() && o.Mount != 0)
	s.include(&s.Fields, slot, b.Present() && (b.HasFluids() || b.Attracts()))
	s.include(&s.Joints, slot, exists && !faulty && !b.Has(HasDisabled) && o.Joint.Kind != 0 && !o.Joint.Broken)
	s.FramesChanged = s.FramesChanged || b.Has(HasFrame) || len(s.Frames) != frames
	s.UpdateProxy(b)
}

// include puts a body in a list that is in the order of ids, or takes it out.
func (s *Store) include(list *[]Slot, slot Slot, wanted bool) {
	at, found := slices.BinarySearchFunc(*list, slot, s.CompareIDs)
	if wanted && !found {
		*list = slices.Insert(*list, at, slot)
	} else if found && !wanted {
		*list = slices.Delete(*list, at, at+1)
	}
}

// UpdateProxy follows a change of a body's flags: it moves the body into or out of the awake set, and into the right tree.
func (s *Store) UpdateProxy(b *Body) {
	moves := b.Movable() && (!b.Asleep() || b.Flags&Linked != 0)
	// A body that can no longer move stays for a tick, to end its contacts and to forget what it was asked.
	lingers := !b.Movable() && (b.Is(OwnsContacts) || b.Flags&(HasPending|Dropping) != 0)
	if !moves && !lingers {
		s.awake.remove(b)
	} else if !b.Is(InAwakeSet) {
		b.Marks, s.awake.joining = b.Marks|InAwakeSet, append(s.awake.joining, b.Slot)
	}
	s.awake.linkedSleepers += branchless.Count(moves && b.Asleep()) - branchless.Count(b.Is(LinkedSleeper))
	b.setMark(LinkedSleeper, moves && b.Asleep())
	s.Index.update(b, moves)
	s.Dirty.Mark(b)
}

// Wake wakes a body, and starts its time at rest again.
func (s *Store) Wake(slot Slot) {
	b := &s.Bodies[slot]
	b.RestTicks = 0
	if b.Asleep() || !b.Is(InAwakeSet) && b.Flags&(HasPending|Dropping) != 0 {
		b.Flags &^= Asleep
		s.UpdateProxy(b)
	}
	s.Dirty.Mark(b)
}

// Push adds to a body's impulse and displacement for the next tick.
func (s *Store) Push(slot Slot, impulse, displacement geom.Vec2) {
	if impulse.IsZero() && displacement.IsZero() {
		return
	}
	c := &s.Cold[slot]
	c.Impulse, c.Displacement = c.Impulse.Add(impulse), c.Displacement.Add(displacement)
	s.Bodies[slot].Flags |= HasPending
	s.Wake(slot)
}

// Drop lets a body through the one-way surfaces that it touches, on the next tick.
func (s *Store) Drop(slot Slot) {
	s.Bodies[slot].Flags |= Dropping
	s.Wake(slot)
}
