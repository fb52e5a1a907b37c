package systems

import "github.com/ballast/ballast/internal/engine/state"

// solvePositions sweeps each body along its path, removes overlap without
// adding velocity, solves the impacts on the way, and raises the events.
func solvePositions(w *state.World) { w.Sim.SolvePositions() }
