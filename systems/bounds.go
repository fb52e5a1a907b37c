package systems

// bounds sweeps each general solver body's box along the path that it would take if nothing were in its way.
//
// It reads the velocities, and writes the deltas and the swept bounds.
func bounds(e *Engine) {
	e.planner.SweepBounds()
	if e.step.HasLinks {
		e.planner.SweepCarried()
	}
}
