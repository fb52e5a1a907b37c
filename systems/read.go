package systems

import "github.com/ballast/ballast/internal/engine/state"

// read copies what the game has written into the simulation, and validates it.
// New entities get their ids, bad bodies are set aside, and whatever a change
// affects is woken.
func read(w *state.World) { w.Read() }
