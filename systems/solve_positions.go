package systems

import (
	"github.com/ballast/ballast/internal/engine/ccd"
	"github.com/ballast/ballast/internal/engine/step"
)

// solvePositions finds how far each body really goes. It solves deltas, never velocities, so removing an overlap launches nothing.
//
// It reads the violated rows, and writes the deltas. It adds a contact for whatever a path hits,
// and pairs for a path that leaves its bounds.
func solvePositions(e *Engine) {
	s := e.step
	e.slider.Reset()
	e.rows.PrepareDominance(s.Delta)
	for {
		solveDeltas(e)
		e.pairs.EnlargeChanged()
		if s.Round == ccd.MaxRounds {
			break
		}
		slideChanged(e)
		e.sweeper.Run()
		s.Round, s.Changed = s.Round+1, s.Changed[:0]
		if len(s.Violated) == 0 { // nothing new was hit
			break
		}
	}

	// A last slide has the final word, which is why nothing tunnels however far the solver fell short.
	// Ships go first, then other tilemaps, then the rest, each against those before it.
	for _, rank := range [...]step.Rank{step.ShipRank, step.TilemapRank, step.DynamicRank} {
		changed := len(s.Changed)
		if s.AnyTurningWalls {
			e.guard.Run(rank)
		}
		if len(s.Changed) > 0 || s.AnyTileWalls {
			e.slider.SlideLast(rank)
		}
		if len(s.Changed) > changed {
			e.pairs.EnlargeChanged()
		}
	}
}

// solveDeltas solves the islands that have a violated row, with no friction and no warm start.
func solveDeltas(e *Engine) {
	s := e.step
	e.general.Claim()
	e.general.SolveDeltas()

	islands, all := s.FindIslands()
	e.sweeper.MarkLarge(islands)
	if s.Round == 1 {
		e.pairs.MarkSqueezed(islands)
	}
	for _, row := range all.Rows {
		r := &s.Solver.Rows[row]
		r.NormalImpulse, r.TangentImpulse, r.Friction = 0, 0, 0
		if c := s.ContactOf(row); c != nil {
			e.rows.PreparePosition(c)
		}
	}
	e.planner.Remember(all.Nodes)
	s.Solver.Solve(s.Delta, s.InvMass, s.Pool)
	e.planner.SnapChanged(all.Nodes)
}

// slideChanged slides each new path along its walls. Ships go first, for their passengers' paths follow from theirs.
func slideChanged(e *Engine) {
	if e.step.HasLinks {
		e.slider.SlideCarriers()
		e.pairs.EnlargeChanged()
	}
	e.slider.SlideOthers()
	e.pairs.PairEnlarged()
}
