package systems

import "github.com/ballast/ballast/internal/engine/state"

// broadphase wakes the sleepers that moving bodies come near, and lists the
// pairs whose swept bounds touch, in the order of their ids.
func broadphase(w *state.World) { w.Sim.Broadphase() }
