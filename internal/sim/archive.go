package sim

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/shape"
	"github.com/ballast/ballast/internal/undo"
)

// Archive is a copy of a World's bodies that remembers its past. A body is
// split by how often its parts change, and one that coasts logs nothing.
// A restored body goes back to the slot that it had.
type Archive struct {
	world *World

	// By slot.
	motions undo.Array[motionCopy]
	builds  undo.Array[build]
	carried undo.Array[Carried]
	touches undo.Lists[Touch]

	tick   uint64   // of the last update
	moving undo.Set // the slots whose copies may move with time

	// Scratch.
	rewound undo.Set
	review  []int32
}

// motionCopy is a Motion that holds for as long as the body repeats its last move.
// It also says which of a body's rarer parts are in use, which spares reading the others.
type motionCopy struct {
	start, vel, moved geom.Vec2
	since             uint16 // the low bits of the tick on which it was at start
	flags             Flags
	rest              uint8
	carrying, touched bool
}

// pos is a guess, which each update checks bit for bit. Sums on the grid are exact, so it is right for a body that coasts.
func (m *motionCopy) pos(tick uint64) geom.Vec2 {
	if age := uint16(tick) - m.since; age != 0 && m.moves() {
		return m.start.Add(m.moved.Scale(float64(age)))
	}
	return m.start // even if it is -0 or a NaN
}

func (m *motionCopy) moves() bool { return m.moved != geom.Vec2{} }

func (m *motionCopy) at(tick uint64) Motion {
	return Motion{m.pos(tick), m.vel, m.moved, m.flags, m.rest}
}

// build is who a body is and what the game made it of. It is zero for a free slot.
type build struct {
	id       ID
	key      uint64
	collider shape.Collider
	options  *sharedOptions // the archive is one of its users
}

