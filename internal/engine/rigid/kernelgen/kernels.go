package main

// This file is the one description of the substeps' inner loops. A kernel runs once for each element
// of a slice, on all its lanes at once. Fields are those of batch, softNode and pass in ../batch.go, and of SoftContact.

func kernels() []kernel {
	return []kernel{
		{"prepare", overBatches, prepare},
		{"extrapolate", overNodes, extrapolate},
		{"push", overBatches, push},
		{"integrate", overNodes, integrate},
		{"relax", overBatches, relax},
		{"separate", overBatches, separate},
		{"finish", overBatches, finish},
	}
}

// The fields of the parts of a SoftContact that are both read and written.
func rowFields() [4]string    { return [4]string{"First", "Second", "Tangent", "Rolling"} }
func memoryFields() [4]string { return [4]string{"FirstMean", "SecondMean", "Age", "HasSecond"} }

func rows() [4]string { return [4]string{"first", "second", "tangent", "rolling"} }

// load copies the contacts into their lanes.
func load(m machine) {
	take := func(part string, fields [4]string, into ...string) {
		for i, v := range m.fetch(part, fields) {
			m.store(into[i], v)
		}
	}
	take("Axis", [4]string{"NormalX", "NormalY", "LeverA", "LeverB"}, "normalX", "normalY", "tangentLeverA", "tangentLeverB")
	point := [4]string{"LeverA", "LeverB", "Separation", "bias"}
	take("First", point, "firstLeverA", "firstLeverB", "firstSeparation", "firstBias")
	take("Second", point, "secondLeverA", "secondLeverB", "secondSeparation", "secondBias")
	take("Surface", [4]string{"Friction", "rolling", "tangentBias", "spinBias"}, "tangentLimit", "rollingLimit", "tangentBias", "rollingBias")
	for i, impulse := range m.fetch("Impulse", rowFields()) {
		m.store(rows()[i]+"Impulse", impulse.times(m.parameter("share")))
	}
}

// finish gives the contacts their results. A young one ages, and its means move towards its loads.
func finish(m machine) {
	var impulses [4]value
	for i, row := range rows() {
		impulses[i] = m.setAside(m.field(row + "Impulse").times(m.parameter("substeps")))
	}
	m.deposit("Impulse", rowFields(), impulses)
	m.deposit("Total", rowFields(), [4]value{m.field("firstTotal"), m.field("secondTotal"), m.field("tangentTotal"), m.parameter("zero")})

	memory := m.fetch("Memory", memoryFields())
	rate := m.parameter("meanRate").ifAbove(m.parameter("oldAge"), memory[2])
	for i := range 2 {
		memory[i] = m.setAside(memory[i].plus(impulses[i].minus(memory[i]).times(rate)))
	}
	memory[2] = memory[2].plus(m.parameter("ageing")).atMost(m.parameter("oldAge"))
	m.deposit("Memory", memoryFields(), memory)
}

// prepare finds the rows' masses and the springs' preloads, and warm-starts the first substep.
func prepare(m machine) {
	load(m)
	memory := m.fetch("Memory", memoryFields())
	a, b := m.gather("a", "invMass"), m.gather("b", "invMass")
	storeInvMasses(m, a, b)

	// How fast one row parts for a unit of impulse along another: an entry of K = J M⁻¹ Jᵀ.
	x, y := a.x.plus(b.x), a.y.plus(b.y)
	xx, yy := m.field("normalX").times(m.field("normalX")), m.field("normalY").times(m.field("normalY"))
	alongNormal, alongTangent := xx.times(x).plus(yy.times(y)), yy.times(x).plus(xx.times(y))
	response := func(linear value, row, other string) value {
		onA := m.field(row + "LeverA").times(a.angular).times(m.field(other + "LeverA"))
		return linear.plus(onA).plus(m.field(row + "LeverB").times(b.angular).times(m.field(other + "LeverB")))
	}
	zero, one := m.parameter("zero"), m.parameter("one")
	setMass := func(row string, k value) value {
		mass := one.over(k).ifAbove(k, zero)
		m.store(row+"Mass", mass)
		m.store(row+"Impulse", m.field(row+"Impulse").ifAbove(k, zero)) // or a lock would bear it for good
		return mass
	}
	// A contact with Static is rigid in both passes, since the engine lets nothing sink into a wall.
	yields := b.x.plus(b.y).plus(b.angular)
	m.store("firmness", one.minus(m.parameter("softness").ifAbove(yields, zero)))
	compliance := m.setAside(m.parameter("compliance").ifAbove(yields, zero))

	setMass("tangent", response(alongTangent, "tangent", "tangent"))
	setMass("rolling", a.angular.plus(b.angular))
	k11, k12 := m.setAside(response(alongNormal, "first", "first")), m.setAside(response(alongNormal, "first", "second"))
	k22 := response(alongNormal, "second", "second").ifAbove(memory[3], zero)
	m.store("coupling", k12)

	// See solvePoints. Two points that are nearly one row have no solution together, and are solved in turn.
	overlap := k12.times(setMass("first", k11)).times(k12.times(setMass("second", k22)))
	rigid, soft := one.minus(overlap), one.minus(overlap.times(m.field("firmness")).times(m.field("firmness")))
	m.store("rigidGain", one.over(rigid).ifAbove(rigid, m.parameter("leastIndependence")))
	m.store("softGain", one.over(soft).ifAbove(soft, m.parameter("leastIndependence")))

	// A spring under its mean load would overlap by compliance·k·mean, so it is made that much longer.
	// It is never pressed much further than its last load explains: the rest of an overlap is for separate, and launches nothing.
	preload := func(point string, k, mean value) {
		length := k.times(mean.times(m.parameter("share"))).times(compliance).atMost(m.parameter("mostPreload"))
		m.store(point+"Room", m.field(point+"Separation").plus(m.field("slop")))
		deepest := k.times(m.field(point + "Impulse")).times(m.parameter("minusMostCompliance"))
		m.store(point+"Separation", m.field(point+"Separation").minus(length).atLeast(deepest))
		m.store(point+"Total", zero)
	}
	preload("first", k11, memory[0])
	preload("second", k22, memory[1])
	m.store("tangentTotal", zero)

	p := gatherPair(m, "velocity")
	p.applyNormal(m.field("firstImpulse"), m.field("secondImpulse"))
	p.applyTangent(m.field("tangentImpulse"))
	p.turn(m.field("rollingImpulse"), m.field("rollingImpulse"))
	p.scatter("velocity")
}

