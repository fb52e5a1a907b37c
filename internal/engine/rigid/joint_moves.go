package rigid

import (
	"math"

	"github.com/ballast/ballast/internal/engine/exact"
)

// The moves of a mechanism are corrected by Newton's method too. Near a pose in which it is taut, a row
// is true only for the shortest of moves, and where its joints cannot all be met there is no solution at
// all. So each step is cut short until it lessens the sum of the squared errors, and one that cannot is the last.

const (
	mostCorrections = 16
	mostHalvings    = 10
	// mostTurn, in radians, is how far one step may turn a body.
	mostTurn = 0.5
)

// mendable returns the range that a bound's row allows after this tick, as one limit. An old error
// lessens no faster than an overlap does, and the last of it, within the slop, stays.
func (c *Constraint) mendable(kind rowKind, start, now, dt float64) float64 {
	unit := inPixels(c.Coordinate, 1)
	reach, slop := float64(exact.DepenetrationSpeed*dt)/unit, jointSlop/2/unit
	low, high := min(c.Low-slop, start+reach), max(c.High+slop, start-reach)
	switch kind {
	case lowerBound:
		return low
	case upperBound:
		return high
	default:
		return clamp(now, low, high)
	}
}

// jointError returns how far some moves of its nodes leave a joint from its bounds: the worst error in px, and the sum of their squares.
func (m *mechanism) jointError(j *Joint, a, b Motion, dt float64) (worst, squares float64) {
	start, end := j.start(), j.after(a, b, j.CarriedMove)
	for i := j.first; i < j.end; i++ {
		if c := &m.solver.constraints[i]; c.Law == Bound {
			was, q := start.value(c.Coordinate), end.value(c.Coordinate)
			off := inPixels(c.Coordinate, max(c.mendable(lowerBound, was, q, dt)-q, q-c.mendable(upperBound, was, q, dt), 0))
			worst, squares = max(worst, off), squares+float64(off*off)
		}
	}
	return worst, squares
}

// anyOpen reports whether the nodes' moves leave one of some joints open by more than its slop.
func (m *mechanism) anyOpen(joints []int32, dt float64) bool {
	for _, i := range joints {
		j := &m.solver.Joints[i]
		if worst, _ := m.jointError(j, m.solver.Nodes[j.A].Move, m.solver.Nodes[j.B].Move, dt); worst > jointSlop/2 {
			return true
		}
	}
	return false
}

// errors is jointError for the whole system, with its contacts.
func (m *mechanism) errors(moves []Motion, dt float64) (worst, squares float64) {
	y := m.system
	for i := range m.joints {
		j := &m.joints[i]
		off, sum := m.jointError(j.Joint, moves[j.a], moves[j.b], dt)
		worst, squares = max(worst, off), squares+sum
	}
	for i := range y.rows[:m.joints[0].from] {
		if r := &y.rows[i]; r.mass > 0 {
			off := max(r.deficit(moves)+r.conceded, 0)
			worst, squares = max(worst, off), squares+float64(off*off)
		}
	}
	return worst, squares
}

// closeJoints corrects the system's moves. The rows of its contacts must be aimed.
func (m *mechanism) closeJoints(joints []int32, dt float64) {
	y := m.system
	m.addJointRows(joints, Spring)
	m.invMass = append(m.invMass[:0], y.invMass...)
	worst := m.correct(dt)
	if worst > wedgeError && m.easeWedges(dt) {
		copy(y.v, y.saved)
		worst = m.correct(dt)
	}
	if worst > longestCorrection(0, dt) && m.holdBack(worst, dt) {
		m.correct(dt)
	}
	m.openContacts(dt)
}

// openContacts gives the contacts the last word. As in safeShare, it squeezes no body out by much more than their error.
func (m *mechanism) openContacts(dt float64) {
	y, worst, longest := m.system, 0.0, 0.0
	for i := range y.rows[:m.joints[0].from] {
		worst = max(worst, y.rows[i].deficit(y.v)+y.rows[i].conceded)
	}
	copy(m.guess, y.v)
	y.favourContacts(moveSlop, moveTolerance)
	for i, before := range m.guess {
		longest = max(longest, y.v[i].Linear.Sub(before.Linear).Len())
	}
	if limit := longestCorrection(worst, dt); longest > limit {
		for i, before := range m.guess {
			y.v[i] = before.add(y.v[i].sub(before).scale(limit / longest))
		}
	}
}

