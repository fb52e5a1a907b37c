package platformer

import "github.com/ballast/ballast/geom"

func (c *character) weightlessMode() Mode {
	if c.frame != 0 {
		return c.tuning.OnDeck
	}
	return c.tuning.InSpace
}

// fly is the jetpack. Its speed is measured against the ship that the character
// is in or last left, since empty space has no speed to measure against.
func (c *character) fly() {
	t, v := c.tuning, c.v.Sub(c.base)
	c.face(c.stick)
	if c.stick.IsZero() {
		c.v = c.v.Sub(limited(v, c.perTick(t.JetBrake)))
		return
	}
	next := v.Add(limited(c.stick, 1).Scale(c.perTick(t.JetAccel)))
	if t.JetSpeed > 0 {
		next = limited(next, max(t.JetSpeed, v.Len()))
	}
	c.v = c.base.Add(next)
}

// roam is top-down walking, over the frame's deck or the world's floor.
func (c *character) roam() {
	t := c.tuning
	c.face(c.stick)
	c.base, c.belt = geom.Vec2{}, geom.Vec2{}
	goal, accel := c.yield(limited(c.stick, 1).Scale(t.RunSpeed)), t.RunAccel
	if goal.IsZero() || c.v.Dot(goal) > goal.Dot(goal) {
		accel = t.RunBrake
	}
	c.v = c.v.Add(limited(goal.Sub(c.v), c.perTick(accel)))
}
