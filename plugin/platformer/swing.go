package platformer

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

const (
	// swingPush is the share of gravity with which the stick pumps a swing.
	swingPush = 0.25
	// tautShare is the share of its weight with which a joint that does not hold a character up must pull, to be swinging it.
	tautShare = 0.25
)

// swing leaves a hanging character to the engine. Braking would eat its swing, and
// a gravity that is stronger on the way down would feed it.
func (c *character) swing() {
	lean := c.stick.Dot(c.right)
	c.face(c.right.Scale(lean))
	push := min(c.tuning.AirAccel, float64(swingPush*c.gravity.Len()))
	c.v = c.v.Add(c.gravity.Add(c.right.Scale(float64(lean * push))).Scale(c.dt))
}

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
		force := ties[i].force(c.physics)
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

// rigging is the world's joints, listed at most once a tick.
type rigging struct {
	joints   *donburi.Query
	ties     []tie // two for each joint, in the order of from
	listed   bool
	searches uint64
}

// tie is a joint as one of its bodies sees it.
type tie struct {
	from, to             components.ID
	joint                donburi.Entity
	fromA, fixed         bool
	seenFixed, seenLoose uint64 // the last search that came this way, by fixed joints alone or not
}

func newRigging() rigging {
	return rigging{joints: donburi.NewQuery(filter.Contains(components.Joint))}
}

func (r *rigging) list(physics *plugin.Physics) {
	if r.listed {
		return
	}
	r.ties, r.listed = r.ties[:0], true
	r.joints.Each(physics.ECS().World, func(entry *donburi.Entry) {
		j := components.Joint.Get(entry)
		fixed := j.Kind == components.FixedJoint
		r.ties = append(r.ties, tie{from: j.A, to: j.B, joint: entry.Entity(), fromA: true, fixed: fixed}, tie{from: j.B, to: j.A, joint: entry.Entity(), fixed: fixed})
	})
	slices.SortFunc(r.ties, func(a, b tie) int { return cmp.Compare(a.from, b.from) })
}

func (r *rigging) from(id components.ID) []tie {
	first, _ := slices.BinarySearchFunc(r.ties, id, func(t tie, id components.ID) int { return cmp.Compare(t.from, id) })
	end := first
	for end < len(r.ties) && r.ties[end].from == id {
		end++
	}
	return r.ties[first:end]
}

// force returns what the joint last did to the body that sees it.
func (t *tie) force(physics *plugin.Physics) geom.Vec2 {
	j, _ := physics.Joint(t.joint)
	if t.fromA {
		return j.Force.Neg()
	}
	return j.Force
}
