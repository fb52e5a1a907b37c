package systems

// solveVelocities makes velocities obey the joints, and the contacts that hold at the start of the tick.
// Bodies that are still apart have no part in it: a contact is never guessed at, so it can never be a ghost.
//
// It reads the rows, and writes the velocities, the deltas that follow from them, the impulses
// for the next warm start, and the list of rows that those deltas violate.
func solveVelocities(e *Engine) {
	s := e.step
	e.pacer.ScaleWarmStart()
	if s.KinematicWrite { // the contacts' rows have waited for this
		e.riders.Carry()
		for i := range s.Contacts {
			e.rows.PrepareVelocity(&s.Contacts[i])
		}
	}
	e.joints.AddRows()
	e.rows.PrepareDominance(s.Vel)

	s.Round, s.Changed, s.Violated = 1, s.Changed[:0], s.Violated[:0]

	// The general solver takes the islands that need it.
	e.general.Reset()
	e.general.Claim()
	if len(e.rows.Bouncing) > 0 {
		s.Violated = append(s.Violated, e.rows.Bouncing...)
		bouncing, _ := s.FindIslands()
		e.general.ClaimBounces(bouncing)
	}
	e.general.SolveVelocities()

	// In the rest, where the last tick's impulses still hold, as in anything at rest, the warm start is all.
	s.Violated = s.Solver.WarmStart(s.Violated, s.Vel, s.InvMass)
	islands, _ := s.FindIslands()
	e.rows.GuardEnergy(islands)
	s.Solver.Solve(s.Vel, s.InvMass, s.Pool)
	e.planner.Replan()

	e.general.StoreImpulses()
	e.rows.StoreImpulses()
}
