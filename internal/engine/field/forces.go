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

// bath sums what fluids do to one body, which moves at vel and spin. Each sum over the wetted pieces is weighted by their fluid's density.
type bath struct {
	vel  geom.Vec2
	spin float64

	area       float64 // not weighted
	displaced  wetted
	holderVel  geom.Vec2 // weighted by area too
	holderSpin float64

	drag step.Immersion // its added mass and inertia are still to be multiplied by dt
}

// add takes in one piece. At r from the pivot it moves through the fluid at u + ω × r, so with a drag of c for each px²:
//
//	F = −c·(u·A + ω × ∫r dA),   τ = −c·(∫r dA × u + ω·∫r² dA)
func (b *bath) add(holder *placed, fluid shape.Fluid, w wetted) {
	if w.area <= 0 {
		return
	}
	d, mass := &b.displaced, float64(fluid.Density*w.area)
	d.area, d.moment, d.polar = d.area+mass, d.moment.Add(w.moment.Scale(fluid.Density)), d.polar+float64(fluid.Density*w.polar)
	for i := range d.waterline {
		d.waterline[i] += float64(fluid.Density * w.waterline[i])
	}
	b.area, b.holderVel, b.holderSpin = b.area+w.area, b.holderVel.Add(holder.vel.Scale(mass)), b.holderSpin+float64(holder.spin*mass)

	c := float64(fluid.Drag * max(fluid.Density, shape.DefaultDensity))
	u, spin := b.vel.Sub(holder.vel).Sub(holder.rot.Apply(fluid.Flow)), b.spin-holder.spin
	b.drag = b.drag.Add(step.Immersion{
		Force:     u.Scale(w.area).Add(w.moment.Perp().Scale(spin)).Scale(-c),
		Torque:    float64(-c * (w.moment.Cross(u) + float64(spin*w.polar))),
		AddedMass: float64(c * w.area), AddedInertia: float64(c * w.polar),
	})
}

// immersion returns all that the fluids do over a tick to a body of some mass.
func (b *bath) immersion(mass float64, gravity geom.Vec2, dt float64, turns bool) step.Immersion {
	d, down := &b.displaced, gravity.Unit()
	total := b.drag
	if d.area > 0 {
		// Archimedes: the weight of the displaced fluid, upwards and through its centroid.
		total.Force, total.Torque = total.Force.Sub(gravity.Scale(d.area)), total.Torque-d.moment.Cross(gravity)
		sinking, rolling := b.vel.Sub(b.holderVel.Scale(1/d.area)).Dot(down), b.spin-b.holderSpin/d.area
		total = total.Add(b.waves(max(mass, d.area), gravity, dt, sinking, rolling))
		total = total.Add(b.plunge(mass, down, sinking))
	}

	// Moving and turning are solved apart. Together they can be twice as stiff as either.
	if turns {
		dt *= 2
	}
	total.AddedMass, total.AddedInertia = float64(total.AddedMass*dt), float64(total.AddedInertia*dt)

	// A body is at least as hard to move as the fluid that it displaces, so the lightest rises no faster than a stone falls.
	if excess := d.area - mass; excess > 0 {
		total.AddedMass, total.AddedInertia = total.AddedMass+excess, total.AddedInertia+float64(d.polar*(excess/d.area))
	}
	return total
}

// waves returns a damper along the waterline. Each px of that is a spring of stiffness ρ·g, and is damped by that times
//
//	β = 2·dt + 2ζ·√(m/k)
//
// One dt is backward Euler's. The other keeps a body that draws less than it falls in a tick from stepping out, and hopping for ever.
func (b *bath) waves(mass float64, gravity geom.Vec2, dt, sinking, rolling float64) step.Immersion {
	line, g := b.displaced.waterline, gravity.Len()
	stiffness := float64(g * line[0])
	if !(stiffness > mass*leastStiffness) {
		return step.Immersion{}
	}
	c := float64(g * (float64(2*dt) + float64(2*waveDamping*math.Sqrt(mass/stiffness))))

	// The underside of a fluid counts against its surface, and must not make this a source of energy.
	heave, roll := float64(c*line[0]), float64(c*max(line[2], 0))
	most := math.Sqrt(heave * roll)
	coupling := min(max(float64(c*line[1]), -most), most)
	return step.Immersion{
		Force:     gravity.Unit().Scale(-float64(heave*sinking) - float64(coupling*rolling)),
		Torque:    -float64(coupling*sinking) - float64(roll*rolling),
		AddedMass: heave, AddedInertia: roll,
	}
}

// leastStiffness, in 1/s², is what rounding can leave of the waterline of a body that is all under.
const leastStiffness = 1e-6

// plunge returns a damper on a body that sinks into a fluid which outweighs it. It has to set
// that excess moving, once in each of its own lengths, so a ball that is dropped stays near the surface:
//
//	c = (ρ·A − m)·v/√A
func (b *bath) plunge(mass float64, down geom.Vec2, sinking float64) step.Immersion {
	c := max(b.displaced.area-mass, 0) * max(sinking, 0) / math.Sqrt(b.area)
	return step.Immersion{Force: down.Scale(float64(-c * sinking)), AddedMass: c}
}
