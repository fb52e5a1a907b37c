package rigid

import "math"

// A joint's coordinates are curved, so a step that is square to its rows would open it. The velocities
// v of a mechanism instead take it along chords, from one pose that meets its bounds to another:
//
//	M·(v − v_free) = J₀ᵀλ − G·(v − v₀),   q(x + v·dt) within its bounds
//
// J₀ is the Jacobian at the start of the tick, v₀ the last tick's velocity, and G = K·dt²/2 the geometric stiffness.
// The right side is the force at the pose midway between the last tick's start and this one's end. That is
// square to the way between them, so it does no work: a pendulum keeps its swing, at any tension.
//
// Newton's method solves it. Where that fails, as at the crack of a whip, one linear step is taken
// that can only lose energy, and SolveMoves closes the joints.

const (
	mostNewtonSteps = 8
	// settledShare of the joints' impulses may change in the last step. More would leave G and J₀ᵀλ out of date.
	settledShare = 0.05
	// buzzDamping is the share of v₀ that G forgets in a tick, where the tension makes a link swing faster than the ticks.
	buzzDamping = 0.2
	// jointWarmShare lets loads that cancel, as in a loop, die away.
	jointWarmShare = 0.999
)

// solveMechanism solves the velocities of an island with joints. The rows of its contacts must be aimed, with their warm starts as steps.
func (m *mechanism) solveMechanism(joints []int32, dt float64) {
	y := m.system
	for i := range y.rows {
		y.rows[i].impulse = y.rows[i].step
	}
	m.addJointRows(joints, Motor)
	m.free, m.invMass, m.before = append(m.free[:0], y.v...), append(m.invMass[:0], y.invMass...), m.before[:0]
	for i, node := range y.order.nodes {
		m.before = append(m.before, y.v[i].sub(m.solver.Nodes[node].Gain))
	}
	m.warmJoints(dt)
	if !m.followChords(dt) || m.gainsEnergy(dt) || m.isJammed(m.free, m.invMass) {
		m.followTangents(dt)
	}
	y.favourContacts(jointSlop/dt, speedTolerance)
	m.storeJointImpulses()
}

func (m *mechanism) warmJoints(dt float64) {
	y := m.system
	for i := range y.rows {
		if r := &y.rows[i]; r.isJoint() && r.kind != transverse {
			c := &m.solver.constraints[r.source]
			r.limit = float64(min(c.MaxForce, Unbounded) * dt)
			low, high := y.bounds(i)
			r.impulse = clamp(float64(jointWarmShare*c.Impulse), low, high)
		}
	}
}

// followChords is Newton's method, and reports whether it converged. Each step starts from the
// impulses so far, applied along J₀, and changes them along the Jacobian at the end of the last guess.
func (m *mechanism) followChords(dt float64) bool {
	y := m.system
	m.guess = append(m.guess[:0], m.before...)
	for range mostNewtonSteps {
		m.stiffen(dt, false)
		for i := range m.joints {
			m.aimAlongChord(&m.joints[i], dt)
		}
		y.updateMasses()
		y.solve(speedTolerance)
		copy(m.guess, y.v)
		if y.jointsSettled() && m.worstChord(dt) <= jointSlop/4 {
			return true
		}
	}
	return false
}

// followTangents is the linear step. It is a projection, against a geometric stiffness that only damps. That is
// of the tension which Newton's method had reached, since a straight chain shows none to its own tangents.
func (m *mechanism) followTangents(dt float64) {
	y := m.system
	if m.isJammed(m.free, m.invMass) {
		y.dropImpulses()
	}
	m.aimAlongTangents(dt)
	y.solve(speedTolerance)
	if m.isJammed(m.free, m.invMass) {
		y.dropImpulses()
		m.aimAlongTangents(dt)
		y.converges(passesAlone, speedTolerance)
	}
}

func (m *mechanism) aimAlongTangents(dt float64) {
	y := m.system
	m.stiffen(dt, true)
	for i := range m.joints {
		j := &m.joints[i]
		start := j.start()
		for k := range y.rowsOf(j) {
			if r := &y.rowsOf(j)[k]; r.isBound() {
				c := &m.solver.constraints[r.source]
				q := start.value(c.Coordinate)
				r.target = (c.limit(r.kind, q) - q) / dt
			}
		}
	}
	y.updateMasses()
}

// stiffen starts a step afresh. It finds the geometric stiffness that the rows' impulses
// give, sets the joints' rows to J₀, aims all but those of bounds, and applies the impulses.
func (m *mechanism) stiffen(dt float64, onlyDamps bool) {
	y := m.system
	m.findTwist()
	copy(y.v, m.free)
	copy(y.invMass, m.invMass)
	for node, twist := range m.twist {
		w := m.invMass[node].Angular
		if twist == 0 || w == 0 {
			continue
		}
		// (I + G)·ω = I·ω_free + G·kept·ω₀, here divided by I. Compression may take away up to half of I.
		g := max(float64(0.5*twist*dt*w), -0.5)
		kept := keptShare(g)
		if onlyDamps {
			g, kept = max(float64(2*g), 0), 0
		}
		y.v[node].Angular = (m.free[node].Angular + float64(g*kept*m.before[node].Angular)) / (1 + g)
		y.invMass[node].Angular = w / (1 + g)
	}
	for i := range m.joints {
		j := &m.joints[i]
		start := j.start()
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			if r.kind == transverse {
				m.aimTransverse(j, r, dt, onlyDamps)
				continue
			}
			c := &m.solver.constraints[r.source]
			j.setJacobian(r, &start, c.Coordinate)
			if c.Law == Spring {
				m.aimSpring(j, r, c, dt)
			} else {
				r.target = c.Speed
			}
		}
	}
	for i := range y.rows {
		r := &y.rows[i]
		if !r.isJoint() {
			r.target += r.conceded
		}
		r.conceded, r.settled = 0, r.impulse
		r.apply(r.impulse, y.v, y.invMass)
	}
}

