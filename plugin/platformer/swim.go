package platformer

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// Swim holds how a character moves in fluids. One that lacks it goes by [DefaultSwim].
var Swim = donburi.NewComponentType[SwimData](DefaultSwim()).SetName("platformer.Swim")

// SwimData is a character's tuning for fluids. Every number runs from 0 to 1e9.
type SwimData struct {
	Speed float64 // px/s, relative to the current
	Accel float64 // px/s²; to dive, it must be more than the buoyancy gives

	// Lift is the share of its weight that a fluid must bear for it to swim. So it wades
	// through a puddle, walks in wind, and sinks if it is heavy. With 1e9 it never swims.
	Lift float64

	// Yield, in seconds, is how far it gives way to a fluid in which it does not swim. Where the drag is k, it
	// runs at a mean of its own velocity and the fluid's, weighted 1 to k·Yield.
	Yield float64
}

// DefaultSwim suits the default material and tuning in [components.Water].
func DefaultSwim() SwimData { return SwimData{Speed: 80, Accel: 900, Lift: 0.6, Yield: 0.25} }

func (s *SwimData) check() error {
	names := &[...]string{"Speed", "Accel", "Lift", "Yield"}
	for i, value := range &[len(names)]float64{s.Speed, s.Accel, s.Lift, s.Yield} {
		if !(value >= 0 && value <= 1e9) {
			return fmt.Errorf("its %s is %v: give a number from 0 to 1e9", names[i], value)
		}
	}
	return nil
}

// swims reports whether the fluid carries the character, and it is neither wading nor jumping out.
func (c *character) swims() bool {
	f := &c.fluid
	wades := c.Grounded && c.atSurface() && f.lift < 1
	return f.lift > 0 && f.lift >= c.swimming.Lift && !wades && !c.leapsOut()
}

// swim leaves the character to float and drift, but along each axis that the stick leans on.
// The water is what it stands still by, and at the surface what it jumps from.
func (c *character) swim() {
	c.takeHold(c.fluid.flow)
	if c.belt = c.base; !c.atSurface() {
		c.coyote = 0
	}
	c.fallFreely()

	goal := limited(c.stick, 1).Scale(c.swimming.Speed)
	level, rise := goal.Dot(c.right), goal.Dot(c.up)
	switch {
	case c.holds(Run):
		c.setSpeed(c.right, c.ability.Vel.Dot(c.right))
	case level != 0 && !c.takes(Run):
		c.face(c.right.Scale(level))
		c.stroke(c.right, level)
	}
	switch {
	case c.holds(Fall):
		c.setSpeed(c.up, c.ability.Vel.Dot(c.up))
	case rise > 0 && !c.takes(Fall):
		c.stroke(c.up, float64(rise*c.depth()))
	case rise < 0 && !c.takes(Fall):
		c.stroke(c.up, rise)
	}
}

func (c *character) stroke(axis geom.Vec2, speed float64) {
	c.setSpeed(axis, approach(c.speed(axis), speed, c.perTick(c.swimming.Accel)))
}

// depth is 1 for a character that is all under, and 0 for one that has its head out: where it floats, or
// else halfway to where it would stop swimming. A rise fades by it, or it would leap like a porpoise.
func (c *character) depth() float64 {
	allUnder := c.fluid.lift / c.body.Submerged
	treading := min((c.swimming.Lift+allUnder)/2, max(1, c.swimming.Lift))
	if allUnder <= treading {
		return 1
	}
	return clamp((c.fluid.lift-treading)/(allUnder-treading), -1, 1)
}
