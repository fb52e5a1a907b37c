package state

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Read brings the simulation up to date with what the game has written.
// Donburi tracks no changes, so values are compared.
func (w *World) Read() {
	w.fresh = w.fresh[:0]
	if w.ManualChanges {
		w.readNamed()
	} else {
		w.readAll()
	}
	w.created, w.named = w.created[:0], w.named[:0]
	w.numberFresh()
	for _, entity := range w.fresh {
		w.readEntity(entity)
	}
	for _, slot := range w.Sim.Commit() {
		w.writeBody(&w.Sim.Bodies[slot])
	}
}

func (w *World) readAll() {
	seen := 0
	for _, t := range w.allTables() {
		if t.watched {
			seen += w.readRows(t, 0, len(w.view.Entities(t.index)))
		}
	}
	if seen == w.numbered {
		return
	}
	// Some entity has lost the last component that made it worth reading.
	for slot := range w.Sim.Bodies {
		if b := &w.Sim.Bodies[slot]; b.ID != 0 && b.Flags&sim.Gone == 0 {
			if t, _ := w.locate(donburi.Entity(b.Key)); !t.watched {
				t.watched = true
				w.readRows(t, 0, len(w.view.Entities(t.index)))
			}
		}
	}
}

func (w *World) readNamed() {
	w.roster = append(w.roster[:0], w.Sim.Roster()...)
	for _, slot := range w.roster {
		if b := &w.Sim.Bodies[slot]; b.Flags&(sim.Asleep|sim.Gone) == 0 {
			w.readEntity(donburi.Entity(b.Key))
		}
	}
	// Nothing says that a joint or a set-aside body is asleep, and they are few.
	w.roster = append(append(w.roster[:0], w.Sim.Faults()...), w.Sim.Joints()...)
	for _, slot := range w.roster {
		w.readEntity(donburi.Entity(w.Sim.Bodies[slot].Key))
	}
	for _, entity := range w.named {
		if w.Entities.Valid(entity) {
			w.readEntity(entity)
		}
	}
	w.gatherFresh(w.created)
}

func (w *World) readEntity(entity donburi.Entity) {
	t, row := w.locate(entity)
	w.readRows(t, row, row+1)
}

// rowJob is a stretch of a table that workers share.
type rowJob struct {
	table    *table
	from, to int
	shares   []rowShare
}

type rowShare struct {
	unnumbered, changed, steered []int32 // rows: with no id, with any change, and with a new velocity alone
	_                            parallel.Padding
}

func (w *World) shareRows(t *table, from, to int, job parallel.Job) []rowShare {
	shares := w.Sim.Crew.Chunks(to - from)
	w.rows = rowJob{t, from, to, slices.Grow(w.rows.shares[:0], shares)[:shares]}
	w.Sim.Crew.Run(shares, job)
	return w.rows.shares
}

func (j *rowJob) split(share, of int) (from, to int) {
	from, to = parallel.Split(j.to-j.from, share, of)
	return j.from + from, j.from + to
}

// readRows returns how many of the rows have an id.
func (w *World) readRows(t *table, from, to int) (seen int) {
	if from == to {
		return 0
	}
	entities, shares := w.view.Entities(t.index), w.shareRows(t, from, to, (*compareRows)(w))
	seen = to - from
	for i := range shares {
		if seen -= len(shares[i].unnumbered); t.numbered {
			for _, row := range shares[i].unnumbered {
				w.fresh = append(w.fresh, entities[row])
			}
		}
		for _, row := range shares[i].changed {
			slot := w.slots[entities[row].Id()]
			t.readDef(int(row), &w.def)
			w.Sim.Set(slot, &w.def)
			t.fillOutputs(int(row), w.Sim, &w.Sim.Bodies[slot])
		}
		for _, row := range shares[i].steered {
			w.Sim.SetVel(w.slots[entities[row].Id()], *t.vel.Rows()[row])
		}
	}
	return seen
}

type compareRows World

