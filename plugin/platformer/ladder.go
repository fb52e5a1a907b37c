package platformer

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// holdsLadder reports whether the character takes or keeps hold of a ladder. If
// so, the ladder's velocity becomes that of standing still.
func (c *character) holdsLadder() bool {
	lean, holding := c.stick.Dot(c.up), c.Mode == Climbing
	if c.tuning.LadderValue == 0 || !holding && (math.Abs(lean) <= firmly || c.jumping && c.speed(c.up) > 0) {
		return false
	}
	// How much of the character must be on the ladder, in heights above its feet.
	low, high := -hair, 2*c.reach(c.up)
	switch {
	case c.Grounded && lean < -firmly:
		high = low // it goes on under the feet
	case c.Grounded && lean <= firmly:
		return false
	case c.Grounded, !holding:
		low = hair
	}
	ladder, found := c.findLadder(low, high)
	if found {
		c.takeHold(c.velocityOf(&ladder))
	}
	return found
}

// findLadder looks along the character's middle, between two heights above its feet.
func (c *character) findLadder(low, high float64) (plugin.Hit, bool) {
	from, to := c.feet().Add(c.up.Scale(low)), c.feet().Add(c.up.Scale(high))
	line := geom.Rect{Min: from, Max: from}.Union(geom.Rect{Min: to, Max: to})
	c.hits = c.physics.InBox(c.hits[:0], line, c.anything())
	for i := range c.hits {
		if c.isLadder(&c.hits[i]) {
			return c.hits[i], true
		}
	}
	return plugin.Hit{}, false
}

func (c *character) isLadder(hit *plugin.Hit) bool {
	return hit.Value == c.tuning.LadderValue && (hit.Sensor || hit.OneWay)
}

func (c *character) feet() geom.Vec2 { return c.middle().Sub(c.up.Scale(c.reach(c.up))) }

// climb moves the character over a ladder, and through the holes that it leads through.
func (c *character) climb() {
	c.face(c.right.Scale(c.stick.Dot(c.right)))
	c.v = c.base.Add(limited(c.stick, 1).Scale(c.tuning.ClimbSpeed))
	if rise := c.perTick(c.speed(c.up)); rise > 0 {
		c.setSpeed(c.up, c.ladderLeft(rise)/c.dt)
	} else if _, goesOn := c.findLadder(-hair, -hair); rise < 0 && goesOn {
		c.physics.DropThrough(c.entry.Entity())
	}
	if o, found := c.findObstacle(); found && (c.isCeiling(o.Normal) || c.isGround(o.Normal)) {
		c.slipPast(&o, c.reach(c.right))
	}
}

// ladderLeft returns how much of a rise there is ladder for. So the feet stop
// level with its top, and with any floor beside that.
func (c *character) ladderLeft(rise float64) float64 {
	if _, goesOn := c.findLadder(rise, rise+2*c.reach(c.up)); goesOn {
		return rise
	}
	above := c.feet().Add(c.up.Scale(rise))
	top, found := c.physics.RayCast(above, c.up.Scale(-rise-hair), c.anything())
	if !found {
		return rise
	}
	return max(rise-top.Distance, 0)
}