// NewArchive returns a copy of w.
func NewArchive(w *World) *Archive {
	a := &Archive{world: w, tick: w.Tick}
	a.builds.Discard = func(b *build) {
		if b.options != nil {
			w.options.release(b.options)
		}
	}
	a.fit()
	for slot := 1; slot < len(w.Bodies); slot++ {
		a.copyBody(0, Slot(slot))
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

// Update is World.Changed that also copies those bodies, in the same pass over them.
func (a *Archive) Update(now undo.Epoch, journal int) []Slot {
	w := a.world
	a.fit()
	changed := w.journals[journal]
	w.journals[journal] = changed[:0]
	ticked, moving := a.tick != w.Tick, 0
	a.tick = w.Tick
	for batch := range slices.Chunk(changed, siftBatch) {
		var room [siftBatch]Slot
		for _, slot := range a.sift(&room, batch, 1<<journal) {
			a.copyBody(now, slot)
		}
		for _, slot := range batch {
			if a.moving.Has(int32(slot)) {
				moving++
			}
		}
	}
	if ticked && moving < len(a.moving.List) {
		a.reviewMoving(now)
	}
	return changed
}

// siftBatch is how many bodies are sifted at a time, so that those to copy are still in the nearest cache.
const siftBatch = 64

// sift takes bodies off a journal, and returns those that have done more than coast.
// Its loop makes no call, so the processor can fetch bodies far ahead.
func (a *Archive) sift(room *[siftBatch]Slot, slots []Slot, noted uint8) []Slot {
	bodies, motions, builds, tick, found := a.world.Bodies, a.motions.Values, a.builds.Values, a.tick, 0
	for _, slot := range slots {
		b, m, d := &bodies[slot], &motions[slot], &builds[slot]
		b.noted &^= noted
		differs := bitsApart(m.pos(tick), b.Pos) | bitsApart(m.vel, b.Vel) | bitsApart(m.moved, b.Moved) |
			uint64(m.flags^b.Flags) | uint64(m.rest^b.Rest) | uint64(b.touches.count) | uint64(d.id^b.ID) | (d.key ^ b.Key)
		if m.touched || m.carrying || b.mayCarry() || d.options != b.options || !undo.Same(&d.collider, &b.Collider) {
			differs = 1
		}
		if room[found] = slot; differs != 0 {
			found++
		}
	}
	return room[:found]
}

func (a *Archive) copyBody(now undo.Epoch, slot Slot) {
	w := a.world
	b, e, i := &w.Bodies[slot], &w.Extras[slot], int32(slot)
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
	if bitsApart(m.pos(a.tick), b.Pos)|bitsApart(m.vel, b.Vel)|bitsApart(m.moved, b.Moved) != 0 ||
		m.flags != b.Flags || m.rest != b.Rest || m.carrying != carrying || m.touched != touched {
		m = a.motions.Edit(now, i)
		m.start, m.vel, m.moved, m.since = b.Pos, b.Vel, b.Moved, uint16(a.tick)
		m.flags, m.rest, m.carrying, m.touched = b.Flags, b.Rest, carrying, touched
		a.track(i)
	}
}

func (a *Archive) track(i int32) {
	if a.motions.Values[i].moves() {
		a.moving.Add(i)
	}
}

// reviewMoving is for when a body that was moving has not changed. Its copy must not coast on without it.
func (a *Archive) reviewMoving(now undo.Epoch) {
	a.review = append(a.review[:0], a.moving.List...)
	a.moving.Clear()
	for _, i := range a.review {
		a.copyBody(now, Slot(i))
		a.track(i)
	}
}

// bitsApart is zero if two vectors have the same bits.
func bitsApart(a, b geom.Vec2) uint64 {
	return (math.Float64bits(a.X) ^ math.Float64bits(b.X)) | (math.Float64bits(a.Y) ^ math.Float64bits(b.Y))
}

func (d *build) describes(b *Body) bool {
	return d.id == b.ID && d.options == b.options && undo.Same(&d.collider, &b.Collider)
}

// Rewind returns the archive, which must be up to date, and the world to an
// epoch. It returns the slots that it wrote. The caller sets the keys of the bodies that are back.
func (a *Archive) Rewind(to undo.Epoch, tick uint64, lastID ID) []int32 {
	w := a.world
	a.rewound.Clear()
	a.builds.Rewind(to, &a.rewound)
	rebuilt := len(a.rewound.List)
	for _, i := range a.moving.List {
		a.rewound.Add(i)
	}
	a.tick = tick
	a.motions.Rewind(to, &a.rewound)
	a.carried.Rewind(to, &a.rewound)
	a.touches.Rewind(to, &a.rewound)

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
			a.track(i)
		}
	}
	if free < len(w.freeSlots) {
		w.freeSlots = slices.DeleteFunc(w.freeSlots, func(slot Slot) bool { return w.Bodies[slot].ID != 0 })
	}
	w.jumpTo(tick, lastID)
	return a.rewound.List
}

func (a *Archive) restore(slot Slot, d *build) {
	w, saved := a.world, &a.motions.Values[slot]
	b := &w.Bodies[slot]
	var m Motion
	m.Pos, m.Vel, m.Moved, m.Flags, m.Rest = saved.pos(a.tick), saved.vel, saved.moved, saved.flags, saved.rest
	// A mover that has only moved is filed where it should be.
	filed := d.describes(b) && b.movable() && (b.Flags|m.Flags)&(Asleep|Gone) == 0 && m.inRange()
	if filed && !saved.carrying && !saved.touched && !b.mayCarry() && b.touches.count == 0 {
		b.Pos, b.Vel, b.Moved, b.Flags, b.Rest = m.Pos, m.Vel, m.Moved, m.Flags, m.Rest
		w.note(slot)
		return
	}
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
			r = Record{d.id, motions[slot].at(tick), carried[slot], d.collider, d.options.Options, touches[slot]}
			visit(&r)
		}
	}
}
