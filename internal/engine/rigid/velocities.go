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
// and bounces the pairs that were closing before its forces acted. It sets each node's Move,
// Soft and Wide, and each contact's Warm.
func (s *Solver) SolveVelocities(dt float64) {
	s.exact, s.walls, s.solved = s.exact[:0], s.walls[:0], 0
	s.findIslands(nil, s.given)
	for i := range s.islands.all {
		is := &s.islands.all[i]
		contacts, joints, given := s.islands.contactsOf(*is), s.islands.jointsOf(*is), s.islands.givenOf(*is)
		if is.bouncy {
			s.bounceBeforeForces(contacts, joints, given, dt)
		}
		is.wide = is.isLarge() || !s.arrangeWith(contacts, joints, given)
		is.soft = is.wide || is.givenCount > 0
		if !is.soft {
			s.solveExactly(contacts, joints, dt)
		}
	}
	s.shareOut()
	if len(s.fine.joints.links)+len(s.coarse.joints.links) > 0 {
		s.findLoose()
		s.findWalls()
		s.dampTwist(dt)
	}
	s.fine.solve(dt)
	s.coarse.solve(dt)
	for i := range s.Nodes {
		if n := &s.Nodes[i]; !n.Soft {
			n.Move = n.Velocity.scale(dt)
		}
	}
}

// shareOut gives the soft islands to the substeppers, and lists the contacts of the others.
func (s *Solver) shareOut() {
	for i := range s.Nodes {
		s.Nodes[i].Soft, s.Nodes[i].Wide = false, false
	}
	s.fine.reset(s, fine())
	s.coarse.reset(s, coarse())
	s.solved = len(s.Contacts)
	s.shareOutGiven()
	for _, e := range s.islands.edges {
		if t := s.enterEnds(e); t != nil {
			t.contacts = append(t.contacts, e)
		} else {
			s.exact = append(s.exact, e.contact)
		}
	}
	for _, e := range s.islands.links {
		if t := s.enterEnds(e); t != nil {
			t.joints.links = append(t.joints.links, e)
		}
	}
}

func (s *Solver) shareOutGiven() {
	g := &s.islands
	for node, degree := range g.degree {
		if degree > 0 {
			is := &g.all[g.of[node]]
			s.substepperOf(is).add(int32(node), is.wide)
		}
	}
	s.fine.take(s.given)
	s.coarse.take(s.given)
}

func (s *Solver) substepperOf(is *island) *substepper {
	if is.count+is.givenCount+is.jointCount <= fineContacts {
		return &s.fine
	}
	return &s.coarse
}

// enterEnds gives an edge's nodes to its substepper and returns that, or nil if its island is not soft.
func (s *Solver) enterEnds(e edge) *substepper {
	is := &s.islands.all[e.island]
	if !is.soft {
		return nil
	}
	t := s.substepperOf(is)
	for _, node := range [...]int32{e.a, e.b} {
		if t.number[node] == 0 && node != Static {
			t.add(node, is.wide)
		}
	}
	return t
}

// arrange gives the system an island's nodes and their velocities, and reports whether it is thin.
func (s *Solver) arrange(contacts, joints []int32) bool { return s.arrangeWith(contacts, joints, nil) }

func (s *Solver) arrangeWith(contacts, joints []int32, given []edge) bool {
	y := &s.system
	y.order.list(s, contacts, joints)
	for _, e := range given {
		y.order.meet(e.a, e.b)
	}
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
