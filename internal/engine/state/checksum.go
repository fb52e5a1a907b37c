package state

import "github.com/ballast/ballast/internal/engine/sim"

// Checksum returns a hash of all that a save would hold, outputs apart. It is a
// sum over bodies and components, so only what has changed is hashed again.
func (w *World) Checksum() uint64 {
	f := w.kept.followers[sim.ChecksumJournal]
	if f == nil {
		f = w.newFollower()
		f.Hashing = true
		w.attach(sim.ChecksumJournal, f)
	}
	f.update(w.kept.bodies.Update(w.Sim))
	ids := uint64(w.Sim.LastID) + uint64(len(f.unnumbered))
	return uint64(w.kept.bodies.Sum.Uint(uint64(f.Sum)).Uint(w.Sim.Tick).Uint(ids).Uint(w.Random))
}
