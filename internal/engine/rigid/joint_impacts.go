package rigid

// Joints pass a blow on, and take one of their own where a rope goes taut or a limit is met.
// A bound that is not reached takes no part.

// addImpactJoints gives the system the rows of some joints for a blow at the start of the tick. They keep the rates that they have.
func (m *mechanism) addImpactJoints(joints []int32) {
	y := m.system
	m.addJointRows(joints, Bound)
	for i := range m.joints {
		j := &m.joints[i]
		start := j.start()
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			if c := &m.solver.constraints[r.source]; r.kind != transverse && c.isTaut(r.kind, start.value(c.Coordinate)) {
				j.setJacobian(r, &start, c.Coordinate)
				r.mass, r.target = reciprocal(y.mobility(r)), -violation(r.kind, -(r.along(y.v)+r.bias))
			}
		}
	}
}

// addArrivingJoints is addImpactJoints for the end of the tick.
func (m *mechanism) addArrivingJoints(joints []int32, dt float64) {
	y := m.system
	m.addJointRows(joints, Bound)
	for i := range m.joints {
		j := &m.joints[i]
		end := m.arrival(j.Joint)
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			if c := &m.solver.constraints[r.source]; r.kind != transverse && c.isTaut(r.kind, end.value(c.Coordinate)) {
				r.target = m.chordRate(j.Joint, r, &end, c.Coordinate, dt)
				r.mass = reciprocal(y.mobility(r))
			}
		}
	}
}

func (m *mechanism) arrival(j *Joint) pose {
	return j.after(m.solver.Nodes[j.A].Move, m.solver.Nodes[j.B].Move, j.CarriedMove)
}

// chordRate sets a row's Jacobian at the end of the tick, and returns the rate that a coordinate has there though it
// stays the same. That is not zero, since a velocity lies along the chord by which its body came:
//
//	(J·move − (q_end − q_start)) / dt
func (m *mechanism) chordRate(j *Joint, r *row, end *pose, c Coordinate, dt float64) float64 {
	moved, start := *j, j.start()
	moved.CarriedVelocity = j.CarriedMove
	moved.setJacobian(r, end, c)
	along := r.onA.dot(m.solver.Nodes[j.B].Move) - r.onB.dot(m.solver.Nodes[j.A].Move) + r.bias
	j.setJacobian(r, end, c)
	return (along - (end.value(c) - start.value(c))) / dt
}

// anyStrains reports whether the nodes' velocities would take one of some joints beyond a bound that it has reached.
func (m *mechanism) anyStrains(joints []int32, dt float64) bool {
	for _, index := range joints {
		j := &m.solver.Joints[index]
		end := m.arrival(j)
		for _, c := range m.solver.ConstraintsOf(j) {
			q := end.value(c.Coordinate)
			low, high := c.isTaut(lowerBound, q), c.isTaut(upperBound, q)
			if c.Law != Bound || !low && !high {
				continue
			}
			var r row
			shortfall := m.chordRate(j, &r, &end, c.Coordinate, dt)
			shortfall -= r.onA.dot(m.solver.Nodes[j.B].Velocity) - r.onB.dot(m.solver.Nodes[j.A].Velocity) + r.bias
			if (low && shortfall > 0 || high && shortfall < 0) && float64(inPixels(c.Coordinate, shortfall)*dt) > 4*jointSlop {
				return true
			}
		}
	}
	return false
}
