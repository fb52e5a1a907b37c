package platformer

import "github.com/ballast/ballast/components"

const (
	// swingPush is the share of gravity with which the stick pumps a swing.
	swingPush = 0.25
	// tautShare is the share of its weight with which a joint that does not hold a character up must pull, to be swinging it.
	tautShare = 0.25
)

// pump stands in for run while the character hangs, since braking would eat its swing.
func (c *character) pump() {
	lean := c.stick.Dot(c.right)
	c.face(c.right.Scale(lean))
	push := min(c.tuning.AirAccel, float64(swingPush*c.gravity.Len()))
	c.v = c.v.Add(c.right.Scale(float64(lean * push)).Scale(c.dt))
}

// fallFreely leaves the character to the engine's gravity. Its own, which is stronger on the way down, would feed a swing.
func (c *character) fallFreely() { c.v = c.v.Add(c.gravity.Scale(c.dt)) }

// hangs reports whether the character is in the air on taut joints, from something that it cannot
// carry along. So a slack rope, or a lantern that dangles from it, changes nothing.
func (c *character) hangs() bool {
	if c.Grounded {
		return false
	}
	r := &c.rigging
	if r.list(c.physics); len(r.ties) == 0 {
		return false
	}
	r.searches++
	id, weight := c.physics.ID(c.entry.Entity()), float64(c.body.Mass*c.gravity.Len())
	ties := r.from(id)
	for i := range ties {
		force := c.fromWorld(ties[i].force(c.physics))
		if (force.Dot(c.up) > 0 || force.Len() > float64(tautShare*weight)) && c.leadsToAnchor(&ties[i], id, false) {
			return true
		}
	}
	return false
}

// leadsToAnchor follows a tie, and the taut ones beyond it, to the world or to a body that is not
// dynamic or is heavier than the character. One that it reaches by fixed joints alone, it carries.
func (c *character) leadsToAnchor(t *tie, self components.ID, loose bool) bool {
	loose = loose || !t.fixed
	seen := &t.seenFixed
	if loose {
		seen = &t.seenLoose
	}
	if *seen == c.rigging.searches || t.to == self {
		return false
	}
	*seen = c.rigging.searches
	entity, _ := c.physics.Entity(t.to)
	if b, _ := c.physics.Body(entity); !b.Dynamic || loose && b.Mass > c.body.Mass {
		return loose
	}
	ties := c.rigging.from(t.to)
	for i := range ties {
		if ties[i].to != t.from && !ties[i].force(c.physics).IsZero() && c.leadsToAnchor(&ties[i], self, loose) {
			return true
		}
	}
	return false
}
