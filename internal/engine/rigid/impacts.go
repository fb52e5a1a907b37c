package rigid

import "slices"

// A blow is solved in rounds. In each, the bouncy points that are closing must part at
// Restitution times that speed, against all the contacts that do not bounce. The other bouncy
// points wait, and bounce in a later round if this one closes them. So a blow runs along a row of
// elastic balls, while a ball still bounces off a crate as off the floor under the crate.

// An island's rounds, less the last, are roundWork over its rows, but at least fewestRounds.
const (
	roundWork    = 1 << 14
	fewestRounds = 2
	mostRounds   = 128
)

// SolveImpacts stops or bounces the points that are closing at the end of a tick. The
// contacts must have been measured again, after the moves. It never adds energy, but
// for the work of what Static stands for, and it leaves Warm alone.
//
// Contacts that substeps have solved are left out. A blow on a Soft node
// waits too: the next SolveVelocities meets it, with the whole island behind the node.
func (s *Solver) SolveImpacts(dt float64) {
	s.findIslands(nil, nil)
	for _, is := range s.islands.all {
		contacts, joints := s.islands.contactsOf(is), s.islands.jointsOf(is)
		if slices.ContainsFunc(contacts, s.touchesSoft) || !s.anyCloses(contacts, dt) && !s.mechanism.anyStrains(joints, dt) {
			continue
		}
		s.arrange(contacts, joints)
		s.addVelocityRows(contacts)
		s.mechanism.addArrivingJoints(joints, dt)
		s.bounce(dt)
		s.aimImpact(dt, false)
		s.solveImpact()
		s.takeVelocities()
	}
}

func (s *Solver) touchesSoft(contact int32) bool {
	return s.Nodes[s.Contacts[contact].A].Soft || s.Nodes[s.Contacts[contact].B].Soft
}

func (s *Solver) anyCloses(contacts []int32, dt float64) bool {
	// Less is only what a turning contact gains in a tick by rounding, or what a solve left over.
	const least = 1e-3 // px/s
	for _, i := range contacts {
		c := &s.Contacts[i]
		for j := range c.Count {
			p := &c.Points[j]
			if c.rate(p, &s.Nodes[c.A].Velocity, &s.Nodes[c.B].Velocity)+p.Bias < -least-p.gap()/dt {
				return true
			}
		}
	}
	return false
}

// bounces reports whether a point that is closing at some speed does.
func (c *Contact) bounces(p *Point, closing, dt float64) bool {
	return float64(c.Restitution*closing) > max(c.MinBounce, speedTolerance) && float64(closing*dt) > p.gap()
}

// bounceBeforeForces leaves the tick's forces out, since a body that they press on its floor is not striking it.
func (s *Solver) bounceBeforeForces(contacts, joints []int32, given []edge, dt float64) {
	struck := func(contact int32) bool {
		c := &s.Contacts[contact]
		if c.Restitution == 0 {
			return false
		}
		a, b := s.Nodes[c.A].Velocity.sub(s.Nodes[c.A].Gain), s.Nodes[c.B].Velocity.sub(s.Nodes[c.B].Gain)
		for j := range c.Count {
			if p := &c.Points[j]; c.bounces(p, -(c.rate(p, &a, &b) + p.Bias), dt) {
				return true
			}
		}
		return false
	}
	if !slices.ContainsFunc(contacts, struck) {
		return
	}
	y, count := &s.system, len(s.Contacts)
	contacts = s.withGiven(contacts, given)
	s.arrange(contacts, joints)
	s.addVelocityRows(contacts)
	for i, node := range y.order.nodes {
		y.v[i] = y.v[i].sub(s.Nodes[node].Gain)
	}
	s.mechanism.addImpactJoints(joints)
	s.bounce(dt)
	for i, node := range y.order.nodes {
		y.v[i] = y.v[i].add(s.Nodes[node].Gain)
	}
	s.takeVelocities()
	s.Contacts = s.Contacts[:count]
}

// withGiven adds a Contact for each of some that came by AddSoft, and lists them after others.
func (s *Solver) withGiven(contacts []int32, given []edge) []int32 {
	s.struck = append(s.struck[:0], contacts...)
	for _, e := range given {
		s.struck = append(s.struck, int32(len(s.Contacts)))
		s.Soft[e.contact].describe(s.Add(e.a, e.b))
	}
	return s.struck
}

func (s *Solver) bounce(dt float64) {
	for range min(max(roundWork/len(s.system.rows), fewestRounds), mostRounds) {
		if !s.aimImpact(dt, true) {
			return
		}
		s.solveImpact()
	}
}

// aimImpact sets the targets of a round, and reports whether any point bounces in it.
func (s *Solver) aimImpact(dt float64, elastic bool) (bounces bool) {
	y := &s.system
	for i := range y.rows {
		r := &y.rows[i]
		r.impulse = 0
		if r.isJoint() {
			continue
		}
		r.target = 0
		if !r.isNormal() {
			continue
		}
		c := &s.Contacts[r.source]
		p, closing := &c.Points[r.kind], r.deficit(y.v)
		switch {
		case !elastic || c.Restitution == 0:
			r.target = -p.gap() / dt
		case r.mass > 0 && c.bounces(p, closing, dt):
			r.target, bounces = float64(c.Restitution*closing), true
		default:
			r.target = disabled
		}
	}
	return bounces
}

// solveImpact solves a round. With friction, or with several restitutions, its impulses λ could add
// energy. A share α of them adds α·λᵀrate₀ + ½α²·λᵀAλ, so it takes no more than makes that zero.
func (s *Solver) solveImpact() {
	y := &s.system
	launchSpeed := y.launchSpeed()
	y.solve(speedTolerance)
	y.solveIfCrushed(launchSpeed)
	s.mechanism.unjamImpact()
	taken, curvature := 0.0, 0.0
	for i := range y.rows {
		r := &y.rows[i]
		before := r.along(y.saved)
		taken -= float64(r.impulse * (before + r.bias))
		curvature += float64(r.impulse * (r.along(y.v) - before))
	}
	if curvature > 0 && curvature > float64(2*taken) {
		share := max(2*taken/curvature, 0)
		for i := range y.rows {
			y.rows[i].impulse = float64(y.rows[i].impulse * share)
		}
		for i, before := range y.saved {
			y.v[i] = before.add(y.v[i].sub(before).scale(share))
		}
	}
	s.tallyImpulses()
}
