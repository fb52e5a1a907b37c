package state

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/storage/store"
)

// Write copies the tick's results to the components, and ends the tick.
func (w *World) Write() {
	// Walking whole tables costs a quarter as much for each body as looking bodies up.
	walk := 4*w.Sim.Counts().Awake > w.numbered
	if !walk {
		w.Sim.Moved(w.writeBody)
	}
	for _, t := range w.allTables() {
		if len(w.view.Entities(t.index)) == 0 {
			continue
		}
		if t.drifts {
			w.drift(t)
		} else if walk && t.pos.Exists() && t.traits&(sim.HasVel|sim.HasMount) != 0 {
			w.shareRows(t, 0, len(w.view.Entities(t.index)), (*writeRows)(w))
		}
	}
	for i := range w.Sim.Events {
		if event := &w.Sim.Events[i]; event.Kind == sim.JointBroke {
			if t, row := w.locate(donburi.Entity(event.Joint.Key)); t.joint.Exists() {
				t.joint.Rows()[row].Broken = true
			}
		}
	}
	w.Sim.End()
	w.defragmentIfDue()
}

type writeRows World

func (w *writeRows) Do(share, of int) {
	t := w.rows.table
	from, to := w.rows.split(share, of)
	c := (*World)(w).columnsOf(t, to)
	if c.vel != nil && !t.prevPos.Exists() && !t.aabb.Exists() {
		c.writeMotion(from, w.Sim)
		return
	}
	for row := from; row < to; row++ {
		if b := c.body(row); w.Sim.MayHaveMoved(b) {
			t.write(row, w.Sim, b)
		}
	}
}

// writeMotion is for the usual table, which has a velocity and no output that a tick changes.
//
//go:noinline
func (c *columns) writeMotion(from int, world *sim.World) {
	entities, slots, bodies := c.entities[from:], c.slots, c.bodies
	pos, vel := c.pos[from:][:len(entities)], c.vel[from:][:len(entities)]
	for i, entity := range entities {
		if b := &bodies[slots[entity.Id()]]; world.MayHaveMoved(b) {
			*pos[i] = b.Pos
			*vel[i] = b.Vel
		}
	}
}

func (w *World) writeBody(b *sim.Body) {
	t, row := w.locate(donburi.Entity(b.Key))
	if t.pos.Exists() { // under ManualChanges, a sleeper's components can go unnoticed
		t.write(row, w.Sim, b)
	}
}

func (t *table) write(row int, world *sim.World, b *sim.Body) {
	if *t.pos.Rows()[row] = b.Pos; t.vel.Exists() {
		*t.vel.Rows()[row] = b.Vel
	}
	t.fillOutputs(row, world, b)
}

func (t *table) fillOutputs(row int, world *sim.World, b *sim.Body) {
	if t.rollback.Exists() {
		*t.rollback.Rows()[row] = components.ID(b.ID)
	}
	if b.Kind == sim.Inert {
		return
	}
	if t.prevPos.Exists() {
		*t.prevPos.Rows()[row] = b.Pos.Sub(world.LastMove(b))
	}
	if t.aabb.Exists() {
		*t.aabb.Rows()[row] = b.Bounds()
	}
}

// drift moves the entities that have a velocity and no place in the simulation.
func (w *World) drift(t *table) {
	dt := 1 / float64(w.Sim.Config.TickRate)
	vel, prevPos, aabb := store.ColumnOf(w.view, t.index, components.Vel).Rows(), t.prevPos.Rows(), t.aabb.Rows()
	for row, pos := range store.ColumnOf(w.view, t.index, components.Pos).Rows() {
		if prevPos != nil {
			*prevPos[row] = *pos
		}
		if exact.Within(*vel[row], exact.MaxSpeed) {
			*pos = pos.Add(exact.RoundVec(vel[row].Scale(dt)))
		}
		if aabb != nil {
			*aabb[row] = geom.Rect{Min: *pos, Max: *pos}
		}
	}
}
