package state

import (
	"github.com/ballast/ballast/internal/hash"
)

// checksum is a sum of one hash for each body, so that it updates with what changed.
type checksum struct {
	sum    hash.Sum
	bySlot []hash.Sum
}

const checksumJournal = 0

// Checksum returns a hash of the simulation's state.
func (w *World) Checksum() uint64 {
	c := &w.checksum
	for _, slot := range w.Sim.Changed(checksumJournal) {
		for len(c.bySlot) <= int(slot) {
			c.bySlot = append(c.bySlot, 0)
		}
		h := w.Sim.Hash(slot)
		c.sum, c.bySlot[slot] = c.sum-c.bySlot[slot]+h, h
	}
	return uint64(c.sum.Uint(w.Sim.Tick).Uint(uint64(w.Sim.LastID)))
}
