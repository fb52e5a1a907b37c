package save

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/storage/undo"
)

// archive is a copy of a store's bodies that remembers its past. A body is split by how often its
// parts change, and one at constant velocity logs nothing. A restored body goes back to the slot that it had.
type archive struct {
	store *body.Store
	tick  uint64 // of the last update. Here ticks are counted by Store.Moves, since a stopped one repeats no delta

	// By slot.
	motions    undo.Array[motionCopy]
	identities undo.Array[identity]
	cold       undo.Array[body.ColdState]
	rotations  undo.Array[body.Rotation]   // empty until the store has poses
	joints     undo.Array[body.JointState] // likewise, until it has their states
	contacts   undo.Lists[body.CachedContact]

	// Scratch.
	rewound           undo.Set
	uncopied, written []int32
	constantVel       []body.Slot
}

// motionCopy is a body.Motion that holds for as long as the body repeats its last delta.
// It also says which of a body's rarer parts are in use, which spares reading the others.
type motionCopy struct {
	start, vel, delta    geom.Vec2
	since                uint64 // the tick on which it was at start
	flags                body.Flags
	restTicks            uint8
	repeats              bool // each tick will either repeat the delta or mark the body dirty
	hasCold, hasContacts bool
}

// pos returns start + delta·ticks, which is just what the ticks gave, since sums on the grid are exact.
func (m *motionCopy) pos(tick uint64) geom.Vec2 {
	if m.repeats && tick != m.since {
		return m.start.Add(m.delta.Scale(float64(int64(tick - m.since))))
	}
	return m.start // even if it is -0 or a NaN
}

func (m *motionCopy) at(tick uint64) body.Motion {
	return body.Motion{Pos: m.pos(tick), Vel: m.vel, Delta: m.delta, Flags: m.flags, RestTicks: m.restTicks}
}

// identity is who a body is and what the game made it of. It is zero for a free slot.
type identity struct {
	id         body.ID
	key        uint64
	definition *body.Definition // the archive is one of its users
}

func (who *identity) describes(b *body.Body) bool {
	return who.id == b.ID && who.definition == b.Definition
}

func newArchive(s *body.Store) *archive {
	a := &archive{store: s, tick: s.Moves}
	a.identities.Discard = func(who *identity) {
		if who.definition != nil {
			s.Definitions.Release(who.definition)
		}
	}
	a.fit()
	for slot := 1; slot < len(s.Bodies); slot++ {
		a.copyBody(0, &s.Bodies[slot])
	}
	return a
}

func (a *archive) fit() {
	slots := len(a.store.Bodies)
	a.motions.Grow(slots)
	a.identities.Grow(slots)
	a.cold.Grow(slots)
	a.rotations.Grow(len(a.store.Poses))
	a.joints.Grow(len(a.store.JointStates))
	a.contacts.Grow(slots)
}

func (a *archive) renumber(to []body.Slot) {
	a.fit()
	undo.Renumber(&a.motions, to)
	undo.Renumber(&a.identities, to)
	undo.Renumber(&a.cold, to)
	if a.store.Poses != nil {
		undo.Renumber(&a.rotations, to)
	}
	if a.store.JointStates != nil {
		undo.Renumber(&a.joints, to)
	}
	undo.Renumber(&a.contacts.Array, to)
}

// update copies the bodies that have done more than repeat their deltas since the last update, and returns their slots.
func (a *archive) update(now undo.Epoch) []body.Slot {
	a.fit()
	a.tick = a.store.Moves
	return a.store.DrainDirty(body.DirtyForHistory, func(b *body.Body) { a.copyBody(now, b) })
}

// diff is an update that only a rewind may follow. It spares copying a motion that is about to be undone.
func (a *archive) diff(now undo.Epoch) []body.Slot {
	a.fit()
	a.tick = a.store.Moves
	return a.store.DrainDirty(body.DirtyForHistory, func(b *body.Body) {
		if old := &a.identities.Values[b.Slot]; old.describes(b) && old.key == b.Key {
			a.uncopied = append(a.uncopied, int32(b.Slot))
		} else {
			a.copyBody(now, b)
		}
	})
}

