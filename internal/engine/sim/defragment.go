package sim

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/permute"
	"github.com/ballast/ballast/internal/storage/undo"
)

// A tick visits bodies in the order of their ids, which at first is the order of
// their slots. New bodies take the slots of old ones, so in time it jumps about
// in memory, and a large world's tick takes twice as long.

// Defragment puts the bodies' slots in the order of their ids, between ticks.
// It returns the new slot for each old one, which lasts until the next call.
// Whatever else is kept by slot must be renumbered: see Checksum and Archive.
func (w *World) Defragment() []Slot {
	w.Roster()
	to := w.slotsByID()
	permute.Apply(w.Bodies, to)
	permute.Apply(w.Extras, to)
	permute.Apply(w.trails, to)
	permute.Apply(w.moverAt, to)
	w.tracker.Renumber(to)
	renumber(to, w.roster.slots, w.freeSlots, w.frames, w.joints, w.mounts, w.faults, w.gone)
	renumber(to, w.journals[:]...)
	slices.Sort(w.freeSlots)
	slices.Reverse(w.freeSlots)
	for slot := range w.Bodies {
		b := &w.Bodies[slot]
		if b.slot == Slot(slot) {
			continue
		}
		if b.slot = Slot(slot); b.ID != 0 {
			w.slots[b.ID] = b.slot
		}
		if e := &w.Extras[slot]; e.leaf != 0 {
			w.index.trees[e.tree].Rename(e.leaf, int32(slot))
		}
	}
	return to
}

func renumber(to []Slot, lists ...[]Slot) {
	for _, list := range lists {
		for i, slot := range list {
			list[i] = to[slot]
		}
	}
}

// StepsBack returns how many bodies on the roster lie before some older one in
// memory, and how often a walk along it goes back among their touches.
func (w *World) StepsBack() (bodies, touches int) {
	var furthest Slot
	var startBefore int32
	for _, slot := range w.Roster() {
		bodies, furthest = bodies+branchless.Count(slot < furthest), max(furthest, slot)
		if s := w.trails[slot].touches; s.count > 0 {
			touches, startBefore = touches+branchless.Count(s.start < startBefore), s.start
		}
	}
	return bodies, touches
}

// DefragmentTouches lays out the touches in the order of their owners' slots, between ticks.
func (w *World) DefragmentTouches() {
	old := w.touches.all
	w.touches = touchPool{all: w.defragmenting.touches[:0]}
	hold(cap(old), &w.touches.all)
	for slot := range w.trails {
		if s := &w.trails[slot].touches; s.count > 0 {
			touches := old[s.start : s.start+s.count]
			s.start = w.touches.take(sizeClass(s.count))
			copy(w.touches.all[s.start:], touches)
		}
	}
	w.defragmenting.touches = old
}

// defragmenting is the scratch of Defragment.
type defragmenting struct {
	ranked  []ranked
	touches []Touch
	to      []Slot
}

type ranked struct {
	id   ID
	slot Slot
}

// slotsByID returns where each slot goes: the first stays, and the free ones go last.
func (w *World) slotsByID() []Slot {
	d := &w.defragmenting
	d.ranked, d.to = resized(d.ranked, len(w.Bodies)-1), resized(d.to, len(w.Bodies))
	for i := range d.ranked {
		d.ranked[i] = ranked{w.Bodies[i+1].ID - 1, Slot(i + 1)} // no id wraps round to the highest
	}
	slices.SortFunc(d.ranked, func(a, b ranked) int { return cmp.Compare(a.id, b.id) })
	for i, r := range d.ranked {
		d.to[r.slot] = Slot(i + 1)
	}
	return d.to
}

// Renumber follows a Defragment.
func (c *Checksum) Renumber(to []Slot) {
	if c.bySlot != nil {
		c.fit(len(to))
		permute.Apply(c.bySlot, to)
	}
}

// Renumber follows a Defragment. The past is renumbered too, so a restored body still has a slot to go back to.
func (a *Archive) Renumber(to []Slot) {
	a.fit()
	undo.Renumber(&a.motions, to)
	undo.Renumber(&a.builds, to)
	undo.Renumber(&a.carried, to)
	undo.Renumber(&a.touches.Array, to)
}
