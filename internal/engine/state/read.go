package state

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Reader brings the bodies up to date with what the game has written. Donburi
// tracks no changes, so values are compared. Its own fields are scratch.
type Reader struct {
	w     *World
	pool  *parallel.Pool
	input body.Input
	slots []body.Slot

	// The rows in hand.
	table    *Table
	from, to int
	chunks   []readChunk
}

type readChunk struct {
	withoutID, changed, newVel []int32 // rows: with no id, with any change, and with a new velocity alone
	screen                     screen
	_                          parallel.Padding
}

// NewReader returns the stage.
func NewReader(w *World, pool *parallel.Pool) *Reader {
	return &Reader{w: w, pool: pool, chunks: make([]readChunk, pool.Chunks(math.MaxInt))}
}

// ReadKnown reads the entities that have ids, and notes those that need one.
func (r *Reader) ReadKnown() {
	w := r.w
	w.fresh = w.fresh[:0]
	if w.ManualChanges {
		r.readAwakeAndMarked()
	} else {
		r.readAll()
	}
	w.Created, w.changed = w.Created[:0], w.changed[:0]
}

// ReadNew gives ids to the entities that ReadKnown noted, in the order of creation, and reads them.
func (r *Reader) ReadNew() {
	r.w.identifyFresh()
	for _, entity := range r.w.fresh {
		r.readEntity(entity)
	}
}

func (r *Reader) readAll() {
	w, seen := r.w, 0
	for _, t := range w.Tables() {
		if t.watched {
			seen += r.readRows(t, 0, w.Rows(t))
		}
	}
	if seen == w.WithID {
		return
	}
	// Some entity has lost the last component that made it worth reading.
	for slot := range w.Store.Bodies {
		if b := &w.Store.Bodies[slot]; b.ID != 0 && b.Flags&body.Removed == 0 {
			if t, _ := w.Locate(donburi.Entity(b.Key)); !t.watched {
				t.watched = true
				r.readRows(t, 0, w.Rows(t))
			}
		}
	}
}

// readAwakeAndMarked goes through copies of the store's lists, since reading changes them.
func (r *Reader) readAwakeAndMarked() {
	w := r.w
	r.slots = append(r.slots[:0], w.Store.AwakeSet()...)
	for _, slot := range r.slots {
		if b := &w.Store.Bodies[slot]; b.Flags&(body.Asleep|body.Removed) == 0 {
			r.readEntity(donburi.Entity(b.Key))
		}
	}
	// Nothing says that a joint or a quarantined body is asleep, and they are few.
	r.slots = append(append(r.slots[:0], w.Store.Faults...), w.Store.Joints...)
	for _, slot := range r.slots {
		r.readEntity(donburi.Entity(w.Store.Bodies[slot].Key))
	}
	for _, entity := range w.changed {
		if w.Entities.Valid(entity) {
			r.readEntity(entity)
		}
	}
	w.addCreatedToFresh()
}

func (r *Reader) readEntity(entity donburi.Entity) {
	t, row := r.w.Locate(entity)
	r.readRows(t, row, row+1)
}

// readRows returns how many of the rows have an id.
func (r *Reader) readRows(t *Table, from, to int) (withID int) {
	if from == to {
		return 0
	}
	w, entities, chunks := r.w, r.w.View.Entities(t.Index), r.pool.Chunks(to-from)
	r.table, r.from, r.to, withID = t, from, to, to-from
	r.pool.Run(chunks, r)
	for i := range chunks {
		found := &r.chunks[i]
		withID -= len(found.withoutID)
		for i := 0; t.NeedsID && i < len(found.withoutID); i++ {
			w.fresh = append(w.fresh, entities[found.withoutID[i]])
		}
		for _, row := range found.changed {
			slot := w.Slots[entities[row].Id()]
			t.readInput(int(row), &r.input)
			w.Editor.Set(slot, &r.input)
			t.fillOutputs(int(row), w.Store, &w.Store.Bodies[slot])
		}
		for _, row := range found.newVel {
			w.Editor.SetVel(w.Slots[entities[row].Id()], *t.vel.Rows()[row])
		}
	}
	return withID
}

// Do compares a chunk of the rows in hand with their bodies.
func (r *Reader) Do(chunk, of int) {
	t, found, store := r.table, &r.chunks[chunk], r.w.Store
	found.withoutID, found.changed, found.newVel = found.withoutID[:0], found.changed[:0], found.newVel[:0]
	from, to := parallel.Split(r.to-r.from, chunk, of)
	from, to = r.from+from, r.from+to
	c := r.w.columnsOf(t, to)
	if !t.pos.Exists() || !t.collider.Exists() || t.frozen.Exists() || !store.Uses(body.CommonColumns) {
		for row := from; row < to; row++ {
			found.compare(t, &c, row, store)
		}
		return
	}
	evicted := len(store.Stepped()) >= fewBodies // a tick of that many leaves no component in the cache
	for ; from < to; from += batchSize {
		if evicted && from+batchSize < to {
			t.prefetchBatch(&c, from+batchSize)
		}
		suspect := found.screen.run(t, &c, from, min(from+batchSize, to), store)
		for i, is := range suspect {
			if is {
				found.compare(t, &c, from+i, store)
			}
		}
	}
}

// compare lists a row if it differs from its body.
func (found *readChunk) compare(t *Table, c *columns, row int, store *body.Store) {
	b := c.body(row)
	switch o := b.Options(); {
	case b.ID == 0:
		found.withoutID = append(found.withoutID, int32(row))
	case o.Components != t.Components,
		row < len(c.pos) && *c.pos[row] != b.Pos && body.OnGrid(*c.pos[row]) != b.Pos,
		row < len(c.collider) && *(*shape.Collider)(c.collider[row]) != b.Collider,
		t.optionsDiffer(row, o), t.rotationDiffers(row, store, b):
		found.changed = append(found.changed, int32(row))
	default:
		t.fillOutputs(row, store, b) // which may have just been added
		if row < len(c.vel) && *c.vel[row] != store.ShownVel(b) {
			found.newVel = append(found.newVel, int32(row))
		}
	}
}

func (t *Table) optionsDiffer(row int, o *body.Options) bool {
	for i := range t.options {
		if t.options[i].Differs(row, o) {
			return true
		}
	}
	return false
}

func (t *Table) rotationDiffers(row int, bodies *body.Store, b *body.Body) bool {
	return t.angle.Exists() && *t.angle.Rows()[row] != bodies.Poses[b.Slot].Angle || t.spin.Exists() && *t.spin.Rows()[row] != bodies.ShownSpin(b)
}

func (t *Table) readInput(row int, in *body.Input) {
	*in = body.Input{Options: body.DefaultOptions()}
	in.Components = t.Components
	if t.pos.Exists() {
		in.Pos = *t.pos.Rows()[row]
	}
	if t.vel.Exists() {
		in.Vel = *t.vel.Rows()[row]
	}
	if t.angle.Exists() {
		in.Angle = *t.angle.Rows()[row]
	}
	if t.spin.Exists() {
		in.Spin = *t.spin.Rows()[row]
	}
	if t.collider.Exists() {
		in.Collider = shape.Collider(*t.collider.Rows()[row])
	}
	for i := range t.options {
		t.options[i].Read(row, &in.Options)
	}
}