func (w *compareRows) Do(share, of int) {
	t, found := w.rows.table, &w.rows.shares[share]
	found.unnumbered, found.changed, found.steered = found.unnumbered[:0], found.changed[:0], found.steered[:0]
	from, to := w.rows.split(share, of)
	c := (*World)(w).columnsOf(t, to)
	rarer := t.options != nil || t.prevPos.Exists() || t.aabb.Exists() || t.rollback.Exists()
	for row := from; row < to; row++ {
		if !rarer {
			if row = c.skipUnchanged(row, t.traits); row == to {
				return
			}
		}
		b := c.body(row)
		switch o := b.Options(); {
		case b.ID == 0:
			found.unnumbered = append(found.unnumbered, int32(row))
		case o.Traits != t.traits,
			row < len(c.pos) && *c.pos[row] != b.Pos && sim.OnGrid(*c.pos[row]) != b.Pos,
			row < len(c.collider) && *(*shape.Collider)(c.collider[row]) != b.Collider,
			row < len(c.material) && *(*shape.Material)(c.material[row]) != o.Material,
			rarer && t.rarerDiffer(row, w.Sim, b):
			found.changed = append(found.changed, int32(row))
		case row < len(c.vel) && *c.vel[row] != b.Vel:
			found.steered = append(found.steered, int32(row))
		}
	}
}

// columns is a table's usual components, and the way to its bodies, for the length of one loop.
type columns struct {
	entities []donburi.Entity
	pos, vel []*geom.Vec2
	collider []*components.ColliderData
	material []*components.MaterialData
	slots    []sim.Slot
	bodies   []sim.Body
}

func (w *World) columnsOf(t *table, rows int) columns {
	return columns{w.view.Entities(t.index)[:rows], t.pos.Rows(), t.vel.Rows(), t.collider.Rows(), t.material.Rows(), w.slots, w.Sim.Bodies}
}

func (c *columns) body(row int) *sim.Body { return &c.bodies[c.slots[c.entities[row].Id()]] }

// skipUnchanged returns the first row, from one on, that may differ from its body. It
// is most of the cost of a sleeping world, so it compares bits and makes no call.
//
//go:noinline
func (c *columns) skipUnchanged(row int, traits sim.Traits) int {
	entities := c.entities
	if len(c.pos) < len(entities) || len(c.collider) < len(entities) {
		return row
	}
	pos, collider := c.pos[:len(entities)], c.collider[:len(entities)]
	for at := uint(row); at < uint(len(entities)); at++ {
		b := &c.bodies[c.slots[entities[at].Id()]]
		o := b.Options()
		apart := uint64(o.Traits^traits) | undo.Apart(pos[at], &b.Pos) | undo.Apart((*shape.Collider)(collider[at]), &b.Collider)
		if at < uint(len(c.vel)) {
			apart |= undo.Apart(c.vel[at], &b.Vel)
		}
		if at < uint(len(c.material)) {
			apart |= undo.Apart((*shape.Material)(c.material[at]), &o.Material)
		}
		if apart != 0 {
			return int(at)
		}
	}
	return len(entities)
}

// rarerDiffer also fills in the outputs, which may have just been added.
func (t *table) rarerDiffer(row int, world *sim.World, b *sim.Body) bool {
	for i := range t.options {
		if t.options[i].differs(row, b.Options()) {
			return true
		}
	}
	t.fillOutputs(row, world, b)
	return false
}

func (t *table) readDef(row int, def *sim.Def) {
	*def = sim.Def{Options: sim.DefaultOptions()}
	def.Traits = t.traits
	if t.pos.Exists() {
		def.Pos = *t.pos.Rows()[row]
	}
	if t.vel.Exists() {
		def.Vel = *t.vel.Rows()[row]
	}
	if t.collider.Exists() {
		def.Collider = shape.Collider(*t.collider.Rows()[row])
	}
	if t.material.Exists() {
		def.Material = shape.Material(*t.material.Rows()[row])
	}
	for i := range t.options {
		t.options[i].read(row, &def.Options)
	}
}
