package sim

import (
	"slices"

	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
)

// roster lists the bodies that a tick visits, in the order of their ids.
// Static bodies are not on it, nor sleepers unless they are Linked.
type roster struct {
	slots   []Slot
	joining []Slot
	leavers bool
	dozing  int // how many of them are asleep
}

// Roster returns the bodies that ticks visit, in the order of their ids.
func (w *World) Roster() []Slot {
	r := &w.roster
	if r.leavers {
		unlisted := func(slot Slot) bool {
			if w.Bodies[slot].is(listed) {
				return false
			}
			w.moverAt[slot], w.tracker.Boxes[slot] = 0, broad.Nowhere()
			return true
		}
		r.slots, r.joining, r.leavers = slices.DeleteFunc(r.slots, unlisted), slices.DeleteFunc(r.joining, unlisted), false
	}
	if len(r.joining) == 0 {
		return r.slots
	}
	slices.SortFunc(r.joining, w.byID)
	old := len(r.slots) - 1
	r.slots = append(r.slots, r.joining...)
	for to, fresh := len(r.slots)-1, len(r.joining)-1; fresh >= 0; to-- {
		if old >= 0 && w.byID(r.slots[old], r.joining[fresh]) > 0 {
			r.slots[to], old = r.slots[old], old-1
		} else {
			r.slots[to], fresh = r.joining[fresh], fresh-1
		}
	}
	// A body that left and came back is there twice.
	r.slots, r.joining = slices.Compact(r.slots), r.joining[:0]
	return r.slots
}

func (w *World) unlist(slot Slot) {
	if b := &w.Bodies[slot]; b.is(listed) {
		b.marks, w.roster.leavers = b.marks&^listed, true
	}
}

// place puts a body on the roster or takes it off, and into the tree where it belongs.
func (w *World) place(slot Slot) {
	b := &w.Bodies[slot]
	moves := b.movable() && b.Flags&(Asleep|Linked) != Asleep
	// A body that has just stopped being a mover stays for a tick, to end its
	// contacts; and one that cannot do what it was asked, to forget it.
	if !moves && (b.movable() || !b.is(hasTouches) && b.Flags&(Nudged|Dropping) == 0) {
		w.unlist(slot)
	} else if !b.is(listed) {
		b.marks, w.roster.joining = b.marks|listed, append(w.roster.joining, slot)
	}
	if dozes := moves && b.asleep(); dozes && !b.is(dozing) {
		b.marks, w.roster.dozing = b.marks|dozing, w.roster.dozing+1
	} else if !dozes && b.is(dozing) {
		b.marks, w.roster.dozing = b.marks&^dozing, w.roster.dozing-1
	}
	switch {
	case !b.Present() || !b.shaped():
		w.unindex(slot)
	case moves:
		w.indexMover(slot)
	case b.Kind == Static:
		w.indexStill(slot, staticTree, b.Bounds())
	default:
		w.indexStill(slot, sleeperTree, b.Bounds().Grow(exact.Margin))
	}
	w.note(slot)
}

// file rebuilds all that follows from a body's saved state.
func (w *World) file(slot Slot) {
	b := &w.Bodies[slot]
	o := b.Options()
	faulty := b.Fault().Reason != nil
	switch {
	case faulty || b.has(HasDisabled) || !b.has(Placed):
		b.Kind = Inert
	case o.Mount != 0, b.has(HasVel) && (b.has(HasKinematic) || !b.shaped()):
		b.Kind = Kinematic
	case b.has(HasVel):
		b.Kind = Dynamic
	default:
		b.Kind = Static
	}
	if b.Kind != Inert {
		w.measure(b.build)
	}
	b.mark(common, b.Kind == Dynamic && b.form == nil && b.options.usual && b.options.fallOnly && !b.options.framed)
	there := b.Flags&Gone == 0
	w.include(&w.faults, slot, there && faulty)
	w.include(&w.frames, slot, b.Present() && b.options.framed)
	w.include(&w.mounts, slot, b.Present() && o.Mount != 0)
	w.include(&w.joints, slot, there && !faulty && !b.has(HasDisabled) && o.Joint.Kind != 0 && !o.Joint.Broken)
	w.zones.fresh = w.zones.fresh && !b.has(HasFrame) && len(w.frames) == len(w.zones.areas)
	w.place(slot)
}
