package platformer

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// recoil is what a character does by pushing off its ship. The ship takes
// the opposite, so that no amount of running about propels it.
type recoil struct {
	from         components.ID
	entity, ship donburi.Entity
	mass         float64
	change       geom.Vec2 // of velocity
	shifted      geom.Vec2
}

// hop is a running character's being moved at once, as up a step. That changes the moment of its momentum
// in the ship. The ship takes the opposite couple, or laps of a staircase would spin it up.
type hop struct {
	of                 components.ID
	ship               donburi.Entity
	momentum, from, to geom.Vec2 // in the world
}

func (c *character) noteHop(from, vel geom.Vec2) {
	momentum := c.toWorld(vel).Scale(c.body.Mass + c.cargoMass)
	c.hops = append(c.hops, hop{c.physics.ID(c.entry.Entity()), c.body.Carrier, momentum, c.pointInWorld(from), c.pointInWorld(c.middle())})
}

func (c *controller) passOnRecoils() {
	// Donburi's order differs between peers, and a sum of floats depends on its order.
	slices.SortFunc(c.recoils, func(a, b recoil) int { return cmp.Compare(a.from, b.from) })
	for _, r := range c.recoils {
		c.physics.PushOff(r.entity, r.change.Scale(r.mass))
		if r.shifted.IsZero() {
			continue
		}
		if ship, _ := c.physics.Body(r.ship); ship.Dynamic {
			c.physics.Displace(r.ship, r.shifted.Scale(-r.mass/(r.mass+ship.Mass)))
		}
	}
	slices.SortFunc(c.hops, func(a, b hop) int { return cmp.Compare(a.of, b.of) })
	for _, h := range c.hops {
		if ship, _ := c.physics.Body(h.ship); ship.Dynamic {
			c.physics.ImpulseAt(h.ship, h.momentum, h.from)
			c.physics.ImpulseAt(h.ship, h.momentum.Neg(), h.to)
		}
	}
}
