package platformer

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// character is one character during one phase of a tick.
type character struct {
	*controller
	*StateData
	tuning   *Tuning
	entry    *donburi.Entry
	body     plugin.Body
	pos      *geom.Vec2
	collider *components.ColliderData

	gravity      geom.Vec2 // that the engine gives it
	gravityScale float64
	up, right    geom.Vec2 // against gravity, and along level ground; without gravity, the screen's

	// What drive is working out.
	stick     geom.Vec2
	v         geom.Vec2 // its velocity over the coming tick, relative to its frame
	step      geom.Vec2 // a move on top of that, which leaves no velocity
	shifted   geom.Vec2 // how far it has been moved already
	lifted    bool      // it is on its way to higher ground, and must not sag before it gets there
	reweighed bool      // the game has changed its mass, which body does not show yet
}

func (c *character) load(owner *controller, entry *donburi.Entry) {
	c.controller, c.entry, c.StateData, c.tuning = owner, entry, State.Get(entry), Character.Get(entry)
	c.pos, c.collider = components.Pos.Get(entry), components.Collider.Get(entry)
	c.body, _ = c.physics.Body(entry.Entity())

	if c.gravityScale = 1; entry.HasComponent(components.GravityScale) {
		c.gravityScale = components.GravityScale.GetValue(entry)
	}
	c.gravity = c.body.Gravity.Scale(c.gravityScale)
	if c.up = (geom.Vec2{}).Sub(c.gravity).Unit(); c.up.IsZero() {
		c.up = geom.V(0, -1)
	}
	c.right = c.up.Perp()
}

func (c *character) heftNow() heft {
	now := heft{density: components.Material.Get(c.entry).Density, size: c.collider.Bounds().Size()}
	if c.entry.HasComponent(components.Mass) {
		now.mass = components.Mass.GetValue(c.entry)
	}
	return now
}

// inFrame makes a velocity in the world relative to the character's frame. It
// rounds off the last bits, which depend on how fast the frame is going: so a
// character does the same in a ship at any speed, and rest is exactly zero.
func (c *character) inFrame(vel geom.Vec2) geom.Vec2 {
	const grid = 1 << 24
	v := vel.Sub(c.frameVel).Scale(grid)
	return geom.V(math.RoundToEven(v.X), math.RoundToEven(v.Y)).Scale(1.0 / grid).Add(geom.Vec2{})
}

// velocityOf returns another body's velocity, relative to the character's frame.
func (c *character) velocityOf(entity donburi.Entity) geom.Vec2 {
	other, _ := c.physics.Body(entity)
	return c.inFrame(other.Vel)
}

// speed returns how fast the character goes along an axis, compared with standing still.
func (c *character) speed(axis geom.Vec2) float64 { return c.v.Sub(c.base).Dot(axis) }

func (c *character) setSpeed(axis geom.Vec2, speed float64) {
	c.v = c.v.Add(axis.Scale(speed - c.speed(axis)))
}

// perTick returns what a rate comes to in a tick.
func (c *character) perTick(rate float64) float64 { return float64(rate * c.dt) }

// cast returns what would stop the character on a move that starts at an offset from its place.
func (c *character) cast(offset, move geom.Vec2) (plugin.Hit, bool) {
	return c.physics.ShapeCast(*c.collider, c.pos.Add(offset), move, c.solids())
}

// solids finds what can stop the character. On a ladder, one-way platforms cannot.
func (c *character) solids() plugin.Filter {
	return plugin.Filter{As: c.entry.Entity(), SkipOneWay: c.Mode == Climbing}
}

// shift moves the character at once, along a way that a cast has found clear.
// Displace would not do to get round a corner: the face that a body starts
// against, or runs into, holds it for the whole tick.
func (c *character) shift(offset geom.Vec2) {
	*c.pos, c.shifted = c.pos.Add(offset), c.shifted.Add(offset)
	c.physics.Changed(c.entry.Entity())
}

// reach returns how far the character extends from its middle along an axis.
func (c *character) reach(axis geom.Vec2) float64 {
	return c.collider.Bounds().Size().Dot(abs(axis)) / 2
}

func (c *character) middle() geom.Vec2 { return c.pos.Add(c.collider.Bounds().Center()) }
