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

// rigging is the world's joints, listed at most once a tick.
type rigging struct {
	joints   *donburi.Query
	ties     []tie // two for each joint, in the order of from and to
	group    []components.ID
	cargo    []donburi.Entity // of the character whose turn it is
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
	slices.SortFunc(r.ties, func(a, b tie) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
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

// mostLoad is how many times its own mass a character can carry. Fixed to more, it is a passenger.
const mostLoad = 10

// loadCargo finds the bodies that are fixed to the character, and that its pushes must move too.
func (c *character) loadCargo() {
	r := &c.rigging
	if r.list(c.physics); len(r.ties) == 0 {
		return
	}
	mass := 0.0
	r.group, r.cargo = append(r.group[:0], c.physics.ID(c.entry.Entity())), r.cargo[:0]
	for i := 0; i < len(r.group); i++ {
		for _, t := range r.from(r.group[i]) {
			if !t.fixed || slices.Contains(r.group, t.to) {
				continue
			}
			if _, holds := c.physics.Joint(t.joint); !holds {
				continue
			}
			entity, _ := c.physics.Entity(t.to)
			b, _ := c.physics.Body(entity)
			if mass += b.Mass; !b.Dynamic || entity == c.body.Carrier || mass > float64(mostLoad*c.body.Mass) {
				return
			}
			r.group, r.cargo = append(r.group, t.to), append(r.cargo, entity)
		}
	}
	c.cargo, c.cargoMass = r.cargo, mass
}
