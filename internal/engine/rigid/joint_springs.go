package rigid

// A spring's impulse is implicit. With q₊ its coordinate at the end of this tick, and q₋ that at the start of the last:
//
//	λ = −dt·(k·(α·q₊ + (1 − α)·q₋ − Rest) + c·(q₊ − q)/dt)
//
// With α = ½ a spring keeps its energy, and a damper only takes some away, whatever else acts on their bodies.
// α goes to 1 for a spring that is too stiff for the ticks to show its swing, which then dies at once.

// aimSpring makes a row of that, given J₀, for q₊ = q + rate·dt.
func (m *mechanism) aimSpring(j *heldJoint, r *row, c *Constraint, dt float64) {
	stiff := float64(0.5 * c.Stiffness * dt * dt * m.system.mobility(r))
	alpha := 0.5 + 0.5*stiff/(1+stiff)
	resistance := float64(c.Stiffness*alpha*dt) + c.Damping
	r.soften(float64(resistance * dt))
	if resistance > 0 {
		start := j.start()
		past := j.meanRate(r, c.Coordinate, m.before, -dt)
		r.target = c.Stiffness * (c.Rest - start.value(c.Coordinate) + float64((1-alpha)*dt*past)) / resistance
	}
}

// bendSpring follows aimSpring, and makes q₊ linear about the guess instead, which ends at a pose.
func (m *mechanism) bendSpring(j *heldJoint, r *row, end *pose, dt float64) {
	if start, c := j.start(), m.solver.constraints[r.source].Coordinate; isSmooth(c, &start, end) {
		j.setJacobian(r, end, c)
		r.target += r.along(m.guess) + r.bias - (end.value(c)-start.value(c))/dt
	}
}

// meanRate returns that of a row's coordinate over some time from the start of the tick, at some velocities.
func (j *heldJoint) meanRate(r *row, c Coordinate, v []Motion, time float64) float64 {
	start, end := j.start(), j.moved(v, time)
	if !isSmooth(c, &start, &end) {
		return r.along(v) + r.bias
	}
	return (end.value(c) - start.value(c)) / time
}

// isSmooth reports whether a coordinate is, from one pose to another. A distance has a corner where its anchors pass each other.
func isSmooth(c Coordinate, from, to *pose) bool {
	return c != Distance || from.offset.Dot(to.offset) > float64(0.5*from.offset.Len()*to.offset.Len())
}
