package rigid

import "math"

// A mechanism can jam, as where a lift pulls a rod square into a wall. Near such a dead centre, only a
// vast speed sideways, or vast impulses that cancel, meet all the rows, and a direct solve finds them.
// A few Gauss-Seidel passes from nothing must then serve. They leave the error, and launch nothing.

const (
	// mostLeverage is how many times faster than what drives it a mechanism may be made to move.
	mostLeverage = 16
	// mostTension is how many times its momentum one of its impulses may be. A taut wire needs a few hundred.
	mostTension = 2000
)

// isJammed reports whether a solve has done more than the velocities that it started from, and what drives the rows, can explain.
func (m *mechanism) isJammed(from, invMass []Motion) bool {
	y := m.system
	view := m.viewpoint(from, invMass)
	var change, energy, mass, inertia, reach float64 // all energies here are doubled
	for i := 1; i < len(y.v); i++ {
		own, u, du := massOf(invMass[i]), from[i].sub(view), y.v[i].sub(from[i])
		change, energy = change+du.dot(du.mul(own)), energy+u.dot(u.mul(own))
		mass, inertia = mass+max(own.Linear.X, own.Linear.Y), inertia+own.Angular
	}
	for i := range m.joints {
		j := &m.joints[i]
		reach += math.Abs(j.ArmA.X) + math.Abs(j.ArmA.Y) + math.Abs(j.ArmB.X) + math.Abs(j.ArmB.Y) + math.Abs(j.Offset.X) + math.Abs(j.Offset.Y)
	}
	inertia += float64(mass * reach * reach) // about any point of it, at most

	var driven, strain float64 // the energy of the whole at the speed of one row, and under the impulse of one
	for i := range y.rows {
		r, load := &y.rows[i], mass
		if r.onA.Linear.IsZero() || mass == 0 {
			load = inertia
		}
		if r.impulse == 0 || load == 0 {
			continue
		}
		speed := r.demand(view)
		own := float64(load * speed * speed)
		if r.kind == drive || r.kind == secondDrive { // it may be too weak to get its way
			own = min(own, math.Abs(float64(r.impulse*speed)))
		}
		driven, strain = max(driven, own), max(strain, float64(r.impulse*r.impulse)/load)
	}
	const elastic = 4 // a blow changes a velocity by twice itself at most
	return !(change <= float64(elastic*energy)+float64(mostLeverage*mostLeverage*driven) && strain <= float64(mostTension*mostTension*(energy+driven)))
}

// demand returns the rate that a row asks of nodes which all move at one velocity.
func (r *row) demand(view Motion) float64 {
	speed := r.target + r.conceded - r.bias
	if r.a == Static {
		speed += r.onB.dot(view)
	} else if r.b == Static {
		speed -= r.onA.dot(view)
	}
	if r.isNormal() {
		return max(speed, 0)
	}
	return violation(r.kind, speed)
}

// dropImpulses makes the next solve start from nothing.
func (y *system) dropImpulses() {
	for i := range y.rows {
		r := &y.rows[i]
		r.impulse, r.target, r.conceded = 0, r.target+r.conceded, 0
	}
}

// unjamImpact follows the solve of a round of a blow, and takes it again if that jammed.
func (m *mechanism) unjamImpact() {
	if y := m.system; len(m.joints) > 0 && m.isJammed(y.saved, y.invMass) {
		y.dropImpulses()
		copy(y.v, y.saved)
		y.converges(passesAlone, speedTolerance)
	}
}
