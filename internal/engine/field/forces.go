package field

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Buoyancy is a spring and drag is a damper, and either can be far too stiff for a tick. So both are implicit. With
// a stiffness k and a damping c, backward Euler is an explicit step of a body that is heavier by c·dt + k·dt²:
//
//	(m + c·dt + k·dt²)·Δv = (F(x, v) − k·dt·v)·dt
//
// The solver is given that added mass, so the step is still implicit for a light raft with a heavy load. Any
// mass that is enough will do, and none changes where a body comes to rest or the speed at which it drifts.

// waveDamping is the damping ratio of a body that bobs. It stands for the waves that would carry its energy away.
const waveDamping = 0.15

// bath sums what fluids do to one body.
type bath struct {
	vel    geom.Vec2
	spin   float64
	turns  bool
	seated bool // in a turned frame, where the general solver takes one mass for both axes

	// Sums over the wetted pieces.
	area       float64
	displaced  wetted    // weighted by density, so its area is a mass
	holderVel  geom.Vec2 // of the fluids' bodies, weighted by that mass
	holderSpin float64
	dragged    wetted // weighted by the drag for each px²
	drag       geom.Vec2
	dragTorque float64
}

// add takes in one piece. At r from the pivot it moves through the fluid at u + ω × r, so with a drag of c for each px²:
//
//	F = −c·(u·A + ω × ∫r dA),   τ = −c·(∫r dA × u + ω·∫r² dA)
func (b *bath) add(holder *placed, fluid shape.Fluid, w wetted) {
	if w.area <= 0 {
		return
	}
	mass := float64(fluid.Density * w.area)
	b.displaced.add(&w, fluid.Density)
	b.area, b.holderVel, b.holderSpin = b.area+w.area, b.holderVel.Add(holder.vel.Scale(mass)), b.holderSpin+float64(holder.spin*mass)

	c := float64(fluid.Drag * max(fluid.Density, shape.DefaultDensity))
	u, spin := b.vel.Sub(holder.vel).Sub(holder.rot.Apply(fluid.Flow)), b.spin-holder.spin
	b.dragged.add(&w, c)
	b.drag = b.drag.Sub(u.Scale(w.area).Add(w.moment.Perp().Scale(spin)).Scale(c))
	b.dragTorque -= float64(c * (w.moment.Cross(u) + float64(spin*w.polar)))
}

// immersion returns all that the fluids do over a tick to a body of some mass.
func (b *bath) immersion(mass float64, gravity geom.Vec2, dt float64) step.Immersion {
	added, addedInertia := b.implicit(b.dragged.area, b.dragged.moment.Len(), b.dragged.polar, dt)
	total := step.Immersion{Force: b.drag, Torque: b.dragTorque, AddedMass: geom.V(added, added), AddedInertia: addedInertia}
	d := &b.displaced
	if d.area == 0 {
		return total
	}

	// Archimedes: the weight of the displaced fluid, upwards and through its centroid.
	total.Force, total.Torque = total.Force.Sub(gravity.Scale(d.area)), total.Torque-d.moment.Cross(gravity)

	sinking, rolling := b.vel.Sub(b.holderVel.Scale(1/d.area)).Dot(gravity.Unit()), b.spin-b.holderSpin/d.area
	total = total.Add(b.waves(max(mass, d.area), gravity, dt, sinking, rolling))
	if d.area > mass {
		total = total.Add(b.carried(d.area-mass, gravity.Unit(), dt, sinking))
	}
	return total
}

// implicit returns the mass and the inertia to add for a damper on moving and on turning, with some coupling between the
// two. The solver has no term for that, so both grow by as much as it can stiffen them, which is up to twice:
//
//	1 + |coupling|/√(linear·angular)
func (b *bath) implicit(linear, coupling, angular, dt float64) (mass, inertia float64) {
	if both := math.Sqrt(linear * angular); b.turns && both > 0 {
		dt = float64(dt * (1 + min(math.Abs(coupling)/both, 1)))
	}
	return float64(linear * dt), float64(max(angular, 0) * dt)
}

// waves returns a damper along the waterline. Each px of that is a spring of stiffness ρ·g, and is damped by that times
//
//	β = 2·dt + 2ζ·√(m/k)
//
// One dt is backward Euler's. The other keeps a body that draws less than it falls in a tick from stepping out, and hopping for ever.
func (b *bath) waves(mass float64, gravity geom.Vec2, dt, sinking, rolling float64) step.Immersion {
	line, g, down := b.displaced.waterline, gravity.Len(), gravity.Unit()
	stiffness := float64(g * line[0])
	if stiffness <= float64(mass*leastStiffness) {
		return step.Immersion{}
	}
	c := float64(g * (float64(2*dt) + float64(2*waveDamping*math.Sqrt(mass/stiffness))))

	// The underside of a fluid counts against its surface, and must not make this a source of energy.
	heave, roll := float64(c*line[0]), float64(c*max(line[2], 0))
	most := math.Sqrt(heave * roll)
	coupling := min(max(float64(c*line[1]), -most), most)
	added, addedInertia := b.implicit(heave, coupling, roll, dt)
	return step.Immersion{
		Force:     down.Scale(-float64(heave*sinking) - float64(coupling*rolling)),
		Torque:    -float64(coupling*sinking) - float64(roll*rolling),
		AddedMass: b.along(down, added), AddedInertia: addedInertia,
	}
}

// leastStiffness, in 1/s², is what rounding can leave of the waterline of a body that is all under.
const leastStiffness = 1e-6

// carried returns what it does to a body that the fluid which it displaces outweighs it by some excess. The body is as hard
// to move as that fluid, so the lightest rises no faster than a stone falls. As it sinks it has
// to set the excess moving, once in each of its own lengths, so a ball that is dropped stays near the surface:
//
//	c = excess·v/√A
func (b *bath) carried(excess float64, down geom.Vec2, dt, sinking float64) step.Immersion {
	c := excess * max(sinking, 0) / math.Sqrt(b.area)
	return step.Immersion{
		Force:        down.Scale(float64(-c * sinking)),
		AddedMass:    geom.V(excess, excess).Add(b.along(down, float64(c*dt))),
		AddedInertia: float64(b.displaced.polar * (excess / b.displaced.area)),
	}
}

// along returns an added mass by axis that is enough along a direction. Where it can, it leaves a body free across that.
func (b *bath) along(down geom.Vec2, mass float64) geom.Vec2 {
	if shape.IsAxis(down) && !b.seated {
		return down.Mul(down).Scale(mass)
	}
	return geom.V(mass, mass)
}
