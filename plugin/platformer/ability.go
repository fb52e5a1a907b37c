package platformer

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Ability lets the game take over some of a character's motion for a while: for a
// dash, a glide, a ledge grab or a stun. Give it to [Spawn] as an extra component.
var Ability = donburi.NewComponentType[AbilityData]().SetName("platformer.Ability")

// AbilityData is what the game has taken over. Meanwhile the character still collides, follows slopes,
// takes steps and fills in its [State]. Afterwards it goes on from the velocity that it has.
//
// The controller sets it to zero when it ends, and so can the game. A jump ends
// one that has an On, or that holds Fall to a velocity.
type AbilityData struct {
	Ticks float64  // how long it has left, in ticks of simulated time, up to 1e9
	Takes Controls // what the controller leaves alone

	// Vel is held along the axes that are taken. It is in the axes of the character's frame, and relative
	// to what it stands on or last left. With Free it is ignored, and the character moves along
	// those axes as a frictionless crate would: unsteered, unbraked, and under the engine's gravity.
	Vel  geom.Vec2
	Free bool

	// On is a body that the character holds on to, or 0. Vel is then relative to that body, and the
	// character can jump from it as from the ground. The ability ends if the body goes, or is the character or its load.
	On components.ID

	// Jump makes it jump on the next tick, from wherever it is. It needs no Ticks, and the controller clears it.
	Jump bool
}

// Controls is a set of the things that the controller does for a character.
type Controls uint8

// The controls. A character lets go of its ladder if Run or Fall is taken.
const (
	Run  Controls = 1 << iota // steering, braking and turning round; without gravity, along both axes
	Fall                      // its motion up and down: its own gravity, and a wall slide
	Jump                      // the jump button
)

func (a *AbilityData) check() error {
	const mostTicks, fastest = 1e9, 1 << 26
	switch speed := abs(a.Vel); {
	case !(a.Ticks >= 0 && a.Ticks <= mostTicks):
		return fmt.Errorf("its Ticks is %v: give a number from 0 to 1e9", a.Ticks)
	case !(speed.X <= fastest && speed.Y <= fastest):
		return fmt.Errorf("its Vel is %v: each coordinate must be within 2^26 px/s", a.Vel)
	case a.Takes > Run|Fall|Jump:
		return fmt.Errorf("its Takes is %d: combine Run, Fall and Jump", a.Takes)
	}
	return nil
}

// RefillAirJumps gives the character all its air jumps again, as a landing does.
func (s *StateData) RefillAirJumps() { s.airJumps = 0 }

// takes reports whether an ability has any of the given controls.
func (c *character) takes(controls Controls) bool {
	return c.ability.Ticks > 0 && c.ability.Takes&controls != 0
}

// holds reports whether an ability holds any of the given controls to its velocity.
func (c *character) holds(controls Controls) bool { return c.takes(controls) && !c.ability.Free }

// beginAbility settles what the character stands on or holds, and which way it is trying to go.
func (c *character) beginAbility() {
	a := &c.ability
	if a.Ticks == 0 {
		return
	}
	held, _ := c.physics.Entity(a.On)
	if _, present := c.physics.Body(held); a.On != 0 && (!present || held == c.entry.Entity() || slices.Contains(c.cargo, held)) {
		c.endAbility()
		return
	}
	if c.holds(Fall) && c.Grounded && a.Vel.Dot(c.up) > parting {
		c.leaveGround()
	}
	if a.On != 0 && !c.Grounded {
		c.takeHold(c.motionOf(held, c.pointInWorld(c.middle())).overTick(c.dt))
	}
	if c.takes(Fall) {
		c.jumping = false // so the button does not cut short what the ability gave
	}
	if c.takes(Run) {
		// Steps and wall slides go by the stick, which now leans the way that it is being taken.
		lean := 0.0
		if c.holds(Run) {
			lean = clamp(a.Vel.Dot(c.right), -1, 1)
		}
		c.stick = c.up.Scale(c.stick.Dot(c.up)).Add(c.right.Scale(lean))
		c.wallKick = 0
	}
}

// takeHold makes something that moves at vel as good as ground: to stand still by, and to jump from.
func (c *character) takeHold(vel geom.Vec2) {
	c.base, c.belt = vel, geom.Vec2{}
	c.jumping, c.airJumps, c.wallKick, c.coyote = false, 0, 0, timer(c.tuning.CoyoteTicks+1)
}

// runAsTold stands in for run.
func (c *character) runAsTold() {
	speed := c.speed(c.right)
	if c.holds(Run) {
		speed = c.ability.Vel.Dot(c.right)
	}
	c.runAt(speed)
}

// fallAsTold stands in for fall.
func (c *character) fallAsTold() {
	switch {
	case c.Grounded:
	case c.holds(Fall):
		c.setSpeed(c.up, c.ability.Vel.Dot(c.up))
	default:
		c.fallFreely()
	}
}

// driftAsTold stands in for either way of moving without gravity.
func (c *character) driftAsTold() {
	if c.holds(Run) {
		c.v = c.base.Add(c.ability.Vel)
	}
}

func (c *character) endAbility() { c.ability = AbilityData{Jump: c.ability.Jump} }

// spendAbility counts a tick off the ability, and gives the game what is left of it.
func (c *character) spendAbility() {
	const residue = 1e-9 // that rounding leaves of many fractions of a tick
	if !c.able {
		return
	}
	if c.ability.Ticks -= c.timeScale; c.ability.Ticks < residue {
		c.endAbility()
	}
	Ability.SetValue(c.entry, c.ability)
}
