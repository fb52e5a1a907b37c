package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Archive is a copy of a World's bodies that remembers its past. A body is
// split by how often its parts change, and one that coasts logs nothing.
// A restored body goes back to the slot that it had.
type Archive struct {
	world *World

	// By slot.
	motions undo.Array[motionCopy]
	builds  undo.Array[identity]
	carried undo.Array[Carried]
	touches undo.Lists[Touch]

	tick uint64 // of the last update

	// Scratch.
	rewound          undo.Set
	skimmed, written []int32
	coasting         []Slot
}

// motionCopy is a Motion that holds for as long as the body repeats its last move.
// It also says which of a body's rarer parts are in use, which spares reading the others.
type motionCopy struct {
	start, vel, moved geom.Vec2
	since             uint64 // the tick on which it was at start
	flags             Flags
	rest              uint8
	repeats           bool
	carrying, touched bool
}

// pos is right for a body that coasts, since sums on the grid are exact.
func (m *motionCopy) pos(tick uint64) geom.Vec2 {
	if m.repeats && tick != m.since {
		return m.start.Add(m.moved.Scale(float64(int64(tick - m.since))))
	}
	return m.start // even if it is -0 or a NaN
}

// repeats reports whether each tick will either repeat a body's last move or note it.
func (w *World) repeats(b *Body) bool { return b.is(listed) && b.movable() && !w.LastMove(b).IsZero() }

func (m *motionCopy) at(tick uint64) Motion {
	return Motion{m.pos(tick), m.vel, m.moved, uint16(m.flags), m.rest}
}

// identity is who a body is and what the game made it of. It is zero for a free slot.
type identity struct {
	id    ID
	key   uint64
	build *build // the archive is one of its users
}

// NewArchive returns a copy of w.
func NewArchive(w *World) *Archive {
	a := &Archive{world: w, tick: w.Tick}
	a.builds.Discard = func(d *identity) {
		if d.build != nil {
			w.builds.release(d.build)
		}
	}
	a.fit()
	for slot := 1; slot < len(w.Bodies); slot++ {
		a.copyBody(0, &w.Bodies[slot])
	}
	return a
}

func (a *Archive) fit() {
	w := a.world
	a.motions.Grow(len(w.Bodies))
	a.builds.Grow(len(w.Bodies))
	a.carried.Grow(len(w.Bodies))
	a.touches.Grow(len(w.Bodies))
}

// Update copies the bodies that have done more than coast since the last, and returns their slots.
func (a *Archive) Update(now undo.Epoch) []Slot {
	a.fit()
	a.tick = a.world.Tick
	return a.world.drain(ArchiveJournal, func(b *Body) { a.copyBody(now, b) })
}

// Skim is an Update that only a Rewind may follow. It spares copying a motion that is about to be undone.
func (a *Archive) Skim(now undo.Epoch) []Slot {
	a.fit()
	a.tick = a.world.Tick
	return a.world.drain(ArchiveJournal, func(b *Body) {
		if old := &a.builds.Values[b.slot]; old.describes(b) && old.key == b.Key {
			a.skimmed = append(a.skimmed, int32(b.slot))
		} else {
			a.copyBody(now, b)
		}
	})
}

func (a *Archive) copyBody(now undo.Epoch, b *Body) {
	w, i := a.world, int32(b.slot)
	e, m := &w.Extras[i], &a.motions.Values[i]
	carrying, touched, repeats, moved := b.mayCarry() && e.carrying(), b.is(hasTouches), w.repeats(b), w.LastMove(b)
	if old := &a.builds.Values[i]; b.ID == 0 && old.id != 0 {
		*a.builds.Edit(now, i) = identity{}
	} else if b.ID != 0 && (!old.describes(b) || old.key != b.Key) {
		*a.builds.Edit(now, i) = identity{b.ID, b.Key, b.shared()}
	}
	if carrying || m.carrying {
		if c := e.carried(); !undo.Same(&c, &a.carried.Values[i]) {
			*a.carried.Edit(now, i) = c
		}
	}
	if touched || m.touched {
		a.touches.Set(now, i, w.Touches(b))
	}
	if pos := m.pos(a.tick); undo.Apart(&pos, &b.Pos)|undo.Apart(&m.vel, &b.Vel)|undo.Apart(&m.moved, &moved) != 0 ||
		m.flags != b.Flags || m.rest != b.Rest || m.repeats != repeats || m.carrying != carrying || m.touched != touched {
		m = a.motions.Edit(now, i)
		m.start, m.vel, m.moved, m.since = b.Pos, b.Vel, moved, a.tick
		m.flags, m.rest, m.repeats, m.carrying, m.touched = b.Flags, b.Rest, repeats, carrying, touched
	}
}

