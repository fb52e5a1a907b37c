package platformer

import (
	"math"

	"github.com/ballast/ballast/geom"
)

func (c *character) noteJumpButton(held bool) {
	if held && !c.jumpHeld {
		c.buffer = timer(c.tuning.BufferTicks + 1)
	}
	c.jumpHeld = held
}

// arc returns the speed of a jump's first tick, and the gravity that ends its
// rise at the tuned height and time.
//
// The engine moves a body by its velocity for a whole tick, so that velocity is
// the parabola's of half a tick before the end. Each tick then ends on the parabola,
// and with a whole number of ticks to the top, one of them ends there.
func (c *character) arc() (takeOff, gravity float64) {
	t := c.tuning
	if t.JumpHeight == 0 {
		return 0, c.gravity.Len()
	}
	time := float64(max(math.Round(t.JumpTime/c.tick), 1) * c.tick)
	takeOff = 2 * t.JumpHeight / time
	strength := math.Abs(c.gravityScale)
	if t.TunedGravity > 0 {
		strength = c.gravity.Len() / t.TunedGravity
	}
	gravity = float64(takeOff / time * strength)
	return max(takeOff-float64(gravity*(c.dt-float64(c.tick/2))), 0), gravity
}

// keepArc keeps a tick of another length on the parabola, given the acceleration upwards. The velocity
// stays that of half a full tick ago, so that the time scale can change at any moment. A step makes up the rest:
//
//	Δy = a·(tick − dt)/2·dt
func (c *character) keepArc(accel float64) {
	if c.flying = true; c.dt != c.tick {
		c.step = c.up.Scale(c.perTick(accel * (c.tick - c.dt) / 2))
	}
}

// fall applies the character's own gravity in the air.
func (c *character) fall() {
	if c.Grounded {
		return
	}
	t, speed := c.tuning, c.speed(c.up)
	_, gravity := c.arc()
	factor := 1.0
	switch {
	case speed > 0 && c.jumping && !c.jumpHeld:
		factor = t.CutGravity
	case speed > 0:
	case speed > -t.ApexSpeed && c.jumping && c.jumpHeld:
		factor = t.ApexGravity // only on the way down, so that it adds no height
	default:
		factor = t.FallGravity
	}
	next := speed - c.perTick(gravity*factor)

	// A rising lift that it has left does not hold its fall back for ever.
	if fastest := -t.FallSpeed - max(c.base.Dot(c.up), 0); t.FallSpeed > 0 && next < fastest {
		next = approach(speed, fastest, c.perTick(gravity*factor))
	}
	if t.WallSlideSpeed > 0 && c.Walls != 0 && !c.steep && c.stick.Dot(c.wall) < -firmly {
		if fastest := c.wallVel.Sub(c.base).Dot(c.up) - t.WallSlideSpeed; next < fastest {
			next, c.Sliding = fastest, true
		}
	}
	c.setSpeed(c.up, next)
	c.keepArc(clamp((next-speed)/c.dt, -gravity*factor, 0))
}

// jump obeys the game, or else spends a press of the button on the first thing that it can do.
func (c *character) jump() {
	t := c.tuning
	switch {
	case c.ability.Jump && t.JumpHeight > 0:
		c.takeOff(Jumped)
	case !c.buffer.running() || c.takes(Jump):
	case c.Mode == Swimming && !c.atSurface():
	case c.Grounded && c.oneWay && t.DropsThrough && c.stick.Dot(c.up) < -firmly:
		c.physics.DropThrough(c.entry.Entity())
		c.leaveGround()
		c.fall()
		c.Events, c.buffer = Dropped, 0
	case t.JumpHeight == 0:
	case c.Grounded || c.Mode == Climbing || c.coyote.running():
		c.takeOff(Jumped)
	case c.wallGrace.running() && t.WallJumpSpeed > 0:
		away := c.right.Scale(math.Copysign(1, c.wall.Dot(c.right)))
		c.base, c.belt, c.wallKick = c.wallVel, geom.Vec2{}, timer(t.WallJumpTicks+1)
		c.setSpeed(away, t.WallJumpSpeed)
		c.face(away)
		c.takeOff(Jumped | WallJumped)
	case c.airJumps < t.AirJumps:
		c.airJumps++
		c.takeOff(Jumped | AirJumped)
	}
}

func (c *character) takeOff(events Events) {
	speed, gravity := c.arc()
	c.keepArc(-gravity)
	rising := c.speed(c.up)
	if c.Grounded {
		rising += float64(speed / 2) // however fast it runs up a slope, it gets clear
	}
	if !c.tuning.KeepsMomentum {
		speed -= c.base.Dot(c.up)
	}
	c.setSpeed(c.up, max(speed, rising))
	c.leaveGround()
	c.Mode, c.Events, c.Sliding, c.jumping, c.buffer, c.wallGrace = Walking, events, false, true, 0, 0
	if c.holds(Fall) || c.ability.On != 0 {
		c.endAbility()
	}
}

// leaveGround ends the character's hold on the ground, and its chance to jump from it.
func (c *character) leaveGround() {
	c.Grounded, c.Ground, c.GroundValue, c.GroundNormal = false, 0, 0, geom.Vec2{}
	c.gap, c.oneWay, c.coyote = 0, false, 0
	if !c.tuning.KeepsMomentum && !c.Mode.weightless() {
		c.base, c.belt = geom.Vec2{}, geom.Vec2{}
	}
}
