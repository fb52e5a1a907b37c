package body

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/permute"
)

// Defragmenter puts a Store's bodies back in the order of their ids, between ticks. Its own fields are scratch.
//
// A tick visits bodies in that order, which at first is the order of their slots. New bodies take
// the slots of old ones, so in time it jumps about in memory, and a large world's tick takes twice as long.
type Defragmenter struct {
	Store *Store

	sorted   []sortKey
	contacts []CachedContact
	to       []Slot
}

type sortKey struct {
	id   ID
	slot Slot
}

// StepsBack returns how many awake bodies lie before some older one in memory,
// and how often a walk along them goes back among their cached contacts.
func (d *Defragmenter) StepsBack() (bodies, contacts int) {
	var furthest Slot
	var lastStart int32
	for _, slot := range d.Store.AwakeSet() {
		bodies, furthest = bodies+branchless.Count(slot < furthest), max(furthest, slot)
		if span := d.Store.Last[slot].Contacts; span.Count > 0 {
			contacts, lastStart = contacts+branchless.Count(span.Start < lastStart), span.Start
		}
	}
	return bodies, contacts
}

// SortBodies returns the new slot for each old one, which lasts until the next call.
// Whatever else is kept by slot must be renumbered.
func (d *Defragmenter) SortBodies() []Slot {
	s, to := d.Store, d.newSlots()
	for _, list := range [...][]Slot{s.AwakeSet(), s.freeSlots, s.Frames, s.Joints, s.Mounts, s.Fields, s.Faults, s.removed, s.Dirty.Checksum, s.Dirty.History} {
		for i, slot := range list {
			list[i] = to[slot]
		}
	}
	sortDescending(s.freeSlots)
	permute.Apply(s.Bodies, to)
	permute.Apply(s.Cold, to)
	if s.Poses != nil {
		permute.Apply(s.Poses, to)
	}
	if s.JointStates != nil {
		permute.Apply(s.JointStates, to)
	}
	permute.Apply(s.Last, to)
	permute.Apply(s.SolverIndex, to)
	permute.Apply(s.SweptBoxes, to)
	for slot := range Slot(len(s.Bodies)) {
		b := &s.Bodies[slot]
		if b.Slot == slot {
			continue
		}
		b.Slot = slot
		if b.ID != 0 {
			s.slots[b.ID] = slot
		}
		if cold := &s.Cold[slot]; cold.leaf != 0 {
			s.Index.Trees[cold.tree].Rename(cold.leaf, int32(slot))
		}
	}
	return to
}

// newSlots returns where each slot goes: the first stays, and the free ones go last.
func (d *Defragmenter) newSlots() []Slot {
	bodies := d.Store.Bodies
	d.sorted, d.to = buffer.Resize(d.sorted, len(bodies)-1), buffer.Resize(d.to, len(bodies))
	for i := range d.sorted {
		d.sorted[i] = sortKey{bodies[i+1].ID - 1, Slot(i + 1)} // a free slot's id, 0, wraps round to the highest
	}
	slices.SortFunc(d.sorted, func(a, b sortKey) int { return cmp.Compare(a.id, b.id) })
	for i, key := range d.sorted {
		d.to[key.slot] = Slot(i + 1)
	}
	return d.to
}

// SortContacts lays out the contact cache in the order of the owners' slots.
func (d *Defragmenter) SortContacts() {
	cache, old := &d.Store.ContactCache, d.Store.ContactCache.All
	*cache, d.contacts = ContactCache{All: d.contacts[:0]}, old
	buffer.Reserve(cap(old), &cache.All)
	for slot := range d.Store.Last {
		if span := &d.Store.Last[slot].Contacts; span.Count > 0 {
			list := old[span.Start : span.Start+span.Count]
			span.Start = cache.take(sizeClass(span.Count))
			copy(cache.All[span.Start:], list)
		}
	}
}
