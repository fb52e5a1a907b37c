package step

import "github.com/ballast/ballast/geom"

// Field is what attractors and fluids do to a solver body that has the flag InField. It is in its root's axes.
type Field struct {
	Pull
	Own Immersion

	// Of a root.
	Group     Immersion // the sum over its welded group
	StartVel  geom.Vec2 // before the tick's forces
	StartSpin float64
}

// Pull is the gravity of some attractors.
type Pull struct {
	Gravity  geom.Vec2
	Replaces bool // the gravity that there would be without them
}

// Over returns the gravity at a place where there would be some other without the attractors.
func (p Pull) Over(gravity geom.Vec2) geom.Vec2 {
	switch {
	case p.Replaces:
		return p.Gravity
	case p.Gravity.IsZero():
		return gravity
	}
	return gravity.Add(p.Gravity)
}

// Immersion is what fluids do to a body over a tick, at its pivot. The solver takes the added mass for the body's own:
//
//	(m + AddedMass)·Δv = (m·g + Force)·dt + all other impulses
type Immersion struct {
	Force        geom.Vec2
	Torque       float64
	AddedMass    geom.Vec2 // by axis
	AddedInertia float64
}

// Add returns the two together.
func (a Immersion) Add(b Immersion) Immersion {
	return Immersion{a.Force.Add(b.Force), a.Torque + b.Torque, a.AddedMass.Add(b.AddedMass), a.AddedInertia + b.AddedInertia}
}

// Acceleration returns what an immersion adds to a node's gravity g, given its inverse mass. The added mass has no weight:
//
//	(Force − AddedMass·g) / (m + AddedMass)
func (a *Immersion) Acceleration(gravity, invMass geom.Vec2) geom.Vec2 {
	return a.Force.Sub(gravity.Mul(a.AddedMass)).Mul(invMass)
}
