package systems

// solveImpacts finds what touches at the ends of the paths, and changes the velocities of those that have just met.
// So a body spends the rest of its tick against what it hit, and leaves on the next.
//
// It reads the deltas, and writes the contacts' states and the velocities.
func solveImpacts(e *Engine) {
	s := e.step
	s.Violated = s.Violated[:0]
	e.updater.Run()
	e.general.Claim()
	if len(s.Violated) == 0 && !s.AnyGeneral {
		return
	}

	e.rows.PrepareDominance(s.Vel)
	prepareImpacts(e, e.general.ExactRows())
	islands, all := s.FindIslands()
	prepareImpacts(e, all.Rows)
	if e.general.ClaimBounces(islands) {
		s.Violated = append(s.Violated, all.Rows...)
		islands, all = s.FindIslands()
	}
	e.rows.GuardEnergy(islands)
	claimed := e.general.ExactRows()

	e.recoil.BeginImpacts(all.Nodes)
	e.recoil.BeginImpacts(e.general.Nodes())
	s.Solver.Solve(s.Vel, s.InvMass, s.Pool)
	e.general.SolveImpacts()
	e.recoil.EndImpacts()

	finishImpacts(e, all.Rows)
	finishImpacts(e, claimed)
}

func prepareImpacts(e *Engine, rows []int32) {
	s := e.step
	for _, row := range rows {
		r := &s.Solver.Rows[row]
		r.NormalImpulse, r.TangentImpulse = 0, 0
		if c := s.ContactOf(row); c != nil {
			e.rows.PrepareImpact(c)
		}
	}
}

func finishImpacts(e *Engine, rows []int32) {
	for _, row := range rows {
		if c := e.step.ContactOf(row); c != nil {
			e.rows.Finish(c)
		}
	}
}
