package state

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/storage/store"
)

// Writer copies a tick's results to the components.
type Writer struct {
	w     *World
	pool  *parallel.Pool
	table *Table // scratch: the one in hand
}

// NewWriter returns the stage.
func NewWriter(w *World, pool *parallel.Pool) *Writer { return &Writer{w: w, pool: pool} }

// WriteMoved writes the bodies that the tick may have moved, of which some number were awake.
func (wr *Writer) WriteMoved(awake int) {
	w := wr.w
	// Walking whole tables costs a quarter as much for each body as looking bodies up.
	if 4*awake <= w.WithID {
		for _, slot := range w.Store.Stepped() {
			if b := &w.Store.Bodies[slot]; b.Movable() {
				wr.WriteBody(b)
			}
		}
		return
	}
	for _, t := range w.Tables() {
		if t.pos.Exists() && t.Components&(body.HasVel|body.HasSpin|body.HasMount) != 0 && w.Rows(t) > 0 {
			wr.table = t
			wr.pool.Run(wr.pool.Chunks(w.Rows(t)), wr)
		}
	}
}

// Do writes a chunk of the table in hand.
func (wr *Writer) Do(chunk, of int) {
	w, t := wr.w, wr.table
	from, to := parallel.Split(w.Rows(t), chunk, of)
	c := w.columnsOf(t, to)
	if c.vel != nil && !t.angle.Exists() && !t.frozen.Exists() && !t.prevPos.Exists() && !t.aabb.Exists() && w.Store.Uses(body.CommonColumns) {
		c.writeMotion(from, w.Store)
		return
	}
	for row := from; row < to; row++ {
		if b := c.body(row); w.Store.MayHaveMoved(b) {
			t.write(row, w.Store, b)
		}
	}
}

// writeMotion is for the commonest table, which has a velocity and no output that a tick changes.
//
//go:noinline
func (c *columns) writeMotion(from int, bodyStore *body.Store) {
	entities, slots, bodies := c.entities[from:], c.slots, c.bodies
	pos, vel := c.pos[from:][:len(entities)], c.vel[from:][:len(entities)]
	for i, entity := range entities {
		if b := &bodies[slots[entity.Id()]]; bodyStore.MayHaveMoved(b) {
			*pos[i] = b.Pos
			*vel[i] = b.Vel
		}
	}
}

// WriteBody writes one body.
func (wr *Writer) WriteBody(b *body.Body) {
	t, row := wr.w.Locate(donburi.Entity(b.Key))
	if t.pos.Exists() { // under ManualChanges, a sleeper's components can go unnoticed
		t.write(row, wr.w.Store, b)
	}
}

// WriteBroken sets the joint on a body's entity as broken.
func (wr *Writer) WriteBroken(b *body.Body) {
	if t, row := wr.w.Locate(donburi.Entity(b.Key)); t.joint.Exists() {
		t.joint.Rows()[row].Broken = true
	}
}

func (t *Table) write(row int, bodies *body.Store, b *body.Body) {
	*t.pos.Rows()[row] = b.Pos
	if t.vel.Exists() {
		*t.vel.Rows()[row] = bodies.ShownVel(b)
	}
	if t.angle.Exists() && b.Options().Components&body.HasAngle != 0 {
		*t.angle.Rows()[row] = bodies.Poses[b.Slot].Angle
	}
	if t.spin.Exists() && b.Has(body.HasSpin) {
		*t.spin.Rows()[row] = bodies.ShownSpin(b)
	}
	t.fillOutputs(row, bodies, b)
}

func (t *Table) fillOutputs(row int, bodies *body.Store, b *body.Body) {
	if t.rollback.Exists() {
		*t.rollback.Rows()[row] = components.ID(b.ID)
	}
	if b.Kind == body.Inactive {
		return
	}
	if t.prevPos.Exists() {
		*t.prevPos.Rows()[row] = prevPosOf(bodies, b)
	}
	if t.aabb.Exists() {
		*t.aabb.Rows()[row] = bodies.Bounds(b)
	}
}

func prevPosOf(bodies *body.Store, b *body.Body) geom.Vec2 {
	if bodies.Clock.Stopped {
		return b.Pos
	}
	return b.Pos.Sub(bodies.Last[b.Slot].Delta)
}

// MoveShapeless moves the entities that have a velocity and no place in the simulation.
func (wr *Writer) MoveShapeless() {
	w := wr.w
	for _, t := range w.Tables() {
		if !t.movesItself || w.Rows(t) == 0 {
			continue
		}
		vel, prevPos, aabb := store.ColumnOf(w.View, t.Index, components.Vel).Rows(), t.prevPos.Rows(), t.aabb.Rows()
		for row, pos := range store.ColumnOf(w.View, t.Index, components.Pos).Rows() {
			if prevPos != nil {
				*prevPos[row] = *pos
			}
			if exact.Within(*vel[row], exact.MaxSpeed) && !w.Stopped(t, row) {
				*pos = pos.Add(exact.RoundVec(vel[row].Scale(w.Store.DT)))
			}
			if aabb != nil {
				*aabb[row] = geom.Rect{Min: *pos, Max: *pos}
			}
		}
	}
}

// TurnShapeless turns the entities that have a spin and no place in the simulation.
func (wr *Writer) TurnShapeless() {
	w := wr.w
	for _, t := range w.Tables() {
		if !t.TurnsItself {
			continue
		}
		spin := store.ColumnOf(w.View, t.Index, components.Spin).Rows()
		for row, angle := range store.ColumnOf(w.View, t.Index, components.Angle).Rows() {
			if exact.Between(*spin[row], -exact.MaxSpin, exact.MaxSpin) && !w.Stopped(t, row) {
				*angle += float64(*spin[row] * w.Store.DT)
			}
		}
	}
}
