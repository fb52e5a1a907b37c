package systems

import "github.com/ballast/ballast/internal/engine/state"

// bodyContacts finds the colliders that touch at the start of the tick, and
// gives each contact its impulse from the last.
func bodyContacts(w *state.World) { w.Sim.BodyContacts() }
