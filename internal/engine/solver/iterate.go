package solver

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// How many iterations an island gets. The bracing pass finishes a stack of
// boxes exactly, so those need few. Slanted rows, as among balls or in a rope
// bridge, rest on iterations alone. Either way a small island can afford more.
const (
	fewestIterations = 4
	fewestSlanted    = 8
	fewRows          = 3
	usualRows        = 32 // of an island: room that is there from the start
	mostIterations   = 256
	squareWork       = 1024 // over the square of the rows
	slantedWork      = 4096 // over the rows
)

// effort is what a worker keeps for each row of its island.
type effort struct {
	*Row
	mass, massAcross float64
	last, drift      geom.Vec2 // the last change to NormalImpulse and TangentImpulse, and where they are heading
}

func (s *worker) solve(island *Island, v, invMass []geom.Vec2) {
	if island.Heap {
		s.solveHeap(island, v, invMass)
		return
	}
	anchors, slanted := s.prepare(island.Rows, v, invMass)
	rows := max(len(s.efforts), 1)
	iterations := squareWork / rows / rows
	enough := exact.Settled * exact.Settled
	if slanted && rows > fewRows {
		iterations, enough = max(slantedWork/rows, fewestSlanted), float64(exact.Slanted*exact.Slanted*float64(rows))
	}
	if len(s.efforts) == 1 && s.efforts[0].Friction == 0 {
		s.iterate(v, invMass) // which is exact
		return
	}
	previous := 0.0
	for left := min(max(iterations, fewestIterations), mostIterations); left > 0; left-- {
		change := s.iterate(v, invMass)
		if change <= enough {
			return
		}
		if left > 1 && (slanted || iterations > fewestIterations) {
			s.extrapolate(change, previous, v, invMass)
		}
		previous = change
	}
	s.brace(island, anchors, v, invMass)
}

// prepare lists the rows that are not Disabled. It returns one more than the
// highest rank of the anchors that push each way, and whether any row is slanted.
func (s *worker) prepare(rows []int32, v, invMass []geom.Vec2) (anchors [4]uint8, slanted bool) {
	var loaded [4]bool
	s.efforts = slices.Grow(s.efforts[:0], max(len(rows), usualRows))
	for _, i := range rows {
		r := &s.Rows[i]
		if r.setSide(); r.Target == Disabled {
			continue
		}
		s.efforts = append(s.efforts, effort{})
		e, give := &s.efforts[len(s.efforts)-1], invMass[r.A].Add(invMass[r.B])
		if e.Row, e.mass = r, massAlong(r.Normal, give); r.Friction != 0 || r.TangentImpulse != 0 {
			e.massAcross = massAlong(r.Normal.Perp(), give)
		}
		if slanted = slanted || !shape.IsAxis(r.Normal); r.B == Static {
			side := r.side & 3
			anchors[side], loaded[side] = max(anchors[side], r.Priority+1), loaded[side] || r.NormalImpulse > 0
		}
	}
	// Loads straight across from wall to wall cancel, so nothing would ever lessen
	// them, and their friction would hold a body for good. Those start from nothing.
	for axis := uint8(0); axis < 4 && !slanted; axis += 2 {
		if loaded[axis] && loaded[axis+1] {
			s.unload(axis, v, invMass)
		}
	}
	return anchors, slanted
}

func (s *worker) unload(axis uint8, v, invMass []geom.Vec2) {
	for i := range s.efforts {
		if r := s.efforts[i].Row; r.side&^1 == axis {
			r.apply(r.Normal.Scale(-r.NormalImpulse), v, invMass)
			r.NormalImpulse = 0
		}
	}
}

// iterate is one Gauss-Seidel pass. It returns the sum of the squares of the errors that it mended.
func (s *worker) iterate(v, invMass []geom.Vec2) (mended float64) {
	for i := range s.efforts {
		e := &s.efforts[i]
		r := e.Row
		e.last = geom.Vec2{}
		// Skipping what is settled also spares each row the wait for the one before.
		if short := r.ConstraintError(v); e.mass > 0 && (short > exact.Settled || short < -exact.Settled && r.NormalImpulse > 0) {
			change := float64(short * e.mass)
			if change < -r.NormalImpulse {
				change, short = -r.NormalImpulse, r.NormalImpulse/e.mass
			}
			r.NormalImpulse, e.last.X, mended = r.NormalImpulse+change, change, mended+float64(short*short)
			r.apply(r.Normal.Scale(change), v, invMass)
		}
		if r.TangentImpulse == 0 && (r.Friction == 0 || r.NormalImpulse == 0) {
			continue
		}
		tangent, limit := r.Normal.Perp(), float64(r.Friction*r.NormalImpulse)
		short := r.TangentSpeed - v[r.A].Sub(v[r.B]).Dot(tangent)
		if exact.Between(short, -exact.Settled, exact.Settled) && exact.Between(r.TangentImpulse, -limit, limit) {
			continue
		}
		grip := min(max(r.TangentImpulse+float64(short*e.massAcross), -limit), limit)
		if e.last.Y = grip - r.TangentImpulse; e.massAcross > 0 {
			short = e.last.Y / e.massAcross
			mended += float64(short * short)
			r.apply(tangent.Scale(e.last.Y), v, invMass)
		}
		r.TangentImpulse = grip
	}
	return mended
}

// extrapolate carries the impulses further the way that they have been going,
// for as long as the errors shrink. That makes the iterations a nonlinear
// conjugate gradient method, which needs far fewer.
func (s *worker) extrapolate(change, previous float64, v, invMass []geom.Vec2) {
	if change >= previous {
		for i := range s.efforts {
			if s.efforts[i].drift = (geom.Vec2{}); previous == 0 {
				s.efforts[i].drift = s.efforts[i].last
			}
		}
		return
	}
	share := change / previous
	for i := range s.efforts {
		e := &s.efforts[i]
		step := e.drift.Scale(share)
		step.X = max(step.X, -e.NormalImpulse)
		if e.drift = step.Add(e.last); !step.IsZero() {
			e.NormalImpulse, e.TangentImpulse = e.NormalImpulse+step.X, e.TangentImpulse+step.Y
			e.apply(e.Normal.Scale(step.X).Add(e.Normal.Perp().Scale(step.Y)), v, invMass)
		}
	}
}