// keptShare returns how much of the last velocity a geometric stiffness remembers, given its ratio to the mass that it acts on.
func keptShare(ratio float64) float64 {
	share := max(ratio, 0) / (1 + max(ratio, 0))
	return 1 - float64(buzzDamping*share*share)
}

// aimTransverse makes a row whose impulse is −G·(rate − kept·rate₀).
func (m *mechanism) aimTransverse(j *heldJoint, r *row, dt float64, onlyDamps bool) {
	y, start := m.system, j.start()
	j.setTransverse(r, &start)
	g := float64(0.5 * dt * y.transverseStiffness(j))
	r.impulse, r.target = 0, float64(keptShare(float64(g*y.mobility(r)))*(r.along(m.before)+r.bias))
	if onlyDamps {
		g, r.target = float64(2*g), 0
	}
	r.soften(g)
}

// atEnd returns a joint's pose after a tick at the guessed velocities.
func (m *mechanism) atEnd(j *heldJoint, dt float64) pose { return j.moved(m.guess, dt) }

// moved returns the joint's pose after some time at some velocities.
func (j *heldJoint) moved(v []Motion, time float64) pose {
	return j.after(v[j.a].scale(time), v[j.b].scale(time), j.CarriedVelocity.scale(time))
}

// aimAlongChord makes the rows of a joint's bounds linear about the guess. An error that the joint has already is kept, for SolveMoves to mend.
//
//	q(guess) + dt·J·(v − guess) ≥ limit, or ≤, or =
func (m *mechanism) aimAlongChord(j *heldJoint, dt float64) {
	y := m.system
	start, end := j.start(), m.atEnd(j, dt)
	for k := range y.rowsOf(j) {
		r := &y.rowsOf(j)[k]
		c := &m.solver.constraints[r.source]
		if r.kind != transverse && c.Law == Spring {
			m.bendSpring(j, r, &end, dt)
		}
		if !r.isBound() {
			continue
		}
		q := start.value(c.Coordinate)
		if c.isTaut(r.kind, q) {
			j.setJacobian(r, &end, c.Coordinate)
		} else { // a slack rope pulls where it goes taut
			r.apply(-r.impulse, y.v, y.invMass)
			j.setJacobian(r, &end, c.Coordinate)
			r.apply(r.impulse, y.v, y.invMass)
		}
		r.target = r.along(m.guess) + r.bias + (c.limit(r.kind, q)-end.value(c.Coordinate))/dt
	}
}

// worstChord returns, in px, the most that the guessed velocities would take a joint beyond where aimAlongChord allows.
func (m *mechanism) worstChord(dt float64) (worst float64) {
	y := m.system
	for i := range m.joints {
		j := &m.joints[i]
		start, end := j.start(), m.atEnd(j, dt)
		for k := range y.rowsOf(j) {
			if r := &y.rowsOf(j)[k]; r.isBound() && r.mass > 0 {
				c := &m.solver.constraints[r.source]
				shortfall := c.limit(r.kind, start.value(c.Coordinate)) - end.value(c.Coordinate)
				worst = max(worst, inPixels(c.Coordinate, violation(r.kind, shortfall)))
			}
		}
	}
	return worst
}

// jointsSettled reports whether the last solve changed the joints' impulses by little.
func (y *system) jointsSettled() bool {
	change, total := 0.0, 0.0
	for i := range y.rows {
		if r := &y.rows[i]; r.isJoint() && r.kind != transverse && !r.onA.Linear.IsZero() {
			change, total = change+math.Abs(r.impulse-r.settled), total+math.Abs(r.impulse)
		}
	}
	return change <= float64(settledShare*total)
}

func (m *mechanism) storeJointImpulses() {
	y := m.system
	for i := range m.joints {
		j := &m.joints[i]
		for k := j.first; k < j.end; k++ {
			m.solver.constraints[k].Impulse = 0
		}
		start := j.start()
		for k := range y.rowsOf(j) {
			if r := &y.rowsOf(j)[k]; r.kind != transverse {
				c := &m.solver.constraints[r.source]
				c.Impulse += r.impulse
				if c.Coordinate != Angle && (!r.isBound() || c.isTaut(r.kind, start.value(c.Coordinate))) {
					r.onA.Linear = start.direction(c.Coordinate)
				}
			}
		}
	}
}

// tallyJoints adds the impulses of the last solve to the joints.
func (m *mechanism) tallyJoints() {
	y := m.system
	for i := range m.joints {
		j := &m.joints[i]
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			j.tally(r, m.solver.constraints[r.source].Coordinate, r.impulse)
		}
	}
}
