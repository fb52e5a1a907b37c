package systems

import "github.com/ballast/ballast/internal/engine/state"

// tilemapContacts does the same against tilemaps, each in its own frame. Faces
// between solid tiles are ignored, and a run of tiles is one contact.
func tilemapContacts(w *state.World) { w.Sim.TileContacts() }
