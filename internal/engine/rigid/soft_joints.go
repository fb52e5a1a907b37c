package rigid

import "github.com/ballast/ballast/geom"

// The joints of a soft island take part in its substeps, with their Jacobians fixed for the tick as the contacts' are.
//
// A mechanism that is thin is solved directly: see softMechanism. Any other, such as a net, is loose: it
// is solved by passes, and its bounds are springs in the push pass as contacts are, which alone closes them.

// softJoints is a substepper's part for joints.
type softJoints struct {
	links      []edge // all of them, between the solver's nodes
	pins       []edge // the loose ones that the vector kernel holds together, between numbers
	colours    colouring
	batches    []pinBatch
	rows       []softRow // all other constraints, those of loose joints first
	looseRows  int
	mechanisms []softMechanism
}

// findLoose marks the soft islands' joints that cannot be solved directly. It leaves the islands as SolveMoves would find them.
func (s *Solver) findLoose() {
	for _, is := range s.islands.all {
		if is.soft && is.count+is.givenCount == 0 { // it is one mechanism, and has been found not to be thin
			s.markLoose(s.islands.jointsOf(is))
		}
	}
	s.findIslands(nil, nil)
	for _, is := range s.islands.all {
		if joints := s.islands.jointsOf(is); s.isSoft(joints) && !s.arrange(nil, joints) {
			s.markLoose(joints)
		}
	}
}

// findWalls lists the contacts between Static and the soft islands' thin mechanisms. SolveMoves closes those
// mechanisms, and must not do so into a wall: the wall has the last word, which would leave the joint open.
func (s *Solver) findWalls() {
	s.held = zeroed(s.held, len(s.Nodes))
	for _, e := range s.islands.links {
		s.held[e.a], s.held[e.b] = true, true
	}
	for _, edges := range [...][]edge{s.fine.contacts, s.coarse.contacts} {
		for _, e := range edges {
			if e.b == Static && s.held[e.a] {
				s.walls = append(s.walls, e.contact)
			}
		}
	}
}

func (s *Solver) markLoose(joints []int32) {
	for _, i := range joints {
		s.Joints[i].loose = true
	}
}

func (s *Solver) isSoft(joints []int32) bool {
	return len(joints) > 0 && s.Nodes[s.Joints[joints[0]].node()].Soft
}

// node returns one of a joint's that is not Static.
func (j *Joint) node() int32 { return max(j.A, j.B) }

// dampTwist gives the nodes of soft joints their geometric stiffness, from the last tick's impulses. As in followTangents, it only damps.
func (s *Solver) dampTwist(dt float64) {
	m := &s.mechanism
	m.twist = zeroed(m.twist, len(s.Nodes))
	for _, links := range [...][]edge{s.fine.joints.links, s.coarse.joints.links} {
		for _, e := range links {
			j := &s.Joints[e.contact]
			j.addTwists(s.ConstraintsOf(j), m.twist)
		}
	}
	for i, twist := range m.twist {
		if n := &s.Nodes[i]; twist > 0 && n.InvMass.Angular > 0 {
			share := 1 / (1 + float64(twist*dt*n.InvMass.Angular))
			spin := float64(share * n.Velocity.Angular)
			n.Gain.Angular, n.Velocity.Angular, n.InvMass.Angular = n.Gain.Angular+(spin-n.Velocity.Angular), spin, float64(share*n.InvMass.Angular)
		}
	}
}

// addTwists is addTwist for all of a joint's constraints, by the solver's nodes.
func (j *Joint) addTwists(constraints []Constraint, twist []float64) {
	a, b := &twist[j.A], &twist[j.B]
	if j.pinned { // its directions are the axes, and all else that it has is about its angle
		x, y := constraints[0].Impulse, constraints[1].Impulse
		if j.TurnsA {
			*a = *a - float64(x*j.ArmA.X) - float64(y*j.ArmA.Y)
		}
		if j.TurnsB {
			*b = *b + float64(x*j.ArmB.X) + float64(y*j.ArmB.Y)
		}
		return
	}
	start := j.start()
	for i := range constraints {
		j.addTwist(a, b, &start, constraints[i].Coordinate, constraints[i].Impulse)
	}
}

// pack copies the joints, once the substepper has its nodes.
func (o *softJoints) pack(s *Solver, t *substepper, dt float64) {
	share := 1 / float64(t.substeps)
	o.pins, o.rows = o.pins[:0], o.rows[:0]
	for i := range o.links {
		e := &o.links[i]
		j := &s.Joints[e.contact]
		first := j.first
		if j.loose && j.isPin(s.Nodes) {
			o.pins, first = append(o.pins, edge{}), first+2
			pin := &o.pins[len(o.pins)-1]
			pin.a, pin.b, pin.contact = t.number[e.a], t.number[e.b], e.contact
		}
		if j.loose && first < j.end {
			o.addRows(s, t, e.contact, first, dt)
		}
	}
	o.looseRows, o.mechanisms = len(o.rows), o.mechanisms[:0]
	for i := 0; i < len(s.islands.all) && len(o.links) > 0; i++ {
		joints := s.islands.jointsOf(s.islands.all[i])
		if len(joints) > 0 && !s.Joints[joints[0]].loose && t.number[s.Joints[joints[0]].node()] != 0 {
			o.addMechanism(s, t, joints, dt)
		}
	}
	o.batches = resized(o.batches, o.colours.assign(o.pins, len(t.nodes)))
	for _, i := range o.colours.partial {
		o.batches[i] = pinBatch{}
	}
	for i, e := range o.pins {
		j, place := &s.Joints[e.contact], o.colours.places[i]
		o.batches[place/batchSize].set(place, j, t, geom.V(s.constraints[j.first].Impulse, s.constraints[j.first+1].Impulse).Scale(share))
	}
}

func (o *softJoints) prepare(k *kernels, nodes []softNode, p *pass) {
	k.preparePins(o.batches, nodes, p)
	for i := range o.rows {
		o.rows[i].apply(o.rows[i].impulse, nodes)
	}
}

func (o *softJoints) push(k *kernels, nodes []softNode, p *pass, time, step float64) {
	for i := range o.rows {
		o.rows[i].aim(nodes, time, step)
	}
	for i := range o.looseRows {
		o.solveRow(i, nodes, true)
	}
	for i := range o.mechanisms {
		o.mechanisms[i].solve(o.rows, nodes)
	}
	k.pushPins(o.batches, nodes, p)
}

func (o *softJoints) relax(k *kernels, nodes []softNode, p *pass) {
	for i := range o.looseRows {
		o.solveRow(i, nodes, false)
		o.rows[i].total += o.rows[i].impulse
	}
	k.relaxPins(o.batches, nodes, p)
}

func (o *softJoints) unpack(s *Solver, substeps int) {
	for i, e := range o.pins {
		j, place := &s.Joints[e.contact], o.colours.places[i]
		last, total := o.batches[place/batchSize].get(place, j)
		last, j.Applied.Linear = last.Scale(float64(substeps)), j.Applied.Linear.Add(total)
		s.constraints[j.first].Impulse, s.constraints[j.first+1].Impulse = last.X, last.Y
	}
	for i := range o.rows {
		s.constraints[o.rows[i].source].Impulse = 0
	}
	for i := range o.rows {
		r := &o.rows[i]
		c := &s.constraints[r.source]
		if r.kind != transverse {
			c.Impulse += float64(r.impulse * float64(substeps))
		}
		s.Joints[r.joint].tally(&r.row, c.Coordinate, r.total)
	}
}