// holdBack is for moves that are many times the mechanism's size, as under a heavy shot, from which Newton's method cannot
// find its way. If standing still leaves less than the error that it came to, that becomes the guess, and the impacts do the rest.
func (m *mechanism) holdBack(reached, dt float64) bool {
	y := m.system
	for i, move := range y.saved {
		m.guess[i] = move.scale(1 / dt)
	}
	still := m.viewpoint(m.guess, m.invMass).scale(dt)
	for i, w := range m.invMass {
		m.guess[i] = still
		if w == (Motion{}) {
			m.guess[i] = y.saved[i]
		}
	}
	if worst, _ := m.errors(m.guess, dt); worst >= reached {
		return false
	}
	copy(y.v, m.guess)
	return true
}

// correct is Newton's method, from the system's moves. It returns the worst error that is left, in px.
func (m *mechanism) correct(dt float64) float64 {
	y := m.system
	for i := range y.rows {
		if r := &y.rows[i]; r.isBound() {
			r.impulse = float64(m.solver.constraints[r.source].Impulse * dt)
		}
	}
	worst, squares := m.errors(y.v, dt)
	for step := range mostCorrections {
		m.guess = append(m.guess[:0], y.v...)
		m.aimCorrection(dt, step == 0)
		y.solve(moveTolerance)
		var lessened bool
		worst, squares, lessened = m.shortenCorrection(worst, squares, dt)
		if !lessened || worst <= jointSlop/4 {
			break
		}
	}
	return worst
}

// aimCorrection makes the rows linear about the guess. The impulses so far, or at first the tension,
// give the geometric stiffness: it sends a correction to the load, and not into bending the chain.
// They add up over the steps, so that a contact can take back a push that went too far, and ends up touching.
func (m *mechanism) aimCorrection(dt float64, first bool) {
	y := m.system
	m.findTwist()
	for node, twist := range m.twist {
		w := m.invMass[node].Angular
		y.invMass[node].Angular = w / (1 + float64(math.Abs(twist)*w))
	}
	for i := range m.joints {
		j := &m.joints[i]
		start, end := j.start(), j.after(m.guess[j.a], m.guess[j.b], j.CarriedMove)
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			if r.kind == transverse {
				j.setTransverse(r, &end)
				r.soften(y.transverseStiffness(j))
				r.bias, r.target = 0, r.along(m.guess)
				continue
			}
			c := &m.solver.constraints[r.source]
			q := end.value(c.Coordinate)
			j.setJacobian(r, &end, c.Coordinate)
			goal := c.mendable(r.kind, start.value(c.Coordinate), q, dt)
			if c.Law == Spring { // it resists a stretch that the velocities did not pay for, which would be energy from nothing
				planned := j.after(y.saved[j.a], y.saved[j.b], j.CarriedMove)
				goal, r.limit = planned.value(c.Coordinate), float64(min(c.MaxForce, Unbounded)*dt*dt)
				r.soften(float64((float64(c.Stiffness*dt) + c.Damping) * dt))
			}
			r.bias, r.target = 0, r.along(m.guess)+(goal-q)
		}
	}
	for i := range y.rows {
		r := &y.rows[i]
		if !r.isJoint() {
			r.target += r.conceded
		}
		if first || r.kind == transverse {
			r.impulse = 0
		}
		r.conceded, r.settled = 0, r.impulse
	}
	y.updateMasses()
}

// shortenCorrection takes the system's moves back towards the guess until their errors are
// less than before, and returns those. If no step is worth taking, it goes all the way back.
func (m *mechanism) shortenCorrection(worstBefore, before, dt float64) (worst, squares float64, ok bool) {
	y := m.system
	share, longest := 1.0, longestCorrection(worstBefore, dt)
	m.free = m.free[:0]
	for i := range y.v {
		m.free = append(m.free, y.v[i].sub(m.guess[i]))
		if turn := math.Abs(m.free[i].Angular); float64(turn*share) > mostTurn {
			share = mostTurn / turn
		}
		if length := m.free[i].Linear.Len(); float64(length*share) > longest {
			share = longest / length
		}
	}
	for range mostHalvings {
		for i := range y.v {
			y.v[i] = m.guess[i].add(m.free[i].scale(share))
		}
		worst, squares = m.errors(y.v, dt)
		ok = math.Sqrt(squares) < math.Sqrt(before)-jointSlop/4 || worst <= moveSlop
		if ok {
			break
		}
		share /= 2
	}
	if !ok {
		share = 0
		copy(y.v, m.guess)
	}
	for i := range y.rows {
		r := &y.rows[i]
		r.impulse = r.settled + float64(share*(r.impulse-r.settled))
	}
	return worst, squares, ok
}
