package rigid

// addImpactJoints gives the system the rows by which joints pass on a blow, at the start of the tick or at its end.
// They keep the rates that they have, which follow their chords. A bound that is not reached takes no part.
func (s *Solver) addImpactJoints(joints []int32, atEnd bool) {
	y, m := &s.system, &s.mechanism
	s.addJointRows(joints, true)
	for i := range m.joints {
		j := &m.joints[i]
		p := j.start()
		if atEnd {
			p = j.after(s.Nodes[j.A].Move, s.Nodes[j.B].Move, j.CarriedMove)
		}
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			c := &s.constraints[r.source]
			if r.kind == transverse || !c.isTaut(r.kind, p.value(c.Coordinate)) {
				continue
			}
			j.setJacobian(r, &p, c.Coordinate)
			rate := r.along(y.v) + r.bias
			r.mass, r.target = reciprocal(y.mobility(r)), -violation(r.kind, -rate)
		}
	}
}
