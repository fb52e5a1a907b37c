package rigid

import "github.com/ballast/ballast/internal/engine/exact"

const (
	// speedTolerance, in px/s, is the error at which a solve of velocities stops.
	speedTolerance = 1e-7
	// warmShare of the last tick's impulses is the first guess. Loads that cancel, as from wall
	// to wall, would otherwise never lessen, and their friction would hold a body for good.
	warmShare = 0.9
)

// SolveVelocities makes the nodes' velocities obey the contacts over a tick of dt seconds,
// and bounces the pairs that were closing before its forces acted. It sets each node's Move and
// Soft, and each contact's Warm.
func (s *Solver) SolveVelocities(dt float64) {
	s.exact, s.walls, s.solved = s.exact[:0], s.walls[:0], 0
	s.findIslands(nil)
	for i := range s.islands.all {
		is := &s.islands.all[i]
		contacts, joints := s.islands.contactsOf(*is), s.islands.jointsOf(*is)
		if is.bouncy {
			s.bounceBeforeForces(contacts, joints, dt)
		}
		is.soft = len(contacts) > mostContacts || !s.arrange(contacts, joints)
		if !is.soft {
			s.solveExactly(contacts, joints, dt)
		}
	}
	for i := range s.Nodes {
		s.Nodes[i].Soft = false
	}
	s.fine.edges, s.coarse.edges, s.solved = s.fine.edges[:0], s.coarse.edges[:0], len(s.Contacts)
	for _, e := range s.islands.edges {
		is := &s.islands.all[e.island]
		switch {
		case !is.soft:
			s.exact = append(s.exact, e.contact)
			continue
		case is.isFine():
			s.fine.edges = append(s.fine.edges, e)
		default:
			s.coarse.edges = append(s.coarse.edges, e)
		}
		s.Nodes[e.a].Soft, s.Nodes[e.b].Soft = true, e.b != Static
	}
	if s.shareOutJoints() {
		s.findLoose()
		s.findWalls()
		s.dampTwist(dt)
	}
	s.fine.solve(s, fine(), dt)
	s.coarse.solve(s, coarse(), dt)
	for i := range s.Nodes {
		if n := &s.Nodes[i]; !n.Soft {
			n.Move = n.Velocity.scale(dt)
		}
	}
}

// arrange gives the system an island's nodes and their velocities, and reports whether it is thin.
func (s *Solver) arrange(contacts, joints []int32) bool {
	y := &s.system
	y.order.list(s, contacts, joints)
	y.thin = len(contacts) <= mostContacts && y.order.narrow(len(joints) > 0)
	s.mechanism.joints = s.mechanism.joints[:0]
	y.rows, y.v, y.invMass = y.rows[:0], y.v[:0], y.invMass[:0]
	for _, node := range y.order.nodes {
		y.v, y.invMass = append(y.v, s.Nodes[node].Velocity), append(y.invMass, s.Nodes[node].InvMass)
	}
	if y.thin {
		y.matrix.shape(y.order.lowest, y.invMass)
	}
	return y.thin
}

func (s *Solver) addVelocityRows(contacts []int32) {
	y := &s.system
	for _, i := range contacts {
		c := &s.Contacts[i]
		y.addRows(c, i, y.order.number[c.A], y.order.number[c.B], true)
	}
}

func (s *Solver) solveExactly(contacts, joints []int32, dt float64) {
	y := &s.system
	s.addVelocityRows(contacts)
	for i := range y.rows {
		r := &y.rows[i]
		c := &s.Contacts[r.source]
		if r.isNormal() {
			r.target = -c.Points[r.kind].gap() / dt
		}
		if r.mass > 0 {
			r.step = float64(warmShare * *c.Warm.of(r.kind))
		}
	}
	contactRows := len(y.rows)
	if len(joints) > 0 {
		s.mechanism.solveMechanism(joints, dt)
	} else {
		launchSpeed := y.launchSpeed()
		y.warmStart()
		y.solve(speedTolerance)
		y.solveIfCrushed(launchSpeed)
	}
	for _, i := range contacts {
		s.Contacts[i].Warm = Warm{}
	}
	for i := range contactRows {
		r := &y.rows[i]
		warm := &s.Contacts[r.source].Warm
		*warm.of(r.kind) = r.impulse
		if r.isNormal() {
			warm.Points[r.kind].Mean = r.impulse
		}
	}
	s.tallyImpulses()
	s.takeVelocities()
}

// gap returns how far a point may close. One that touches may not, however it was rounded.
func (p *Point) gap() float64 {
	if p.Separation > exact.Touch {
		return p.Separation
	}
	return 0
}

func (w *Warm) of(kind rowKind) *float64 {
	switch kind {
	case sliding:
		return &w.Tangent
	case rolling:
		return &w.Rolling
	default:
		return &w.Points[kind].Impulse
	}
}

func (s *Solver) tallyImpulses() {
	for i := range s.system.rows {
		r := &s.system.rows[i]
		if r.isNormal() {
			s.Contacts[r.source].Points[r.kind].Applied += r.impulse
		} else if r.kind == sliding {
			s.Contacts[r.source].TangentApplied += r.impulse
		}
	}
	s.mechanism.tallyJoints()
}

func (s *Solver) takeVelocities() {
	y := &s.system
	for i := 1; i < len(y.v); i++ {
		s.Nodes[y.order.nodes[i]].Velocity = y.v[i]
	}
}
