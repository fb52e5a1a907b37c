package systems

// Read brings the bodies up to date with what the game has written. New entities get their
// ids, bodies with bad values are quarantined, and whatever a change affects is woken.
//
// It reads the components, and writes the bodies and the outputs that follow from them.
// Physics.Sync also runs it, between ticks.
func Read(e *Engine) {
	e.reader.ReadKnown()
	e.reader.ReadNew()
	for _, slot := range e.world.Editor.Commit() { // those that a teleported parent took along
		e.writer.WriteBody(&e.store.Bodies[slot])
	}
}
