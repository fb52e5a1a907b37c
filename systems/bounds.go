package systems

import "github.com/ballast/ballast/internal/engine/state"

// bounds sweeps each moving body's box over the tick.
func bounds(w *state.World) { w.Sim.Bounds() }
