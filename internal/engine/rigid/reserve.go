package rigid

import (
	"github.com/ballast/ballast/internal/base/buffer"
)

// Reserve makes room for some contacts, for the joints that there are, and for the
// largest island of them that is solved exactly.
func (s *Solver) Reserve(contacts int) {
	joints := 2 * len(s.Joints)
	nodes := 2*len(s.Nodes) + contacts/2
	buffer.Reserve(contacts, &s.Contacts)
	buffer.Reserve(nodes, &s.Nodes)
	buffer.Reserve(contacts, &s.exact, &s.changed, &s.struck, &s.islands.sorted)
	buffer.Reserve(nodes, &s.islands.parent, &s.islands.number, &s.islands.degree, &s.islands.of)
	buffer.Reserve(nodes, &s.islands.all)
	buffer.Reserve(contacts, &s.islands.edges, &s.given, &s.islands.given)
	s.fine.reserve(contacts, nodes)
	s.coarse.reserve(contacts, nodes)

	edges := min(contacts, mostContacts) + joints
	members := min(nodes, edges+2)
	s.system.reserve(members, edges)
	if joints > 0 {
		m := &s.mechanism
		buffer.Reserve(joints, &m.joints)
		buffer.Reserve(members, &m.invMass, &m.free, &m.before, &m.guess)
		buffer.Reserve(nodes, &m.twist)
		buffer.Reserve(nodes, &s.held)
		buffer.Reserve(contacts, &s.walls)
	}
}

func (y *system) reserve(nodes, edges int) {
	const rowsEach, cellsEach = 3, 9 * 4 // of an edge, and of a node whose width is 3
	o, m := &y.order, &y.matrix
	buffer.Reserve(rowsEach*edges, &y.rows)
	buffer.Reserve(nodes, &y.v, &y.invMass, &y.saved, &y.change, &m.scale)
	buffer.Reserve(nodes, &o.nodes, &o.lowest, &o.firstLink, &o.queue)
	buffer.Reserve(nodes, &o.branches)
	buffer.Reserve(edges, &o.pairs)
	buffer.Reserve(2*edges, &o.links)
	buffer.Reserve(3*nodes, &m.first, &m.origin)
	buffer.Reserve(3*nodes, &m.unknowns)
	buffer.Reserve(cellsEach*nodes, &m.cells)
}
