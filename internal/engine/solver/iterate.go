package solver

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// How many iterations an island gets. Shock propagation finishes a stack of boxes
// exactly, so those need few. Oblique rows, whose normals lie along no axis, as among
// balls, rely on iterations alone. Either way a small island can afford more.
const (
	fewestIterations = 4
	fewestOblique    = 8
	fewRows          = 3
	reservedRows     = 32 // of an island: room that is there from the start
	mostIterations   = 256
	squareWork       = 1024 // over the square of the rows
	obliqueWork      = 4096 // over the rows
)

// preparedRow is what a worker keeps for each row of its island.
type preparedRow struct {
	*Row
	normalMass, tangentMass float64
	last, conjugate         geom.Vec2 // the last change to (λn, λt), and their search direction
}

// solve starts again from no impulses if the warm start has led it astray. The last tick's loads can be far from
// this one's, as in a crowd that the game steers, and a few iterations cannot take back all that they pushed.
func (s *worker) solve(island *Island, v, invMass []geom.Vec2) {
	converged := s.converge(island, v, invMass)
	if converged || len(s.cold) == 0 || !s.launches(v) {
		return
	}
	for _, node := range island.Nodes {
		v[node] = s.cold[node]
	}
	for i := range s.prepared {
		s.prepared[i].NormalImpulse, s.prepared[i].TangentImpulse = 0, 0
	}
	s.converge(island, v, invMass)
}

// launches reports whether some row pushes its nodes apart faster than it asks, by a good share of the worst error that there was to mend.
func (s *worker) launches(v []geom.Vec2) bool {
	const share = 0.25
	excess, worst := 0.0, 0.0
	for i := range s.prepared {
		r := s.prepared[i].Row
		if !shape.IsAxis(r.Normal) {
			return false // iterations alone solve such a row, as in a chain, and they need the warm start
		}
		worst = max(worst, r.ConstraintError(s.cold))
		if r.NormalImpulse > 0 {
			excess = max(excess, -r.ConstraintError(v))
		}
	}
	return excess > float64(share*worst)
}

// converge reports whether the iterations alone met the rows.
func (s *worker) converge(island *Island, v, invMass []geom.Vec2) bool {
	priorities, oblique := s.prepare(island.Rows, v, invMass)
	rows := max(len(s.prepared), 1)
	iterations, enough := squareWork/rows/rows, exact.Settled*exact.Settled
	if oblique && rows > fewRows {
		iterations, enough = max(obliqueWork/rows, fewestOblique), float64(exact.SettledOblique*exact.SettledOblique*float64(rows))
	}
	if len(s.prepared) == 1 && s.prepared[0].Friction == 0 {
		enough = math.Inf(1) // one pass is exact
	}
	previous := 0.0
	for toGo := min(max(iterations, fewestIterations), mostIterations); toGo > 0; toGo-- {
		change := s.iterate(v, invMass)
		if change <= enough {
			return true
		}
		if toGo > 1 && (oblique || iterations > fewestIterations) {
			s.conjugateStep(change, previous, v, invMass)
		}
		previous = change
	}
	s.propagateShock(island, priorities, v, invMass)
	return false
}

// prepare lists the rows that are not Disabled. For each direction it returns one more than the
// highest Priority with which Static pushes that way. It also reports whether any row is oblique.
func (s *worker) prepare(rows []int32, v, invMass []geom.Vec2) (priorities [4]uint8, oblique bool) {
	var loaded [4]bool
	s.prepared = slices.Grow(s.prepared[:0], max(len(rows), reservedRows))
	s.queue = slices.Grow(s.queue[:0], (revisits+1)*reservedRows)
	s.supports = slices.Grow(s.supports[:0], reservedRows)
	for _, i := range rows {
		r := &s.Rows[i]
		r.pushes = directionOf(r.Normal)
		if r.Target == Disabled {
			continue
		}
		sum := invMass[r.A].Add(invMass[r.B])
		s.prepared = append(s.prepared, preparedRow{Row: r, normalMass: effectiveMass(r.Normal, sum)})
		if r.Friction != 0 || r.TangentImpulse != 0 {
			s.prepared[len(s.prepared)-1].tangentMass = effectiveMass(r.Normal.Perp(), sum)
		}
		oblique = oblique || !shape.IsAxis(r.Normal)
		if r.B == Static {
			priorities[r.pushes], loaded[r.pushes] = max(priorities[r.pushes], r.Priority+1), loaded[r.pushes] || r.NormalImpulse > 0
		}
	}
	// Loads straight across from wall to wall cancel, so nothing would ever lessen
	// them, and their friction would hold a body for good. Those start from nothing.
	for _, axis := range [...]direction{up, left} {
		if !oblique && loaded[axis] && loaded[axis.opposite()] {
			s.unload(axis, v, invMass)
		}
	}
	return priorities, oblique
}

