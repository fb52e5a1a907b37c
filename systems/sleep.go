package systems

import "github.com/ballast/ballast/internal/engine/state"

// sleep puts to sleep each island that has been at rest in its frame for a few ticks.
func sleep(w *state.World) { w.Sim.Sleep() }