// extrapolate starts a later substep. Forces and warm-started impulses are those of
// the substep before, so they change a node's velocity by as much as they did then.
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
//	λ     ← max(firmness·(λ - mass·(rate + slack)), 0)
//
// So a gap may close within the step, and an overlap opens slowly.
func push(m machine) {
	moves := gatherPair(m, "move")
	along := moves.alongNormal()
	slack1, slack2 := springSlack(m, "first", moves.withTurning(along, "first")), springSlack(m, "second", moves.withTurning(along, "second"))
	p := gatherPair(m, "velocity")
	first, second := p.solvePoints(slack1, slack2, "softGain", func(v value) value { return v.times(m.field("firmness")) })
	p.applyNormal(p.replace("first", first), p.replace("second", second))
	p.solveFriction(first.plus(second))
	p.scatter("velocity")
}

// springSlack returns the slack of a point that the nodes' moves have opened by some distance, and stores that for relax.
func springSlack(m machine, point string, opened value) value {
	s := opened.plus(m.field(point + "Bias").times(m.parameter("time"))).plus(m.field(point + "Separation"))
	closing := s.times(m.parameter("perStep"))
	m.store(point+"Slack", closing.atLeast(m.parameter("zero")))
	return m.setAside(closing.atLeast(s.times(m.parameter("pushRate"))).atLeast(m.parameter("minusPushSpeed")))
}

// separate is a Gauss-Seidel pass over the moves alone, with no friction, that opens overlaps deeper than a slop.
// Springs cannot do that where friction has locked a blow's overlaps in.
func separate(m machine) {
	p, zero := gatherPair(m, "move"), m.parameter("zero")
	along := p.alongNormal()
	depth := func(point string) value { return excessDepth(m, point, p.withTurning(along, point)) }
	first := depth("first").times(m.field("firstMass")).atLeast(zero)
	second := depth("second").minus(first.times(m.field("coupling"))).times(m.field("secondMass")).atLeast(zero)
	p.applyNormal(first, second)
	p.scatter("move")
}

// excessDepth returns by how much a pass of separate is to open such a point.
func excessDepth(m machine, point string, opened value) value {
	s := opened.plus(m.field(point + "Bias").times(m.parameter("time"))).plus(m.field(point + "Room"))
	return m.parameter("zero").minus(s).atMost(m.parameter("mostOpening"))
}

// relax is a rigid pass after the nodes have moved, with slack = max(s/h, 0). It takes back the speed with which push opened overlaps.
func relax(m machine) {
	p := gatherPair(m, "velocity")
	first, second := p.solvePoints(m.field("firstSlack"), m.field("secondSlack"), "rigidGain", func(v value) value { return v })
	p.applyNormal(p.replace("first", first), p.replace("second", second))
	m.store("firstTotal", first.plus(m.field("firstTotal")))
	m.store("secondTotal", second.plus(m.field("secondTotal")))
	load := first.plus(second)
	p.solveRolling(load)
	m.store("tangentTotal", p.solveFriction(load).plus(m.field("tangentTotal")))
	p.scatter("velocity")
}
