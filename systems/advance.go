package systems

// advance moves the bodies. Until now they have stayed where the tick found them.
//
// It reads the velocities and the deltas, and writes the bodies, the rest of the events, and the components of joints that break.
func advance(e *Engine) {
	store := e.store
	e.advancer.Run()
	for _, slot := range e.advancer.LeftBounds {
		e.log.AddLeftBounds(&store.Bodies[slot])
	}

	// What follows is for the next tick.
	e.recoil.DisplaceShips()
	e.pairs.Scatter()
	for _, slot := range e.joints.BreakOverloaded() {
		e.log.AddJointBroke(&store.Bodies[slot])
		e.writer.WriteBroken(&store.Bodies[slot])
	}
	for _, slot := range e.updater.HitSleepers {
		if store.Bodies[slot].Asleep() {
			store.Wake(slot)
		}
	}
	e.log.Locate()
}
