package systems

import "github.com/ballast/ballast/internal/engine/state"

// write copies the results to the components, and moves the entities that have
// a velocity but no shape.
func write(w *state.World) { w.Write() }
