package systems

// solveImpacts finds what touches at the ends of the paths, and changes the velocities of those that have just met.
// So a body spends the rest of its tick against what it hit, and leaves on the next.
//
// It reads the deltas, and writes the contacts' states and the velocities.
func solveImpacts(e *Engine) {
	s := e.step
	s.Violated = s.Violated[:0]
	e.updater.Run()
	if len(s.Violated) == 0 {
		return
	}

	e.rows.PrepareDominance(s.Vel)
	islands, all := s.FindIslands()
	for _, row := range all.Rows {
		r := &s.Solver.Rows[row]
		r.NormalImpulse, r.TangentImpulse = 0, 0
		if c := s.ContactOf(row); c != nil {
			e.rows.PrepareImpact(c)
		} else if j := s.JointOf(row); j != nil {
			e.joints.PrepareVelocity(j)
		}
	}
	e.rows.GuardEnergy(islands)

	e.recoil.BeginImpacts(all.Nodes)
	s.Solver.Solve(s.Vel, s.InvMass, s.Pool)
	e.recoil.EndImpacts(all.Nodes)

	for _, row := range all.Rows {
		if c := s.ContactOf(row); c != nil {
			e.rows.FinishImpact(c)
		} else if j := s.JointOf(row); j != nil {
			e.joints.Accumulate(j, row)
		}
	}
}
