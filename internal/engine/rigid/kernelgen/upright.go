package main

// These are push, relax and separate for nodes that cannot turn and contacts of one point, as in a crowd of
// circles. They leave out only terms that are zero there, and so give the same bits for half the work.

func uprightKernels() []kernel {
	return []kernel{
		{"pushUpright", overBatches, pushUpright},
		{"relaxUpright", overBatches, relaxUpright},
		{"separateUpright", overBatches, separateUpright},
	}
}

func pushUpright(m machine) {
	slack := springSlack(m, "first", gatherPair(m, "move").alongNormal())
	p := gatherPair(m, "velocity")
	p.settleUpright(p.solveUpright(slack).times(m.field("firmness")).atLeast(m.parameter("zero")))
}

func relaxUpright(m machine) {
	p := gatherPair(m, "velocity")
	impulse := p.solveUpright(m.field("firstSlack")).atLeast(m.parameter("zero"))
	m.store("firstTotal", impulse.plus(m.field("firstTotal")))
	m.store("tangentTotal", p.settleUpright(impulse).plus(m.field("tangentTotal")))
}

func separateUpright(m machine) {
	p := gatherPair(m, "move")
	p.shoveAlongNormal(excessDepth(m, "first", p.alongNormal()).times(m.field("firstMass")).atLeast(m.parameter("zero")))
	p.scatter("move")
}

// solveUpright returns λ - mass·(rate + slack).
func (p *pair) solveUpright(slack value) value {
	return p.field("firstImpulse").minus(p.alongNormal().plus(slack.plus(p.field("firstBias"))).times(p.field("firstMass")))
}

// settleUpright applies a new normal impulse and then friction, whose impulse it returns.
func (p *pair) settleUpright(impulse value) value {
	p.shoveAlongNormal(p.replace("first", impulse))
	friction := p.bounded("tangent", p.alongTangent(), impulse)
	p.shoveAlongTangent(p.replace("tangent", friction))
	p.scatter("velocity")
	return friction
}
