package platformer

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// run sets the level part of the velocity, and on the ground follows its slope.
func (c *character) run() {
	t, lean := c.tuning, c.stick.Dot(c.right)
	if c.wallKick.running() {
		return
	}
	c.face(c.right.Scale(lean))
	if c.steep && !c.Grounded && float64(lean*c.wall.Dot(c.right)) <= 0 {
		return // steering into a steep slope would climb it, and braking would cling to it
	}

	top, accel, brake := t.RunSpeed, t.AirAccel, t.AirBrake
	if c.Grounded {
		accel, brake = float64(t.RunAccel*c.grip()), float64(t.RunBrake*c.grip())
		if c.Crouching {
			top = t.CrouchSpeed
		}
	}
	speed, goal := c.speed(c.right), float64(lean*top)
	if c.fluid.drag > 0 {
		goal = c.yield(c.right.Scale(goal)).Dot(c.right)
	}
	if goal == 0 || speed/goal > 1 {
		accel = brake
	}
	c.runAt(approach(speed, goal, c.perTick(accel)))
}

func (c *character) runAt(speed float64) {
	if c.Grounded {
		c.v, c.step = c.base.Add(c.along(c.GroundNormal).Scale(speed)), c.up.Scale(-c.gap)
	} else {
		c.setSpeed(c.right, speed)
	}
}

func (c *character) face(way geom.Vec2) {
	if way = way.Unit(); !way.IsZero() {
		c.Facing = way.Add(geom.Vec2{}) // which turns -0 into 0
	}
}

// grip returns the share of its acceleration that the ground allows. As between
// two materials, it goes by the root of the friction; but no floor is a trap.
func (c *character) grip() float64 {
	const least = 0.05
	if c.friction >= c.tuning.FullGrip {
		return 1
	}
	return max(math.Sqrt(c.friction/c.tuning.FullGrip), least)
}

// bearDown puts the character's weight on its ground, square to the surface so
// that it does not slide. The engine carries only a rider that weighs on its lift.
//
// On a slope that takes an impulse on every tick, which would keep it awake. So
// while it stands still there, and only then, it is held by real friction.
func (c *character) bearDown(before geom.Vec2) {
	const slickest = 1e-6
	normal, fall, friction := c.GroundNormal, c.weight(), 0.0
	switch {
	case !c.Grounded || c.Mode != Walking || c.lifted:
	case c.gap > 0 && !c.isPlainBox(): // a round foot would be pressed on to a corner, and slide off it
	case c.isSlope(normal) && c.step.IsZero() && c.friction > slickest && c.standsStill(before):
		rise := c.rise(normal)
		c.v, friction = before.Add(fall), 4*rise*rise/c.friction // twice what holds it, after the geometric mean
	default:
		c.v = c.v.Add(normal.Scale(fall.Dot(normal)))
	}
	if material := components.Material.Get(c.entry); material.Friction != friction && !c.onlyTrembles(material.Friction, friction) {
		material.Friction = friction
		c.physics.Changed(c.entry.Entity())
	}
}

// standsStill reports whether the character is at rest on its ground, and means to stay so. Only ground that
// floats may be moving: weight that is square to a tilted raft would drive it through the water for ever.
func (c *character) standsStill(before geom.Vec2) bool {
	const slowest, slowestAfloat = 1e-3, 1
	if c.v.IsZero() && before.Len() < slowest {
		return true
	}
	if c.v != c.base || before.Sub(c.base).Len() >= slowestAfloat {
		return false
	}
	entity, _ := c.physics.Entity(c.Ground)
	ground, _ := c.physics.Body(entity)
	return ground.Dynamic && ground.Submerged > 0 && ground.Fluid.Density > 0
}

// onlyTrembles reports whether ground that can turn asks for another friction by rounding
// alone. To write it would wake them both, on every tick.
func (c *character) onlyTrembles(old, next float64) bool {
	const slack = 1e-3
	if math.Abs(next-old) > float64(slack*old) {
		return false
	}
	entity, _ := c.physics.Entity(c.Ground)
	ground, _ := c.physics.Body(entity)
	return ground.Inertia > 0
}