func (s *worker) unload(axis direction, v, invMass []geom.Vec2) {
	for i := range s.prepared {
		if r := s.prepared[i].Row; r.pushes == axis || r.pushes == axis.opposite() {
			r.apply(r.Normal.Scale(-r.NormalImpulse), v, invMass)
			r.NormalImpulse = 0
		}
	}
}

// iterate is one Gauss-Seidel pass. It returns the sum of the squares of the errors that it mended.
//
//	λn ← max(λn + normalMass·(Target - u·n), 0)
//	λt ← clamp(λt + tangentMass·(TangentSpeed - u·t), ±Friction·λn)
func (s *worker) iterate(v, invMass []geom.Vec2) (mended float64) {
	for i := range s.prepared {
		e := &s.prepared[i]
		r := e.Row
		e.last = geom.Vec2{}
		// Skipping what is settled also spares each row the wait for the one before.
		if deficit := r.ConstraintError(v); e.normalMass > 0 && (deficit > exact.Settled || deficit < -exact.Settled && r.NormalImpulse > 0) {
			change := float64(deficit * e.normalMass)
			if change < -r.NormalImpulse {
				change, deficit = -r.NormalImpulse, r.NormalImpulse/e.normalMass
			}
			r.NormalImpulse, e.last.X, mended = r.NormalImpulse+change, change, mended+float64(deficit*deficit)
			r.apply(r.Normal.Scale(change), v, invMass)
		}
		if r.TangentImpulse == 0 && (r.Friction == 0 || r.NormalImpulse == 0) {
			continue
		}
		tangent, limit := r.Normal.Perp(), float64(r.Friction*r.NormalImpulse)
		deficit := r.TangentSpeed - v[r.A].Sub(v[r.B]).Dot(tangent)
		if exact.Between(deficit, -exact.Settled, exact.Settled) && exact.Between(r.TangentImpulse, -limit, limit) {
			continue
		}
		friction := min(max(r.TangentImpulse+float64(deficit*e.tangentMass), -limit), limit)
		e.last.Y = friction - r.TangentImpulse
		if e.tangentMass > 0 {
			deficit = e.last.Y / e.tangentMass
			mended += float64(deficit * deficit)
			r.apply(tangent.Scale(e.last.Y), v, invMass)
		}
		r.TangentImpulse = friction
	}
	return mended
}

// conjugateStep makes the iterations a nonsmooth nonlinear conjugate gradient method, which needs
// far fewer. While the errors shrink, with β = change/previous: λ ← λ + β·p, then p ← β·p + last.
func (s *worker) conjugateStep(change, previous float64, v, invMass []geom.Vec2) {
	if change >= previous {
		for i := range s.prepared {
			s.prepared[i].conjugate = geom.Vec2{}
			if previous == 0 {
				s.prepared[i].conjugate = s.prepared[i].last
			}
		}
		return
	}
	beta := change / previous
	for i := range s.prepared {
		e := &s.prepared[i]
		step := e.conjugate.Scale(beta)
		step.X = max(step.X, -e.NormalImpulse)
		e.conjugate = step.Add(e.last)
		if !step.IsZero() {
			e.NormalImpulse, e.TangentImpulse = e.NormalImpulse+step.X, e.TangentImpulse+step.Y
			e.apply(e.Normal.Scale(step.X).Add(e.Normal.Perp().Scale(step.Y)), v, invMass)
		}
	}
}
