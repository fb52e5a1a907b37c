package save

import (
	"slices"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/undo"
)

// encode returns a snapshot of a save, given the way to visit its bodies.
func (w *World) encode(at Mark, entities *tracker, linksEpoch undo.Epoch, eachBody func(visit func(*body.Record))) []byte {
	s, columns := new(snapshot.Snapshot), hiddenColumns()
	columns.world.Write(s, 0, &format1.World{Counters: format1.Counters{Tick: at.Tick, LastID: uint64(at.LastID), Random: at.Random}, Config: w.settings()})
	if at.Clock != body.FullSpeed() {
		clockColumn().Write(s, 0, &at.Clock)
	}
	eachBody(func(r *body.Record) {
		id := uint64(r.ID)
		columns.motion.Write(s, id, &r.Motion)
		columns.cold.Write(s, id, &r.ColdState)
		columns.options.Write(s, id, &r.Options)
		columns.collider.Write(s, id, &r.Collider)
		columns.tilemap.Write(s, id, &r.Options.Tilemap)
		columns.contacts.Write(s, id, &r.Contacts)
		if r.Rotation != (body.Rotation{}) {
			columns.rotation.Write(s, id, &r.Rotation)
		}
		if r.Rotation.Seat.On != 0 || r.Options.Posed {
			columns.seat.Write(s, id, r)
		}
		if r.Held != (body.Held{}) {
			columns.held.Write(s, id, &r.Held)
		}
		if r.JointState != (body.JointState{}) {
			columns.joint.Write(s, id, &r.JointState)
		}
		if slices.ContainsFunc(r.Contacts, func(c body.CachedContact) bool { return c.IsGeneral() }) {
			columns.manifolds.Write(s, id, &r.Contacts)
		}
		if slices.ContainsFunc(r.Contacts, func(c body.CachedContact) bool { return c.OwnEvents != body.OwnEvents{} }) {
			columns.ownEvents.Write(s, id, &r.Contacts)
		}
		for _, o := range w.Options {
			if o.Sparse != nil && r.Options.Components&o.Bit != 0 {
				o.Sparse.Column.Write(s, id, &r.Options)
			}
		}
	})
	entities.Write(s, at.epoch)
	w.writeFeatures(s, entities, at.epoch, linksEpoch)
	return s.Encode()
}

// Snapshot encodes the world as it is. It must have a history.
func (w *World) Snapshot() []byte {
	return w.encode(Mark{counters: w.counters()}, w.scanned(), w.history.family.Now(), w.Store.Each)
}

// SnapshotAt encodes a save.
func (h *History) SnapshotAt(at Mark) []byte {
	return h.world.encode(at, h.entities, at.epoch, func(visit func(*body.Record)) { h.bodies.each(at.epoch, at.moves, visit) })
}
