package systems

// solveVelocities makes velocities obey the joints, and the contacts that hold at the start of the tick.
// Bodies that are still apart have no part in it: a contact is never guessed at, so it can never be a ghost.
//
// It reads the rows, and writes the velocities, the deltas that follow from them, the impulses
// for the next warm start, and the list of rows that those deltas violate.
func solveVelocities(e *Engine) {
	s := e.step
	if s.KinematicWrite { // the contacts' rows have waited for this
		e.riders.Carry()
		for i := range s.Contacts {
			e.rows.PrepareVelocity(&s.Contacts[i])
		}
	}
	e.joints.AddRows()
	e.rows.PrepareDominance(s.Vel)

	// Where the last tick's impulses still hold, as in anything at rest, the warm start is all.
	s.Violated = s.Solver.WarmStart(s.Violated[:0], s.Vel, s.InvMass)
	islands, _ := s.FindIslands()
	e.rows.GuardEnergy(islands)
	s.Solver.Solve(s.Vel, s.InvMass, s.Pool)
	if last := len(islands) - 1; last >= 0 && islands[last].Heap {
		e.heaps.StopCreep(&islands[last])
	}

	s.Round, s.Changed = 1, s.Changed[:0]
	e.planner.Replan()
	e.rows.StoreImpulses()
	e.joints.StoreImpulses()
}
