package main

// This file is the one description of the substeps' inner loops. A kernel runs once for each element
// of a slice, on all its lanes at once. Fields are those of batch, softNode and pass in ../batch.go.

func kernels() []kernel {
	return []kernel{
		{"extrapolate", overNodes, extrapolate},
		{"push", overBatches, push},
		{"integrate", overNodes, integrate},
		{"relax", overBatches, relax},
	}
}

// extrapolate starts a substep. Forces and warm-started impulses are those of the
// substep before, so they change a node's velocity by as much as they did then.
func extrapolate(m machine) {
	now := m.load("velocity")
	m.store("velocity", now.plus(now.minus(m.field("previous"))))
	m.store("previous", now)
}

func integrate(m machine) {
	m.store("move", m.field("move").plus(m.field("velocity").times(m.parameter("step"))))
}

// push is a Gauss-Seidel pass in which contacts are damped springs. With s a point's separation now, and h the step:
//
//	slack = max(s/h, pushRate·s, -pushSpeed)
//	λ     ← max(stiffness·(λ - mass·(u + slack)), 0)
//
// So a gap may close within the step, and an overlap opens slowly.
func push(m machine) {
	moves := gatherPair(m, "move")
	along := moves.alongNormal()
	var slack [2]value
	for i, point := range points() {
		s := moves.withTurning(along, point).plus(m.field(point + "Bias").times(m.parameter("time"))).plus(m.field(point + "Separation"))
		closing := s.times(m.parameter("perStep"))
		m.store(point+"Slack", closing.atLeast(m.parameter("zero")))
		slack[i] = closing.atLeast(s.times(m.parameter("pushRate"))).atLeast(m.parameter("minusPushSpeed"))
	}
	p := gatherPair(m, "velocity")
	var impulses [2]value
	for i, point := range points() {
		impulses[i] = p.solveNormal(point, slack[i], true)
	}
	p.solveFriction(impulses[0].plus(impulses[1]))
	p.scatter()
}

// relax is a rigid pass after the nodes have moved. It takes back the speed with which push opened overlaps.
//
//	λ ← max(λ - mass·(u + max(s/h, 0)), 0)
func relax(m machine) {
	p := gatherPair(m, "velocity")
	var impulses [2]value
	for i, point := range points() {
		impulses[i] = p.solveNormal(point, m.field(point+"Slack"), false)
		m.store(point+"Total", impulses[i].plus(m.field(point+"Total")))
	}
	load := impulses[0].plus(impulses[1])
	p.solveRolling(load)
	m.store("tangentTotal", p.solveFriction(load).plus(m.field("tangentTotal")))
	p.scatter()
}

func points() [2]string { return [2]string{"first", "second"} }

// pair is the velocities, or the moves, of a contact's two nodes.
type pair struct {
	machine
	a, b motion
}

func gatherPair(m machine, part string) *pair {
	return &pair{m, m.gather("a", part), m.gather("b", part)}
}

func (p *pair) scatter() {
	p.machine.scatter("a", "velocity", p.a)
	p.machine.scatter("b", "velocity", p.b)
}

// alongNormal returns (a - b)·n.
func (p *pair) alongNormal() value {
	return p.a.x.minus(p.b.x).times(p.field("normalX")).plus(p.a.y.minus(p.b.y).times(p.field("normalY")))
}

// alongTangent returns (a - b)·t, where t = (-n.y, n.x).
func (p *pair) alongTangent() value {
	return p.a.y.minus(p.b.y).times(p.field("normalX")).minus(p.a.x.minus(p.b.x).times(p.field("normalY")))
}

// withTurning adds what the nodes' turning contributes to a row.
func (p *pair) withTurning(linear value, row string) value {
	return linear.plus(p.a.angular.times(p.field(row + "LeverA")).minus(p.b.angular.times(p.field(row + "LeverB"))))
}

func (p *pair) solveNormal(point string, slack value, soft bool) value {
	u := p.withTurning(p.alongNormal(), point).plus(slack.plus(p.field(point + "Bias")))
	was := p.load(point + "Impulse")
	now := was.minus(u.times(p.field(point + "Mass")))
	if soft {
		now = now.times(p.parameter("stiffness"))
	}
	now = now.atLeast(p.parameter("zero"))
	p.store(point+"Impulse", now)
	change := now.minus(was)
	p.turn(change.times(p.field(point+"LeverA")), change.times(p.field(point+"LeverB")))
	p.shove(change.times(p.field("normalX")), change.times(p.field("normalY")))
	return now
}

// solveFriction does λt ← clamp(λt - mass·u, ±friction·load), and returns λt.
func (p *pair) solveFriction(load value) value {
	now, change := p.solveBounded("tangent", p.withTurning(p.alongTangent(), "tangent"), load)
	p.turn(change.times(p.field("tangentLeverA")), change.times(p.field("tangentLeverB")))
	p.shove(change.times(p.parameter("zero").minus(p.field("normalY"))), change.times(p.field("normalX")))
	return now
}

// solveRolling is friction against the difference of the spins.
func (p *pair) solveRolling(load value) {
	_, change := p.solveBounded("rolling", p.a.angular.minus(p.b.angular), load)
	p.turn(change, change)
}

func (p *pair) solveBounded(row string, u, load value) (now, change value) {
	limit, was := load.times(p.field(row+"Limit")), p.load(row+"Impulse")
	now = was.minus(u.plus(p.field(row + "Bias")).times(p.field(row + "Mass")))
	now = now.atMost(limit).atLeast(p.parameter("zero").minus(limit))
	p.store(row+"Impulse", now)
	return now, now.minus(was)
}

// shove gives an impulse to a, and its opposite to b.
func (p *pair) shove(x, y value) {
	p.a.x, p.b.x = p.a.x.plus(x.times(p.field("invMassAX"))), p.b.x.minus(x.times(p.field("invMassBX")))
	p.a.y, p.b.y = p.a.y.plus(y.times(p.field("invMassAY"))), p.b.y.minus(y.times(p.field("invMassBY")))
}

// turn gives an angular impulse to a, and takes one from b.
func (p *pair) turn(a, b value) {
	p.a.angular = p.a.angular.plus(a.times(p.field("invInertiaA")))
	p.b.angular = p.b.angular.minus(b.times(p.field("invInertiaB")))
}
