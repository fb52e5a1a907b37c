package platformer

import (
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
	bounds   geom.Rect // of its solid parts, from its origin
	able     bool      // it has an Ability
	ability  AbilityData
	swimming SwimData

	// Every vector below, and in the state, is in the axes of its frame.
	turned donburi.Entity // that frame, if it has an angle or a spin
	xAxis  geom.Vec2      // of a turned frame, in the world
	at     geom.Vec2      // its place: in a turned frame, or else in the world

	gravity      geom.Vec2 // that the engine gives it
	gravityScale float64
	weightless   bool
	up, right    geom.Vec2 // against gravity, and along level ground; without gravity, the screen's

	cargo     []donburi.Entity // the bodies that are fixed to it, and that it carries
	cargoMass float64

	// What drive is working out.
	stick     geom.Vec2
	v         geom.Vec2 // its velocity over the coming tick, relative to its frame
	step      geom.Vec2 // a move on top of that, which leaves no velocity
	owed      geom.Vec2 // another, which a leap from water fell short by
	flying    bool      // it is on an arc of its own
	turn      geom.Vec2 // the cosine and sine of the angle by which a planet has turned its up
	fluid     immersion
	shifted   geom.Vec2 // how far it has been moved already
	lifted    bool      // it is on its way to higher ground, and must not sag before it gets there
	reweighed bool      // the game has changed its mass, which body does not show yet
}

func (c *character) load(owner *controller, entry *donburi.Entry) {
	c.controller, c.entry, c.StateData, c.tuning = owner, entry, State.Get(entry), Character.Get(entry)
	c.pos, c.collider = components.Pos.Get(entry), components.Collider.Get(entry)
	c.bounds = c.collider.SolidBounds()
	if c.able = entry.HasComponent(Ability); c.able {
		c.ability = Ability.GetValue(entry)
	}
	c.body, _ = c.physics.Body(entry.Entity())
	c.loadAxes()
	c.loadCargo()
}

// loadGravity finds which way is up. With keepUpright, a GravityScale of 0 does not make the character weightless.
func (c *character) loadGravity(keepUpright bool) {
	if c.gravityScale = 1; c.entry.HasComponent(components.GravityScale) {
		c.gravityScale = components.GravityScale.GetValue(c.entry)
	}
	down := c.gravity
	if c.gravity = c.gravity.Scale(c.gravityScale); c.gravityScale != 0 || !keepUpright {
		down = c.gravity
	}
	c.weightless = down.IsZero()
	if c.up = (geom.Vec2{}).Sub(down).Unit(); c.up.IsZero() {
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

// speed returns how fast the character goes along an axis, compared with standing still.
func (c *character) speed(axis geom.Vec2) float64 { return c.v.Sub(c.base).Dot(axis) }

func (c *character) setSpeed(axis geom.Vec2, speed float64) {
	c.v = c.v.Add(axis.Scale(speed - c.speed(axis)))
}

// perTick returns what a rate comes to in a tick.
func (c *character) perTick(rate float64) float64 { return float64(rate * c.dt) }

// cast returns what would stop the character on a move that starts at an offset from its place.
func (c *character) cast(offset, move geom.Vec2) (plugin.Hit, bool) {
	return c.physics.ShapeCast(c.leaning(*c.collider), c.at.Add(offset), move, c.solids())
}

// leaning turns a collider as the character is turned in its frame, which it is for a few ticks after it enters one.
func (c *character) leaning(collider components.ColliderData) components.ColliderData {
	if lean := c.body.Angle - c.body.FrameAngle; lean != 0 {
		return collider.Turned(lean)
	}
	return collider
}

// solids finds what can stop the character. On a ladder, one-way platforms cannot.
func (c *character) solids() plugin.Filter {
	return plugin.Filter{As: c.entry.Entity(), In: c.turned, Exclude: c.cargo, SkipOneWay: c.Mode == Climbing}
}

// anything finds sensors as well, such as ladders.
func (c *character) anything() plugin.Filter {
	return plugin.Filter{As: c.entry.Entity(), In: c.turned, Exclude: c.cargo, Sensors: true}
}

// shift moves the character and its cargo at once, along a way that a cast has found clear.
// Displace would not do to get round a corner: the face that a body starts
// against, or runs into, holds it for the whole tick.
func (c *character) shift(offset geom.Vec2) {
	way := c.toWorld(offset)
	*c.pos, c.at, c.shifted = c.pos.Add(way), c.at.Add(offset), c.shifted.Add(offset)
	c.physics.Changed(c.entry.Entity())
	for _, entity := range c.cargo {
		pos := components.Pos.Get(c.entry.World.Entry(entity))
		*pos = pos.Add(way)
		c.physics.Changed(entity)
	}
}

// reach returns how far the character extends from its middle along an axis.
func (c *character) reach(axis geom.Vec2) float64 {
	size, radius := c.bounds.Size(), 0.0
	if axis.X != 0 && axis.Y != 0 && c.collider.Size() == size { // only on a slant do round corners count
		radius = c.collider.Radius()
	}
	return float64(size.Sub(geom.V(radius, radius).Scale(2)).Dot(abs(axis))/2) + radius
}

func (c *character) middle() geom.Vec2 { return c.at.Add(c.bounds.Center()) }
