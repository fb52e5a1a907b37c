package platformer

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// defaultDensity is what a Density of 0 stands for in a material, and the least by which a fluid drags.
const defaultDensity = 1.0 / 256

// immersion is what a fluid will do to a character over the coming tick. Out of one it is zero.
//
// The controller starts from the velocity that this gives, and asks the engine only for what it then changes.
// So whatever it leaves alone floats and drifts as a crate does, and whatever it sets is not dragged.
type immersion struct {
	lift      float64   // the share of its own weight that the fluid bears
	drag      float64   // 1/s
	flow      geom.Vec2 // relative to the frame
	gain      geom.Vec2 // of velocity, besides what gravity would give out of the fluid
	addedMass float64   // as a share of its own and its cargo's
}

// feelFluid works that out, as the engine will. With L for the mass that it displaces over its own, and k for the drag:
//
//	Δv = (g·(1 − L) + k·(flow − v))·dt / (max(L, 1) + k·dt)
//
// That leaves out the waves which damp a body at the surface.
func (c *character) feelFluid() {
	if c.body.Submerged == 0 {
		return
	}
	f, fluid := &c.fluid, &c.body.Fluid
	wet, mass := float64(c.collider.SolidArea()*c.body.Submerged), c.body.Mass+c.cargoMass
	displaced := float64(fluid.Density*wet) / mass
	f.lift, f.drag = fluid.Density*wet/c.body.Mass, fluid.Drag*max(fluid.Density, defaultDensity)*wet/mass
	f.flow, f.addedMass = c.inFrame(fluid.Flow, c.body.CenterOfMass), max(displaced-1, 0)+c.perTick(f.drag)

	accel := c.gravity.Scale(1 - displaced).Add(f.flow.Sub(c.v).Scale(f.drag)).Scale(1 / (1 + f.addedMass))
	f.gain = accel.Sub(c.gravity).Scale(c.dt)
	if c.leapsOut() {
		c.v = c.v.Add(c.right.Scale(f.gain.Dot(c.right)))
	} else {
		c.v = c.v.Add(f.gain)
	}
	if _, own := c.arc(); c.Grounded && f.gain.Dot(c.up) > c.perTick(max(own, c.gravity.Len())) {
		c.leaveGround() // an updraught has it
	}
}

// weight returns the velocity with which the character would press on its ground in a tick.
func (c *character) weight() geom.Vec2 {
	fall := c.gravity.Scale(c.dt)
	if net := fall.Add(c.fluid.gain); c.body.Submerged > 0 && net.Dot(c.up) < 0 {
		return net
	}
	return fall
}

// yield returns the velocity at which a character settles in the fluid, that would go at some goal out of it:
//
//	(goal + k·τ·flow) / (1 + k·τ)
func (c *character) yield(goal geom.Vec2) geom.Vec2 {
	if c.fluid.drag == 0 {
		return goal
	}
	weight := float64(c.fluid.drag * c.swimming.Yield)
	return goal.Lerp(c.fluid.flow.Sub(c.base), weight/(1+weight))
}

func (c *character) atSurface() bool { return c.body.Submerged < 1 }

// leapsOut reports whether the character is rising through the surface of a liquid by its own jump.
func (c *character) leapsOut() bool {
	return c.fluid.lift > 0 && c.atSurface() && c.jumping && c.speed(c.up) > 0
}

// A leap is the tuned jump, so the next tick gives back what the waves took from it. The memory's form is
// fixed by saved games, so in the air its friction, which is never negative on the ground, says that there was one.
const leaping = -1

// noteLeap follows a move. mendLeap comes before the next.
func (c *character) noteLeap() {
	if c.leapsOut() {
		c.friction = leaping
	}
}

func (c *character) mendLeap() {
	if c.friction != leaping {
		return
	}
	c.friction = 0
	lost := c.aim.Sub(c.vel).Dot(c.up)
	struck := c.Ceiling || c.steep || math.Abs(lost) > c.aim.Sub(c.base).Dot(c.up)/2
	if !struck && !c.takes(Fall) {
		c.v, c.owed = c.v.Add(c.up.Scale(lost)), c.up.Scale(c.perTick(lost))
	}
}