func (a *archive) copyBody(now undo.Epoch, b *body.Body) {
	s, i := a.store, int32(b.Slot)
	cold, m, delta := &s.Cold[i].ColdState, &a.motions.Values[i], s.Last[i].Delta
	hasCold, hasContacts := b.MayHaveColdState() && cold.AnyBitSet(), b.Is(body.OwnsContacts)
	repeats := b.Is(body.InAwakeSet) && b.Movable() && !delta.IsZero()
	if old := &a.identities.Values[i]; b.ID == 0 && old.id != 0 {
		*a.identities.Edit(now, i) = identity{}
	} else if b.ID != 0 && (!old.describes(b) || old.key != b.Key) {
		*a.identities.Edit(now, i) = identity{b.ID, b.Key, b.Retain()}
	}
	if (hasCold || m.hasCold) && !undo.Same(cold, &a.cold.Values[i]) {
		*a.cold.Edit(now, i) = *cold
	}
	if s.Poses != nil && !undo.Same(&s.Poses[i].Rotation, &a.rotations.Values[i]) {
		*a.rotations.Edit(now, i) = s.Poses[i].Rotation
	}
	if s.JointStates != nil && !undo.Same(&s.JointStates[i], &a.joints.Values[i]) {
		*a.joints.Edit(now, i) = s.JointStates[i]
	}
	if hasContacts || m.hasContacts {
		a.contacts.Set(now, i, s.Contacts(b))
	}
	if pos := m.pos(a.tick); undo.Apart(&pos, &b.Pos)|undo.Apart(&m.vel, &b.Vel)|undo.Apart(&m.delta, &delta) != 0 ||
		m.flags != b.Flags || m.restTicks != b.RestTicks || m.repeats != repeats || m.hasCold != hasCold || m.hasContacts != hasContacts {
		m = a.motions.Edit(now, i)
		m.start, m.vel, m.delta, m.since = b.Pos, b.Vel, delta, a.tick
		m.flags, m.restTicks, m.repeats, m.hasCold, m.hasContacts = b.Flags, b.RestTicks, repeats, hasCold, hasContacts
	}
}

// rewind returns the archive, which must be up to date, and the store to an
// epoch. It returns the slots that it wrote. The caller sets the keys of the bodies that are back.
func (a *archive) rewind(to undo.Epoch, saved *counters) []int32 {
	s, ticks := a.store, a.tick-saved.moves
	a.rewound.Clear()
	a.identities.Rewind(to, &a.rewound)
	redefined := len(a.rewound.List)
	a.rewound.AddAll(a.uncopied)
	a.motions.Rewind(to, &a.rewound)
	a.cold.Rewind(to, &a.rewound)
	a.rotations.Rewind(to, &a.rewound)
	a.joints.Rewind(to, &a.rewound)
	a.contacts.Rewind(to, &a.rewound)
	a.tick, a.uncopied, a.written = saved.moves, a.uncopied[:0], append(a.written[:0], a.rewound.List...)
	a.moveBack(float64(ticks))

	s.BeginRestore(&a.rewound)
	for _, i := range a.rewound.List[:redefined] {
		if id := s.Bodies[i].ID; id != 0 && id != a.identities.Values[i].id {
			s.Erase(body.Slot(i))
		}
	}
	s.AwakeSet()
	for _, i := range a.rewound.List {
		if who := &a.identities.Values[i]; who.id != 0 {
			a.restore(&s.Bodies[i], who)
		}
	}
	s.EndRestore(saved.Tick, saved.LastID)
	s.Moves = saved.moves
	s.SetClock(saved.Clock)
	return a.written
}

