package main

// These kernels hold two anchors together. Fields are those of pinBatch in ../pins.go.

func pinKernels() []kernel {
	return []kernel{
		{"preparePins", overPins, preparePins},
		{"pushPins", overPins, pushPins},
		{"relaxPins", overPins, relaxPins},
	}
}

// preparePins inverts K = J M⁻¹ Jᵀ, and warm-starts the first substep.
func preparePins(m machine) {
	a, b := m.gather("a", "invMass"), m.gather("b", "invMass")
	storeInvMasses(m, a, b)
	turning := func(axis, other string) value {
		onA := m.field("leverA" + axis).times(a.angular).times(m.field("leverA" + other))
		return onA.plus(m.field("leverB" + axis).times(b.angular).times(m.field("leverB" + other)))
	}
	xx, yy := m.setAside(a.x.plus(b.x).plus(turning("X", "X"))), m.setAside(a.y.plus(b.y).plus(turning("Y", "Y")))
	xy, zero := turning("X", "Y"), m.parameter("zero")

	// Each is divided before it is multiplied, so that no mass takes a product out of float32's range.
	slope := xy.over(xx).ifAbove(xx, zero)
	rest := yy.minus(slope.times(xy))
	massYY := m.parameter("one").over(rest).ifAbove(rest, zero)
	m.store("massYY", massYY)
	m.store("massXY", zero.minus(slope.times(massYY)))
	m.store("massXX", m.parameter("one").over(xx).ifAbove(xx, zero).plus(slope.times(slope).times(massYY)))
	m.store("totalX", zero)
	m.store("totalY", zero)

	p := gatherPair(m, "velocity")
	p.applyPin(m.field("impulseX"), m.field("impulseY"))
	p.scatter("velocity")
}

// pushPins is a Gauss-Seidel pass in which pins are damped springs. With d the gap between the anchors now:
//
//	λ ← firmness·(λ - K⁻¹·(rate + clamp(pushRate·d, ±pushSpeed)))
func pushPins(m machine) {
	moves := gatherPair(m, "move")
	slack := func(axis string) value {
		d := moves.atPin(axis).plus(m.field("bias" + axis).times(m.parameter("time"))).plus(m.field("gap" + axis))
		speed := d.times(m.parameter("pushRate")).atLeast(m.parameter("minusPushSpeed")).atMost(m.parameter("zero").minus(m.parameter("minusPushSpeed")))
		return m.setAside(speed.plus(m.field("bias" + axis)))
	}
	slackX, slackY := slack("X"), slack("Y")
	p := gatherPair(m, "velocity")
	x, y := p.solvePin(slackX, slackY)
	firmness := m.parameter("one").minus(m.parameter("softness"))
	p.replacePin(x.times(firmness), y.times(firmness))
	p.scatter("velocity")
}

// relaxPins is a rigid pass after the nodes have moved. It takes back the speed with which pushPins closed gaps.
func relaxPins(m machine) {
	p := gatherPair(m, "velocity")
	x, y := p.solvePin(m.field("biasX"), m.field("biasY"))
	m.store("totalX", x.plus(m.field("totalX")))
	m.store("totalY", y.plus(m.field("totalY")))
	p.replacePin(x, y)
	p.scatter("velocity")
}

// atPin returns a's motion at its anchor less b's, along an axis.
func (p *pair) atPin(axis string) value {
	a, b := p.a.x, p.b.x
	if axis == "Y" {
		a, b = p.a.y, p.b.y
	}
	return a.minus(b).plus(p.a.angular.times(p.field("leverA" + axis)).minus(p.b.angular.times(p.field("leverB" + axis))))
}

// solvePin returns λ - K⁻¹·(rate + bias).
func (p *pair) solvePin(biasX, biasY value) (x, y value) {
	rateX, rateY := p.atPin("X").plus(biasX), p.atPin("Y").plus(biasY)
	x = p.field("impulseX").minus(rateX.times(p.field("massXX")).plus(rateY.times(p.field("massXY"))))
	y = p.field("impulseY").minus(rateX.times(p.field("massXY")).plus(rateY.times(p.field("massYY"))))
	return x, y
}

func (p *pair) replacePin(x, y value) {
	changeX, changeY := x.minus(p.field("impulseX")), y.minus(p.field("impulseY"))
	p.store("impulseX", x)
	p.store("impulseY", y)
	p.applyPin(changeX, changeY)
}

func (p *pair) applyPin(x, y value) {
	torque := func(lever string) value { return x.times(p.field(lever + "X")).plus(y.times(p.field(lever + "Y"))) }
	p.turn(torque("leverA"), torque("leverB"))
	p.shove(x, y)
}
