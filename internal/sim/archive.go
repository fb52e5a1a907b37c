package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/shape"
	"github.com/ballast/ballast/internal/undo"
)

// Archive is a copy of a World's bodies that remembers its past. A body is
// split by how often its parts change, so that coasting logs only its place.
// A restored body goes back to the slot that it had.
type Archive struct {
	world *World

	// By slot.
	places  undo.Array[geom.Vec2]
	motions undo.Array[motionCopy]
	builds  undo.Array[build]
	carried undo.Array[Carried]
	touches undo.Lists[Touch]

	rewound undo.Set // scratch
}

// motionCopy is a Motion less its place. It also says which of a body's rarer parts are in use, which spares reading the others.
type motionCopy struct {
	vel, moved        geom.Vec2
	flags             Flags
	rest              uint8
	carrying, touched bool
}

func (m *motionCopy) at(pos geom.Vec2) Motion { return Motion{pos, m.vel, m.moved, m.flags, m.rest} }

// build is who a body is and what the game made it of. It is zero for a free slot.
type build struct {
	id       ID
	key      uint64
	collider shape.Collider
	options  *sharedOptions // the archive is one of its users
}

// NewArchive returns a copy of w.
func NewArchive(w *World) *Archive {
	a := &Archive{world: w}
	a.builds.Discard = func(b *build) {
		if b.options != nil {
			w.options.release(b.options)
		}
	}
	all := make([]Slot, len(w.Bodies))
	for i := range all {
		all[i] = Slot(i)
	}
	a.Update(0, all[1:])
	return a
}

// Update copies the bodies that may have changed.
func (a *Archive) Update(now undo.Epoch, changed []Slot) {
	w := a.world
	a.places.Grow(len(w.Bodies))
	a.motions.Grow(len(w.Bodies))
	a.builds.Grow(len(w.Bodies))
	a.carried.Grow(len(w.Bodies))
	a.touches.Grow(len(w.Bodies))
	for _, slot := range changed {
		b, e, i := &w.Bodies[slot], &w.Extras[slot], int32(slot)
		*a.places.Edit(now, i) = b.Pos
		m, carrying, touched := &a.motions.Values[i], b.mayCarry() && e.carrying(), b.touches.count > 0
		if old := &a.builds.Values[i]; !old.describes(b) || old.key != b.Key {
			if *a.builds.Edit(now, i) = (build{b.ID, b.Key, b.Collider, b.options}); b.options != nil {
				b.options.users++
			}
		}
		if carrying || m.carrying {
			if c := e.carried(); !undo.Same(&c, &a.carried.Values[i]) {
				*a.carried.Edit(now, i) = c
			}
		}
		if touched || m.touched {
			a.touches.Set(now, i, w.Touches(b))
		}
		if !undo.Same(&m.vel, &b.Vel) || !undo.Same(&m.moved, &b.Moved) || m.flags != b.Flags || m.rest != b.Rest ||
			m.carrying != carrying || m.touched != touched {
			*a.motions.Edit(now, i) = motionCopy{b.Vel, b.Moved, b.Flags, b.Rest, carrying, touched}
		}
	}
}

func (d *build) describes(b *Body) bool {
	return d.id == b.ID && d.options == b.options && undo.Same(&d.collider, &b.Collider)
}

// Rewind returns the archive, which must be up to date, and the world to an
// epoch. It returns the slots that it wrote. The caller sets the keys of the bodies that are back.
func (a *Archive) Rewind(to undo.Epoch, tick uint64, lastID ID) []int32 {
	w := a.world
	a.rewound.Clear()
	a.places.Rewind(to, &a.rewound)
	a.motions.Rewind(to, &a.rewound)
	a.builds.Rewind(to, &a.rewound)
	a.carried.Rewind(to, &a.rewound)
	a.touches.Rewind(to, &a.rewound)

	w.gone = slices.DeleteFunc(w.gone, func(slot Slot) bool { return a.rewound.Has(int32(slot)) })
	for _, i := range a.rewound.List {
		if id := w.Bodies[i].ID; id != 0 && id != a.builds.Values[i].id {
			w.erase(Slot(i))
		}
	}
	w.Roster()
	free := len(w.freeSlots)
	for _, i := range a.rewound.List {
		if d := &a.builds.Values[i]; d.id != 0 {
			if w.Bodies[i].ID == 0 {
				free--
			}
			a.restore(Slot(i), d)
		}
	}
	if free < len(w.freeSlots) {
		w.freeSlots = slices.DeleteFunc(w.freeSlots, func(slot Slot) bool { return w.Bodies[slot].ID != 0 })
	}
	w.jumpTo(tick, lastID)
	return a.rewound.List
}

func (a *Archive) restore(slot Slot, d *build) {
	w, m := a.world, a.motions.Values[slot].at(a.places.Values[slot])
	b := &w.Bodies[slot]
	// A mover that has only moved is filed where it should be.
	filed := d.describes(b) && b.movable() && (b.Flags|m.Flags)&(Asleep|Gone) == 0 && m.inRange()
	if b.ID == 0 || m.Flags&Gone != 0 {
		b.ID, b.Key, w.slots[d.id] = d.id, d.key, slot
	}
	if b.options != d.options {
		if d.options.users++; b.options != nil {
			w.options.release(b.options)
		}
	}
	b.Collider, b.options = d.collider, d.options
	w.put(slot, &m, &a.carried.Values[slot], a.touches.Values[slot])
	if !filed {
		w.file(slot)
	}
	if m.Flags&Gone != 0 {
		w.gone = append(w.gone, slot)
	}
}

// Forget gives up the way back to anything before an epoch.
func (a *Archive) Forget(oldest undo.Epoch) {
	a.places.Forget(oldest)
	a.motions.Forget(oldest)
	a.builds.Forget(oldest)
	a.carried.Forget(oldest)
	a.touches.Forget(oldest)
}

// Bytes returns the size of the remembered past.
func (a *Archive) Bytes() int {
	return a.places.Bytes() + a.motions.Bytes() + a.builds.Bytes() + a.carried.Bytes() + a.touches.Bytes()
}

// Each visits the bodies as they were at an epoch. The record lasts for the call.
func (a *Archive) Each(epoch undo.Epoch, visit func(*Record)) {
	places, motions, carried, touches := a.places.At(epoch), a.motions.At(epoch), a.carried.At(epoch), a.touches.At(epoch)
	var r Record
	for slot, d := range a.builds.At(epoch) {
		if d.id != 0 {
			r = Record{d.id, motions[slot].at(places[slot]), carried[slot], d.collider, d.options.Options, touches[slot]}
			visit(&r)
		}
	}
}
