package platformer

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// drive is a character's turn before the physics.
func (c *character) drive() {
	input := Input.Get(c.entry)
	c.loadGravity(c.takes(Fall))
	c.Sliding, c.stick = false, input.stick()
	c.turnWithPlanet()
	c.followHandover()
	if c.respawned() {
		c.startAfresh()
	}
	if c.sensed && c.body.Dynamic && !c.entry.HasComponent(components.Disabled) {
		c.move(input)
	}
	c.buffer.countDown(c.timeScale)
	c.coyote.countDown(c.timeScale)
	c.wallGrace.countDown(c.timeScale)
	c.wallKick.countDown(c.timeScale)
	c.spendAbility()
}

// respawned reports whether the game has put the character clear of where it
// was, and given it another velocity.
func (c *character) respawned() bool {
	if *c.pos == c.place {
		return false
	}
	return !c.bounds.Add(*c.pos).Touches(c.bounds.Add(c.place)) &&
		c.ownVel(components.Vel.GetValue(c.entry)).Sub(c.vel).Len() > parting
}

// startAfresh forgets the platform or ship that it was on, whose velocity it
// would otherwise steer back to.
func (c *character) startAfresh() {
	c.leaveGround()
	c.base, c.belt, c.frameVel = geom.Vec2{}, geom.Vec2{}, geom.Vec2{}
	c.sensed, c.frame, c.wallGrace, c.wallKick = false, 0, 0, 0
	c.friction = max(c.friction, 0) // which ends a leap
}

// move works out the velocity that the character should have over the coming
// tick, and asks the engine for the difference. The order is the design.
func (c *character) move(input *InputData) {
	// The component, unlike the body, has any knockback that the game has just written.
	before := c.ownVel(components.Vel.GetValue(c.entry))
	if !finite(before) || !finite(c.gravity) {
		return // the engine is about to set it aside
	}
	c.v, c.reweighed = before, c.heftNow() != c.heft
	start := c.middle()
	if c.Grounded && (!c.isGround(c.GroundNormal) || before.Sub(c.vel).Dot(c.GroundNormal) > parting) {
		c.leaveGround()
	}

	c.mendLeap()
	c.feelFluid()
	c.beginAbility()
	c.chooseMode()
	c.crouch(input.Crouch)
	switch {
	case c.Mode == Walking:
		c.walk()
		c.jump()
		c.lookAhead()
	case c.Mode == Climbing:
		c.climb()
		c.jump()
	case c.Mode == Swimming:
		c.swim()
		c.jump()
	case c.takes(Run):
		c.driftAsTold()
	case c.Mode == Jetpack:
		c.fly()
	default:
		c.roam()
	}
	c.ability.Jump, c.aim, c.step = false, c.v, c.step.Add(c.owed)
	c.noteLeap()
	c.bearDown(before)
	c.push(c.v.Sub(c.velAfterMove(before, c.middle().Sub(start))).Sub(c.gravity.Scale(c.dt)).Sub(c.fluid.gain))
	if c.isTurned() && c.middle() != start && !before.IsZero() {
		c.noteHop(start, before)
	}
}

// walk gives each axis to whatever has it: an ability, a rope, or the character itself.
func (c *character) walk() {
	hangs := c.hangs()
	if !hangs && !c.takes(Fall) {
		c.followPlanet()
	}
	switch {
	case c.takes(Run):
		c.runAsTold()
	case hangs:
		c.pump()
	default:
		c.run()
	}
	switch {
	case c.takes(Fall):
		c.fallAsTold()
	case hangs:
		c.fallFreely()
	default:
		c.fall()
	}
}

func (c *character) chooseMode() {
	switch {
	case c.weightless:
		c.Mode = c.weightlessMode()
	case !c.takes(Run|Fall) && c.holdsLadder():
		c.Mode = Climbing
	case c.swims():
		c.Mode = Swimming
	default:
		c.Mode = Walking
	}
}

// push changes the character's velocity by an impulse. Writing Vel would fix it
// in the world, and a lift or a ship that changes speed on this tick would
// leave the character behind. No change is no call, so an idle character sleeps.
func (c *character) push(change geom.Vec2) {
	if change.Len() < still {
		change = geom.Vec2{}
	}
	if change.IsZero() && c.step.IsZero() && c.shifted.IsZero() {
		if c.flying {
			c.physics.Displace(c.entry.Entity(), geom.Vec2{}) // it keeps its own arc if the time scale changes
		}
		return
	}
	if s := (shove{c.entry.Entity(), c.toWorld(change.Scale(1 + c.fluid.addedMass)), c.toWorld(c.step), c.toWorld(c.shifted), c.cargoMass}); c.reweighed {
		c.waiting = append(c.waiting, s)
	} else {
		c.give(s, &c.body)
	}
}

// shove is what a character asks of the engine on one tick, in the world's axes.
type shove struct {
	entity                donburi.Entity
	change, step, shifted geom.Vec2
	carried               float64 // mass, besides its own
}

func (c *controller) give(s shove, body *plugin.Body) {
	mass := body.Mass + s.carried
	if body.Carrier == donburi.Null {
		c.physics.Impulse(s.entity, s.change.Scale(mass))
	} else {
		c.recoils = append(c.recoils, recoil{c.physics.ID(s.entity), s.entity, body.Carrier, mass, s.change, s.shifted})
	}
	c.physics.Displace(s.entity, s.step.Scale(mass/body.Mass)) // which a fixed group shares by mass
}

// giveWaiting has the engine work out the new masses. That comes after every
// character's turn, or what their queries see would depend on Donburi's order.
func (c *controller) giveWaiting() {
	if len(c.waiting) > 0 {
		c.physics.Sync()
	}
	for _, s := range c.waiting {
		if body, _ := c.physics.Body(s.entity); body.Dynamic {
			c.give(s, &body)
		}
	}
}
