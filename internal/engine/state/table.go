package state

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/option"
	"github.com/ballast/ballast/internal/storage/store"
)

// Table is what the engine knows of the entities that have one set of components.
type Table struct {
	Index      int
	Components body.Mask
	NeedsID    bool

	watched     bool             // it is read: it needs ids, or an entity that has one has moved into it
	movesItself bool             // its entities have a velocity, and no place in the simulation
	TurnsItself bool             // likewise, an angle and a spin
	spare       []donburi.Entity // scratch: see store.View.Reorder

	// Zero unless its entities have a place in the simulation.
	pos, vel    store.Column[geom.Vec2]
	angle, spin store.Column[float64]
	collider    store.Column[components.ColliderData]
	options     []option.Column

	frozen   store.Column[bool]
	prevPos  store.Column[geom.Vec2]
	aabb     store.Column[geom.Rect]
	rollback store.Column[components.ID]
	joint    store.Column[components.JointData]
}

func (w *World) newTable(index int) *Table {
	view := w.View
	t := &Table{
		Index:    index,
		frozen:   store.ColumnOf(view, index, components.Frozen),
		prevPos:  store.ColumnOf(view, index, components.PrevPos),
		aabb:     store.ColumnOf(view, index, components.Aabb),
		rollback: store.ColumnOf(view, index, components.Rollback),
		joint:    store.ColumnOf(view, index, components.Joint),
	}
	add := func(component donburi.IComponentType, bit body.Mask) {
		if view.Has(index, component) {
			t.Components |= bit
		}
	}
	add(components.Pos, body.HasPos)
	add(components.Vel, body.HasVel)
	add(components.Angle, body.HasAngle)
	add(components.Spin, body.HasSpin)
	add(components.Collider, body.HasCollider)
	add(components.Kinematic, body.HasKinematic)
	add(components.Disabled, body.HasDisabled)
	add(components.Unpushable, body.HasUnpushable)
	for _, o := range w.Options {
		add(o.Component, o.Bit)
	}
	if t.Components&body.Placed != 0 {
		t.pos, t.vel = store.ColumnOf(view, index, components.Pos), store.ColumnOf(view, index, components.Vel)
		t.angle, t.spin = store.ColumnOf(view, index, components.Angle), store.ColumnOf(view, index, components.Spin)
		t.collider = store.ColumnOf(view, index, components.Collider)
	} else {
		t.movesItself = t.Components&(body.HasPos|body.HasVel|body.HasDisabled) == body.HasPos|body.HasVel
		t.TurnsItself = t.Components&(body.HasAngle|body.HasSpin|body.HasDisabled) == body.HasAngle|body.HasSpin
		t.Components &= body.HasDisabled | body.OfJoint // nothing else means anything without a place
	}
	for _, o := range w.Options {
		if t.Components&o.Bit != 0 {
			t.options = append(t.options, o.Bind(view, index))
		}
	}
	t.NeedsID = t.Components&(body.Placed|body.HasJoint) != 0 || t.rollback.Exists()
	t.watched = t.NeedsID
	return t
}

// Stopped reports whether the last tick, or the one in hand, simulates no time for the entity in a row.
func (w *World) Stopped(t *Table, row int) bool {
	return w.Store.Clock.Stopped || t.frozen.Exists() && *t.frozen.Rows()[row]
}

// Tables returns a table for each of Donburi's.
func (w *World) Tables() []*Table {
	for index := len(w.tables); index < w.View.Tables(); index++ {
		w.tables = append(w.tables, w.newTable(index))
	}
	return w.tables
}

// Locate returns a valid entity's table and row.
func (w *World) Locate(entity donburi.Entity) (*Table, int) {
	index, row := w.View.Locate(entity)
	if index >= len(w.tables) {
		w.Tables()
	}
	return w.tables[index], row
}

// Rows returns how many entities a table has.
func (w *World) Rows(t *Table) int { return len(w.View.Entities(t.Index)) }

// columns is a table's commonest components, and the way to its bodies, for the length of one loop.
type columns struct {
	entities []donburi.Entity
	pos, vel []*geom.Vec2
	collider []*components.ColliderData
	slots    []body.Slot
	bodies   []body.Body
}

func (w *World) columnsOf(t *Table, rows int) columns {
	return columns{w.View.Entities(t.Index)[:rows], t.pos.Rows(), t.vel.Rows(), t.collider.Rows(), w.Slots, w.Store.Bodies}
}

func (c *columns) body(row int) *body.Body { return &c.bodies[c.slots[c.entities[row].Id()]] }
