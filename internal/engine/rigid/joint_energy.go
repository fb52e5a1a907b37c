package rigid

import "github.com/ballast/ballast/geom"

// mostWork is the share of a mechanism's kinetic energy that its bounds may add in a tick, as the error of a step.
const mostWork = 1e-3

// gainsEnergy reports whether the joints' bounds and their geometric stiffness have done more work than that. With u = (v + v₀)/2,
// it is all that the solve added, uᵀM·(v − v_free), less what contacts, springs, motors and moving anchors are entitled to.
// After a tick of another length, each velocity is weighted by the other's, so that u is still along the tangent.
func (m *mechanism) gainsEnergy(dt float64) bool {
	y := m.system
	view, work, energy := m.viewpoint(m.before, m.invMass), 0.0, 0.0
	m.guess[Static] = Motion{}.sub(view)
	weight := 0.5
	if last := m.solver.Pace.LastDT; last > 0 {
		weight = last / (last + dt)
	}
	for i := 1; i < len(y.v); i++ {
		u, mass := y.v[i].scale(weight).add(m.before[i].scale(1-weight)).sub(view), massOf(m.invMass[i])
		work, energy, m.guess[i] = work+u.dot(y.v[i].sub(m.free[i]).mul(mass)), energy+float64(0.5*u.dot(u.mul(mass))), u
	}
	for i := range y.rows {
		r := &y.rows[i]
		var still float64 // what the view adds to its rate through Static
		if r.a == Static {
			still = r.onA.dot(m.guess[Static])
		} else if r.b == Static {
			still = -r.onB.dot(m.guess[Static])
		}
		if r.isBound() || r.kind == transverse {
			work += float64(r.impulse * (r.bias + still))
		} else {
			work -= float64(r.impulse * (r.along(m.guess) - still))
		}
	}
	for i := range m.joints { // a spring's due is by its own stretch, which is not linear
		j := &m.joints[i]
		for k := range y.rowsOf(j) {
			r := &y.rowsOf(j)[k]
			if c := &m.solver.constraints[r.source]; r.kind != transverse && c.Law == Spring {
				stretching := float64(weight*j.meanRate(r, c.Coordinate, y.v, dt)) + float64((1-weight)*j.meanRate(r, c.Coordinate, m.before, -dt))
				work -= float64(r.impulse * (stretching - (r.along(m.guess) + r.bias)))
			}
		}
	}
	return work > float64(mostWork*energy)
}

// viewpoint returns the velocity from which a mechanism is seen, so that a moving one is judged
// as a still one is: that of its first fixed anchor, or else of its heaviest node.
func (m *mechanism) viewpoint(v, invMass []Motion) Motion {
	for i := range m.joints {
		if j := &m.joints[i]; j.A == Static {
			return Motion{Linear: j.CarriedVelocity.Linear.Neg()}
		} else if j.B == Static {
			return Motion{Linear: j.CarriedVelocity.Linear}
		}
	}
	heaviest := 1
	for i := 2; i < len(invMass); i++ {
		if invMass[i].Linear.Len() < invMass[heaviest].Linear.Len() {
			heaviest = i
		}
	}
	return Motion{Linear: v[heaviest].Linear}
}

func massOf(invMass Motion) Motion {
	return Motion{geom.V(reciprocal(invMass.Linear.X), reciprocal(invMass.Linear.Y)), reciprocal(invMass.Angular)}
}