// moveBack restores the bodies that have done nothing but repeat their deltas for some ticks.
func (a *archive) moveBack(ticks float64) {
	s := a.store
	a.constantVel = a.constantVel[:0]
	for _, slot := range s.AwakeSet() {
		b := &s.Bodies[slot]
		switch {
		case a.rewound.Has(int32(slot)):
			continue
		case b.Is(body.ConstantVel):
			// It goes one tick too far, since the step forward gives it its swept box.
			b.Pos, a.constantVel = b.Pos.Sub(exact.RoundVec(b.Vel.Scale(s.DT)).Scale(ticks+1)), append(a.constantVel, slot)
		case a.motions.Values[slot].repeats:
			b.Pos = a.motions.Values[slot].pos(a.tick)
		default:
			continue
		}
		s.Dirty.MarkMoved(b)
		a.written = append(a.written, int32(slot))
	}
	s.Coast(nil, a.constantVel)
}

func (a *archive) restore(b *body.Body, who *identity) {
	s, saved := a.store, &a.motions.Values[b.Slot]
	pos := saved.pos(a.tick)
	if s.JointStates != nil {
		s.JointStates[b.Slot] = a.joints.Values[b.Slot]
	}
	onlyMoved := s.Uses(body.MotionOnlyRestores) && who.describes(b) && !b.Has(body.HasAngle) && b.Movable() && (b.Flags|saved.flags)&(body.Asleep|body.Removed) == 0 &&
		exact.Within(pos, exact.MaxPos) && exact.Within(saved.vel, exact.MaxSpeed)
	if onlyMoved && !saved.hasCold && !saved.hasContacts && !b.MayHaveColdState() && !b.Is(body.OwnsContacts) {
		b.Pos, b.Vel, s.Last[b.Slot].Delta, b.Flags, b.RestTicks = pos, saved.vel, saved.delta, saved.flags, saved.restTicks
		b.Marks &^= body.ConstantVel
		s.Dirty.MarkMoved(b) // it is just as its copy is
		return
	}
	if b.ID == 0 || saved.flags&body.Removed != 0 {
		s.Revive(b, who.id, who.key)
	}
	motion := saved.at(a.tick)
	s.Put(b, who.definition.Retain(), &motion, &a.cold.Values[b.Slot], valueAt(a.rotations.Values, int(b.Slot)), a.contacts.Values[b.Slot])
	if !onlyMoved {
		s.Reclassify(b.Slot)
	}
}

// valueAt reads an array that may not have been made yet.
func valueAt[T any](values []T, slot int) (value T) {
	if slot < len(values) {
		value = values[slot]
	}
	return value
}

// forget gives up the way back to anything before an epoch.
func (a *archive) forget(oldest undo.Epoch) {
	a.motions.Forget(oldest)
	a.identities.Forget(oldest)
	a.cold.Forget(oldest)
	a.rotations.Forget(oldest)
	a.joints.Forget(oldest)
	a.contacts.Forget(oldest)
}

// bytes returns the size of the remembered past.
func (a *archive) bytes() int {
	return a.motions.Bytes() + a.identities.Bytes() + a.cold.Bytes() + a.rotations.Bytes() + a.joints.Bytes() + a.contacts.Bytes()
}

// each visits the bodies as they were at an epoch, which ended on a given tick. The record lasts for the call.
func (a *archive) each(epoch undo.Epoch, tick uint64, visit func(*body.Record)) {
	motions, cold, contacts := a.motions.At(epoch), a.cold.At(epoch), a.contacts.At(epoch)
	rotations, joints := a.rotations.At(epoch), a.joints.At(epoch)
	var r body.Record
	for slot, who := range a.identities.At(epoch) {
		if who.id != 0 {
			r.ID, r.Collider, r.Options = who.id, who.definition.Collider, *who.definition.Options()
			r.Motion, r.ColdState, r.Rotation, r.Contacts = motions[slot].at(tick), cold[slot], valueAt(rotations, slot), contacts[slot]
			r.JointState = valueAt(joints, slot)
			visit(&r)
		}
	}
}