func (d *identity) describes(b *Body) bool { return d.id == b.ID && d.build == b.build }

// Rewind returns the archive, which must be up to date, and the world to an
// epoch. It returns the slots that it wrote. The caller sets the keys of the bodies that are back.
func (a *Archive) Rewind(to undo.Epoch, tick uint64, lastID ID) []int32 {
	w := a.world
	a.rewound.Clear()
	a.builds.Rewind(to, &a.rewound)
	rebuilt := len(a.rewound.List)
	a.rewound.AddAll(a.skimmed)
	ticks := a.tick - tick
	a.tick, a.skimmed = tick, a.skimmed[:0]
	a.motions.Rewind(to, &a.rewound)
	a.carried.Rewind(to, &a.rewound)
	a.touches.Rewind(to, &a.rewound)
	a.written = append(a.written[:0], a.rewound.List...)
	a.coastBack(float64(ticks))

	w.gone = slices.DeleteFunc(w.gone, func(slot Slot) bool { return a.rewound.Has(int32(slot)) })
	for _, i := range a.rewound.List[:rebuilt] {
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
	return a.written
}

// coastBack restores the bodies that have done nothing but coast for some ticks.
func (a *Archive) coastBack(ticks float64) {
	w := a.world
	a.coasting = a.coasting[:0]
	for _, slot := range w.Roster() {
		switch b := &w.Bodies[slot]; {
		case a.rewound.Has(int32(slot)):
			continue
		case b.is(coasting):
			// It goes one tick too far, since the step forward gives it its box.
			b.Pos, a.coasting = b.Pos.Sub(exact.RoundVec(b.Vel.Scale(w.dt)).Scale(ticks+1)), append(a.coasting, slot)
		case a.motions.Values[slot].repeats:
			b.Pos = a.motions.Values[slot].pos(a.tick)
		default:
			continue
		}
		w.journals.noteCoast(&w.Bodies[slot])
		a.written = append(a.written, int32(slot))
	}
	w.coast(nil, a.coasting)
}

func (a *Archive) restore(slot Slot, d *identity) {
	w, saved := a.world, &a.motions.Values[slot]
	b := &w.Bodies[slot]
	var m Motion
	m.Pos, m.Vel, m.Moved, m.Flags, m.Rest = saved.pos(a.tick), saved.vel, saved.moved, uint16(saved.flags), saved.rest
	// A mover that has only moved is filed where it should be.
	filed := d.describes(b) && b.movable() && (b.Flags|saved.flags)&(Asleep|Gone) == 0 && m.inRange()
	if filed && !saved.carrying && !saved.touched && !b.mayCarry() && !b.is(hasTouches) {
		b.Pos, b.Vel, w.trails[slot].moved, b.Flags, b.Rest = m.Pos, m.Vel, m.Moved, saved.flags, m.Rest
		b.marks &^= coasting
		w.journals.noteCoast(b) // it is just as its copy is
		return
	}
	if b.ID == 0 || saved.flags&Gone != 0 {
		b.ID, b.Key, w.slots[d.id] = d.id, d.key, slot
	}
	w.rebuild(b, d.build.shared())
	w.put(slot, &m, &a.carried.Values[slot], a.touches.Values[slot])
	if !filed {
		w.file(slot)
	}
	if saved.flags&Gone != 0 {
		w.gone = append(w.gone, slot)
	}
}

// Forget gives up the way back to anything before an epoch.
func (a *Archive) Forget(oldest undo.Epoch) {
	a.motions.Forget(oldest)
	a.builds.Forget(oldest)
	a.carried.Forget(oldest)
	a.touches.Forget(oldest)
}

// Bytes returns the size of the remembered past.
func (a *Archive) Bytes() int {
	return a.motions.Bytes() + a.builds.Bytes() + a.carried.Bytes() + a.touches.Bytes()
}

// Each visits the bodies as they were at an epoch, which ended on a given tick. The record lasts for the call.
func (a *Archive) Each(epoch undo.Epoch, tick uint64, visit func(*Record)) {
	motions, carried, touches := a.motions.At(epoch), a.carried.At(epoch), a.touches.At(epoch)
	var r Record
	for slot, d := range a.builds.At(epoch) {
		if d.id != 0 {
			r = Record{d.id, motions[slot].at(tick), carried[slot], d.build.Collider, d.build.options.Options, touches[slot]}
			visit(&r)
		}
	}
}
