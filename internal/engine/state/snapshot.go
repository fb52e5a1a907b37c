package state

import (
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// encode returns a snapshot of a save, given the way to visit its bodies.
func (w *World) encode(at Mark, entities *follower, eachBody func(visit func(*sim.Record))) []byte {
	s, columns := new(snapshot.Snapshot), hiddenColumns()
	columns.world.Write(s, 0, &format1.World{Counters: format1.Counters{Tick: at.Tick, LastID: uint64(at.LastID), Random: at.Random}, Config: w.settings()})
	eachBody(func(r *sim.Record) {
		id := uint64(r.ID)
		columns.motion.Write(s, id, &r.Motion)
		columns.carried.Write(s, id, &r.Carried)
		columns.options.Write(s, id, &r.Options)
		columns.collider.Write(s, id, &r.Collider)
		columns.tilemap.Write(s, id, &r.Options.Tilemap)
		columns.touches.Write(s, id, &r.Touches)
	})
	entities.Write(s, at.epoch)
	return s.Encode()
}

// Snapshot encodes the world as it is.
func (w *World) Snapshot() []byte {
	return w.encode(Mark{counters: w.counters()}, w.scanned(), w.Sim.Each)
}

// SnapshotAt encodes a save.
func (h *History) SnapshotAt(at Mark) []byte {
	return h.world.encode(at, h.entities, func(visit func(*sim.Record)) { h.bodies.Each(at.epoch, at.Tick, visit) })
}
