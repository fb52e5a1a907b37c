package state

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/shape"
	"github.com/ballast/ballast/internal/sim"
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

// readRows returns how many of the rows have an id. This loop is most of the
// cost of a sleeping world, so the usual components are compared in line.
func (w *World) readRows(t *table, from, to int) (seen int) {
	entities, bodies := w.view.Entities(t.index), w.Sim.Bodies
	pos, vel, collider, material := t.pos.Rows(), t.vel.Rows(), t.collider.Rows(), t.material.Rows()
	outputs := t.prevPos.Exists() || t.aabb.Exists() || t.rollback.Exists()
	for row := from; row < to; row++ {
		slot := w.slots[entities[row].Id()]
		if slot == 0 {
			if t.numbered {
				w.fresh = append(w.fresh, entities[row])
			}
			continue
		}
		seen++
		b := &bodies[slot]
		switch o := b.Options(); {
		case o.Traits != t.traits,
			pos != nil && *pos[row] != b.Pos && sim.OnGrid(*pos[row]) != b.Pos,
			collider != nil && shape.Collider(*collider[row]) != b.Collider,
			material != nil && shape.Material(*material[row]) != o.Material,
			t.options != nil && t.optionsDiffer(row, o):
			t.readDef(row, &w.def)
			w.Sim.Set(slot, &w.def)
		case vel != nil && *vel[row] != b.Vel:
			w.Sim.SetVel(slot, *vel[row])
		}
		if outputs {
			t.fillOutputs(row, b)
		}
	}
	return seen
}

func (t *table) optionsDiffer(row int, from *sim.Options) bool {
	for i := range t.options {
		if t.options[i].differs(row, from) {
			return true
		}
	}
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
