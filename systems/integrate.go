package systems

import "github.com/ballast/ballast/internal/engine/state"

// integrate finds the frame that each body is in, and adds gravity, forces,
// springs and drag to its velocity in that frame.
func integrate(w *state.World) { w.Sim.Integrate() }
