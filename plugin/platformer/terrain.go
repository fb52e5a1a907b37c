package platformer

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// obstacle is the first thing in the way of the coming move.
type obstacle struct {
	plugin.Hit
	vel  geom.Vec2 // its own, relative to the frame
	move geom.Vec2 // the character's, relative to it
}

// runUp returns the part of the move that comes before the obstacle.
func (o *obstacle) runUp() geom.Vec2 { return o.move.Unit().Scale(o.Distance) }

// lookAhead bends the coming move where the engine alone, to which a character
// is a frictionless block, would let it skid or stop it dead.
func (c *character) lookAhead() {
	o, found := c.findObstacle()
	switch {
	case !found:
	case c.Grounded && c.isGround(o.Normal) && c.isCorner(o.Point, o.Normal) && c.stepUp(&o):
	case c.isSlope(o.Normal):
		c.meetSlope(&o)
	case c.isGround(o.Normal): // a level landing needs no help
	case c.isCeiling(o.Normal):
		if !c.Grounded {
			c.slipPast(&o, c.tuning.CornerCorrection)
		}
	case c.Grounded:
		if !c.stepUp(&o) && c.isSteep(&o.Piece, o.Normal) {
			c.v, c.step = o.vel, o.runUp() // it stops at the foot, as at a wall
		}
	}
}

// findObstacle casts the coming move. A cast sees everything at a standstill, so
// it must be relative to what it will hit, which is not yet known. The guesses
// are what the character stands on or last left, and then its frame.
func (c *character) findObstacle() (obstacle, bool) {
	carried := c.base.Sub(c.belt)
	o, found := c.findObstacleNear(carried)
	if !found && !carried.IsZero() {
		return c.findObstacleNear(geom.Vec2{})
	}
	return o, found
}

func (c *character) findObstacleNear(guess geom.Vec2) (obstacle, bool) {
	const allowance = 8 // px: a fall looks this much further, for ground that comes to meet it
	probe := c.moveAgainst(guess)
	if probe.IsZero() {
		return obstacle{}, false
	}
	if !c.Grounded && probe.Dot(c.up) < 0 {
		probe = probe.Sub(c.up.Scale(allowance))
	}
	hit, found := c.castToTouch(geom.Vec2{}, probe)
	if !found {
		return obstacle{}, false
	}
	o := obstacle{Hit: hit, vel: c.velocityOf(&hit)}
	if o.move = c.moveAgainst(o.vel); o.move != probe {
		o.Hit, found = c.castToTouch(geom.Vec2{}, o.move)
	}
	return o, found && o.Entity == hit.Entity
}

// moveAgainst returns the coming move as something with this velocity sees it.
func (c *character) moveAgainst(vel geom.Vec2) geom.Vec2 { return c.v.Sub(vel).Scale(c.dt).Add(c.step) }

// castToTouch also finds what a move only just reaches, since that stops a body too.
func (c *character) castToTouch(offset, move geom.Vec2) (plugin.Hit, bool) {
	return c.cast(offset, move.Add(move.Unit().Scale(hair)))
}

// meetSlope ends the move on a slope with its level part whole, and leaves the
// velocity that follows the slope.
func (c *character) meetSlope(o *obstacle) {
	way, first, relative := c.along(o.Normal), o.runUp(), c.v.Sub(o.vel)
	move := first.Add(way.Scale(o.move.Sub(first).Dot(c.right)))
	vel := way.Scale(relative.Dot(c.right))
	if c.Grounded {
		c.GroundNormal, c.lifted = o.Normal, true
	} else {
		vel = vel.Add(o.Normal.Scale(relative.Dot(o.Normal))) // the blow, which the engine will take away
	}
	c.v, c.step = o.vel.Add(vel), move.Sub(vel.Scale(c.dt)).Sub(o.Normal.Scale(hair))
}

// stepUp lifts the character to the top of a low ledge, if there is room: it
// looks up, across and down.
func (c *character) stepUp(o *obstacle) bool {
	ahead := o.move.Dot(c.right)
	if c.tuning.StepHeight == 0 || float64(c.stick.Dot(c.right)*ahead) <= 0 {
		return false
	}
	height := c.tuning.StepHeight
	if roof, found := c.cast(geom.Vec2{}, c.up.Scale(height)); found {
		height = roof.Distance
	}
	// It must end on the ledge, even if its move only just reaches it.
	further := math.Copysign(max(math.Abs(o.runUp().Dot(c.right))+hair-math.Abs(ahead), 0), ahead)
	raised, across := c.up.Scale(height), c.right.Scale(ahead+further)
	if _, blocked := c.cast(raised, across); blocked {
		return false
	}
	top, found := c.castToTouch(raised.Add(across), raised.Neg())
	lift, stands := height-top.Distance, found && c.isGround(top.Normal)
	if found && c.isCorner(top.Point, top.Normal) {
		lift, stands = c.liftOnTo(&top, height)
	}
	if !stands {
		return false
	}
	if over := c.liftOver(o, ahead); over > 0 {
		lift = max(lift, over)
	}
	c.shift(c.up.Scale(min(lift, height)))
	c.setSpeed(c.up, 0)
	c.GroundNormal, c.step, c.lifted = c.up, c.right.Scale(further), true
	return true
}

// slipPast moves the character aside, by no more than most, if it would catch
// an obstacle above or below with only its edge. It never goes against the
// character's own way.
func (c *character) slipPast(o *obstacle, most float64) {
	if most == 0 {
		return
	}
	onward := c.up.Scale(math.Copysign(1, o.move.Dot(c.up)))
	front := c.middle().Add(o.runUp()).Add(onward.Scale(c.reach(c.up) + hair))
	for _, aside := range [...]geom.Vec2{c.right, c.right.Neg()} {
		if o.move.Dot(aside) < -hair {
			continue
		}
		// A ray along the front of the character, just inside the obstacle, finds its side.
		span := aside.Scale(most + hair)
		edge := front.Sub(aside.Scale(c.reach(c.right)))
		side, found := c.physics.RayCast(edge.Add(span), span.Neg(), c.solids())
		if !found {
			continue
		}
		offset := aside.Scale(most + hair - side.Distance)
		_, cramped := c.cast(geom.Vec2{}, offset)
		if next, blocked := c.castToTouch(offset, o.move); !cramped && (!blocked || next.Distance > o.Distance+hair) {
			c.shift(offset)
			return
		}
	}
}
