package main

// pair is the velocities, or the moves, of a contact's two nodes.
type pair struct {
	machine
	a, b motion
}

func gatherPair(m machine, part string) *pair {
	return &pair{m, m.gather("a", part), m.gather("b", part)}
}

// storeInvMasses keeps in a batch what shove and turn need.
func storeInvMasses(m machine, a, b motion) {
	m.store("invMassAX", a.x)
	m.store("invMassAY", a.y)
	m.store("invInertiaA", a.angular)
	m.store("invMassBX", b.x)
	m.store("invMassBY", b.y)
	m.store("invInertiaB", b.angular)
}

func (p *pair) scatter(part string) {
	p.machine.scatter("a", part, p.a)
	p.machine.scatter("b", part, p.b)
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

// solvePoints returns the two normal impulses, solved together so as to favour neither side. Alone, each would become
//
//	alone = soften(λ - mass·(rate + slack))
//
// and it loses cross = soften(mass·coupling) for each unit that the other gains. The first is guessed as if both
// bore a load, for which gain is 1/(1 - cross₁·cross₂). Then each is mended in turn: that is exact, whichever do.
func (p *pair) solvePoints(slack1, slack2 value, gain string, soften func(value) value) (first, second value) {
	along, zero := p.alongNormal(), p.parameter("zero")
	point := func(name string, slack value) (was, alone, cross value) {
		was = p.field(name + "Impulse")
		rate := p.withTurning(along, name).plus(slack.plus(p.field(name + "Bias")))
		return was, soften(was.minus(rate.times(p.field(name + "Mass")))), soften(p.field(name + "Mass").times(p.field("coupling")))
	}
	was1, alone1, cross1 := point("first", slack1)
	was2, alone2, cross2 := point("second", slack2)
	first = alone1.minus(was1).minus(alone2.minus(was2).times(cross1)).times(p.field(gain)).plus(was1).atLeast(zero)
	second = alone2.minus(first.minus(was1).times(cross2)).atLeast(zero)
	first = alone1.minus(second.minus(was2).times(cross1)).atLeast(zero)
	return first, second
}

// solveFriction returns the new tangent impulse.
func (p *pair) solveFriction(load value) value {
	impulse := p.bounded("tangent", p.withTurning(p.alongTangent(), "tangent"), load)
	p.applyTangent(p.replace("tangent", impulse))
	return impulse
}

// solveRolling is friction against the difference of the spins.
func (p *pair) solveRolling(load value) {
	change := p.replace("rolling", p.bounded("rolling", p.a.angular.minus(p.b.angular), load))
	p.turn(change, change)
}

// bounded returns clamp(λ - mass·rate, ±limit·load).
func (p *pair) bounded(row string, rate, load value) value {
	limit := load.times(p.field(row + "Limit"))
	impulse := p.field(row + "Impulse").minus(rate.plus(p.field(row + "Bias")).times(p.field(row + "Mass")))
	return impulse.atMost(limit).atLeast(p.parameter("zero").minus(limit))
}

// replace stores a row's impulse, and returns by how much it has changed.
func (p *pair) replace(row string, impulse value) value {
	change := impulse.minus(p.field(row + "Impulse"))
	p.store(row+"Impulse", impulse)
	return change
}

func (p *pair) applyNormal(first, second value) {
	torque := func(lever string) value {
		return first.times(p.field("first" + lever)).plus(second.times(p.field("second" + lever)))
	}
	p.turn(torque("LeverA"), torque("LeverB"))
	p.shoveAlongNormal(first.plus(second))
}

func (p *pair) applyTangent(impulse value) {
	p.turn(impulse.times(p.field("tangentLeverA")), impulse.times(p.field("tangentLeverB")))
	p.shoveAlongTangent(impulse)
}

func (p *pair) shoveAlongNormal(impulse value) {
	p.shove(impulse.times(p.field("normalX")), impulse.times(p.field("normalY")))
}

func (p *pair) shoveAlongTangent(impulse value) {
	p.shove(impulse.times(p.parameter("zero").minus(p.field("normalY"))), impulse.times(p.field("normalX")))
}

// shove gives an impulse to a, and its opposite to b.
func (p *pair) shove(x, y value) {
	p.a.x = p.setAside(p.a.x.plus(x.times(p.field("invMassAX"))))
	p.b.x = p.setAside(p.b.x.minus(x.times(p.field("invMassBX"))))
	p.a.y = p.setAside(p.a.y.plus(y.times(p.field("invMassAY"))))
	p.b.y = p.setAside(p.b.y.minus(y.times(p.field("invMassBY"))))
}

// turn gives an angular impulse to a, and takes one from b.
func (p *pair) turn(a, b value) {
	p.a.angular = p.a.angular.plus(a.times(p.field("invInertiaA")))
	p.b.angular = p.b.angular.minus(b.times(p.field("invInertiaB")))
}
