package state

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/prefetch"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/storage/undo"
)

// batchSize is how many rows go through each loop together: few enough for their bodies to stay in the nearest cache.
const batchSize = 128

// screen finds the rows of a batch that may differ from their bodies. It is most of the cost of a sleeping
// world, so it goes a column at a time, in loops that compare bits and make no call. A component then costs about a nanosecond.
type screen struct {
	slots   [batchSize]body.Slot
	options [batchSize]*body.Options
	suspect [batchSize]bool
}

// run returns which of some rows are suspect, or nil for none, and fills the outputs of the others. The table must have Pos and Collider.
func (s *screen) run(t *Table, c *columns, from, to int, store *body.Store) (suspect []bool) {
	n := to - from
	s.gather(c, from, to, t.Components)
	s.compareMotion(c.pos[from:to], c.vel[min(from, len(c.vel)):], c.bodies)
	for i := range t.options {
		t.options[i].Screen(from, s.options[:n], s.suspect[:n])
	}
	if t.angle.Exists() || t.spin.Exists() {
		s.compareRotations(t, from, n, store.Poses)
	}
	// The game may have just added an output, or written over it.
	if t.rollback.Exists() {
		s.fillIDs(t.rollback.Rows()[from:to], store.Bodies)
	}
	if t.prevPos.Exists() {
		s.fillPrevPos(t.prevPos.Rows()[from:to], store)
	}
	if t.aabb.Exists() {
		s.fillBounds(t.aabb.Rows()[from:to], store)
	}
	if s.suspect == [batchSize]bool{} {
		return nil
	}
	return s.suspect[:n]
}

// prefetchBatch asks for the batch that begins at a row, which must not be the first. Its bodies mostly follow that of the row before.
func (t *Table) prefetchBatch(c *columns, row int) {
	prefetch.Pointees(prefetch.Window(c.pos, row, batchSize))
	prefetch.Pointees(prefetch.Window(c.collider, row, batchSize))
	prefetch.Range(prefetch.Window(c.bodies, int(c.body(row-1).Slot), batchSize))
	for i := range t.options {
		t.options[i].Prefetch(row, batchSize)
	}
}

// gather finds the rows' bodies, and compares what they are made of.
//
//go:noinline
func (s *screen) gather(c *columns, from, to int, mask body.Mask) {
	entities, slots, bodies := c.entities[from:to], c.slots, c.bodies
	collider := c.collider[from:][:len(entities)]
	for i, entity := range entities[:min(len(entities), batchSize)] {
		slot := slots[entity.Id()]
		d := bodies[slot].Definition
		o := d.Options()
		s.slots[i], s.options[i] = slot, o
		s.suspect[i] = uint64(o.Components^mask)|undo.Apart((*shape.Collider)(collider[i]), &d.Collider) != 0
	}
}

// compareMotion takes an empty vel for a table that has none.
//
//go:noinline
func (s *screen) compareMotion(pos, vel []*geom.Vec2, bodies []body.Body) {
	for i, slot := range s.slots[:len(pos)] {
		b := &bodies[slot]
		apart := undo.Apart(pos[i], &b.Pos)
		if i < len(vel) {
			apart |= undo.Apart(vel[i], &b.Vel)
		}
		if apart != 0 {
			s.suspect[i] = true
		}
	}
}

func (s *screen) compareRotations(t *Table, from, n int, poses []body.Pose) {
	angle, spin := t.angle.Rows(), t.spin.Rows()
	for i, slot := range s.slots[:n] {
		if row := from + i; !s.suspect[i] { // so it has been read, and has a pose
			s.suspect[i] = row < len(angle) && *angle[row] != poses[slot].Angle || row < len(spin) && *spin[row] != poses[slot].Spin
		}
	}
}

func (s *screen) fillIDs(ids []*components.ID, bodies []body.Body) {
	for i, slot := range s.slots[:len(ids)] {
		if !s.suspect[i] {
			*ids[i] = components.ID(bodies[slot].ID)
		}
	}
}

func (s *screen) fillPrevPos(prevPos []*geom.Vec2, store *body.Store) {
	for i, slot := range s.slots[:len(prevPos)] {
		if b := &store.Bodies[slot]; !s.suspect[i] && b.Kind != body.Inactive {
			*prevPos[i] = prevPosOf(store, b)
		}
	}
}

func (s *screen) fillBounds(bounds []*geom.Rect, store *body.Store) {
	for i, slot := range s.slots[:len(bounds)] {
		if b := &store.Bodies[slot]; !s.suspect[i] && b.Kind != body.Inactive {
			*bounds[i] = store.Bounds(b)
		}
	}
}
