package rigid

import "slices"

// softMechanism is a thin mechanism in a soft island. Passes alone could not carry a heavy load along
// its light links, so it is solved directly in each substep. It has a system of its own, whose factorisation lasts.
type softMechanism struct {
	system
	nodes []int32 // by its own number: the substepper's
	first int     // of its rows in softJoints, of which the system has copies
}

// addMechanism gives rows and a system to the joints of a thin mechanism.
func (o *softJoints) addMechanism(s *Solver, t *substepper, joints []int32, dt float64) {
	o.mechanisms = slices.Grow(o.mechanisms, 1)[:len(o.mechanisms)+1] // with the buffers of an old one
	m, order := &o.mechanisms[len(o.mechanisms)-1], &s.system.order
	s.arrange(nil, joints)
	m.first, m.nodes, m.thin, m.rows = len(o.rows), resized(m.nodes, len(order.nodes)), true, m.rows[:0]
	m.v, m.invMass = resized(m.v, len(m.nodes)), m.invMass[:0]
	for i, node := range order.nodes {
		m.nodes[i] = t.number[node]
		m.invMass = append(m.invMass, t.nodes[m.nodes[i]].invMass.get())
	}
	m.matrix.shape(order.lowest, m.invMass)
	for _, i := range joints {
		o.addRows(s, t, i, s.Joints[i].first, dt)
	}
	for i := range o.rows[m.first:] {
		r := o.rows[m.first+i].row
		r.a, r.b = order.number[t.members[r.a]], order.number[t.members[r.b]]
		m.rows = append(m.rows, r)
	}
}

// solve is a substep's, for rows that have been aimed.
func (m *softMechanism) solve(rows []softRow, nodes []softNode) {
	const (
		mostSteps = 4
		tolerance = 1e-4 // px/s: about what float32 holds
	)
	rows = rows[m.first:][:len(m.rows)]
	for i, node := range m.nodes {
		m.v[i] = nodes[node].velocity.get()
	}
	for i := range rows {
		m.rows[i].target = rows[i].target
	}
	if m.iterate() > tolerance {
		m.markFree()
		for range mostSteps {
			if m.directStep() {
				break
			}
		}
	}
	for i := range rows {
		rows[i].impulse, rows[i].total = m.rows[i].impulse, rows[i].total+m.rows[i].impulse
	}
	for i := 1; i < len(m.nodes); i++ {
		nodes[m.nodes[i]].velocity.set(m.v[i])
	}
}
