package systems

import "github.com/ballast/ballast/internal/engine/state"

// solveVelocities makes velocities obey the contacts and joints: a few
// warm-started iterations, then one pass from the ground up.
func solveVelocities(w *state.World) { w.Sim.SolveVelocities() }
