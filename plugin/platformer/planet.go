package platformer

import "github.com/ballast/ballast/geom"

// On a planet "up" turns as the character goes round. Its stick, its facing and its velocity turn too, so
// that it plays as on flat ground. Left to inertia, a running jump would gain height, and could go into orbit.

// turnWithPlanet turns the stick, the facing and an ability's velocity. The facing is what remembers the last tick's angle.
func (c *character) turnWithPlanet() {
	const sharpest = 0.25 // the sine of a tick's turn; by more, it has come under another gravity
	if !c.body.Attracted || c.weightless {
		return
	}
	c.stick = turnedTo(c.right, c.stick)
	was := c.Facing
	if was.Dot(c.right) < 0 {
		c.face(c.right.Neg())
	} else {
		c.face(c.right)
	}
	if turn := geom.V(was.Dot(c.Facing), was.Cross(c.Facing)).Unit(); abs(turn).Y < sharpest {
		c.turn, c.ability.Vel = turn, turnedTo(turn, c.ability.Vel)
	}
}

// followPlanet turns the velocity of a character that moves by itself.
func (c *character) followPlanet() {
	if c.turn.Y != 0 {
		c.v = c.base.Add(turnedTo(c.turn, c.v.Sub(c.base)))
	}
}
