package systems

import "github.com/ballast/ballast/internal/engine/step"

// bodyContacts finds where colliders touch at the start of the tick.
//
// It reads the pairs and the contact cache, and writes the contacts and their solver rows, each with its impulses from the last tick.
func bodyContacts(e *Engine) {
	e.rows.Reset()
	e.contacts.Find(step.Solid)
}

// tilemapContacts does the same for the pairs that have tiles. Faces between solid tiles are ignored, and a run of tiles is one contact.
func tilemapContacts(e *Engine) {
	if e.step.AnyTilePair {
		e.contacts.Find(step.Solid | step.Tiles)
	}
}
