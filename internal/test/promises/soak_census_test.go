package promises_test

import (
	"fmt"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/format1"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

// census counts how often each feature was seen at work, which is more than its component being there.
type census map[string]int

// features is all that a soak must have seen.
func features() []string {
	all := []string{
		"sleeper", "turning contact", "polygon contact", "polyline contact", "one-way part", "soft contact", "crowd",
		"motor", "limit reached", "joint broken", "passenger of a turning ship", "split", "weld",
		"afloat", "attracted", "prize collected", "blast", "frozen", "slow tick", "fast tick", "stopped tick",
		"jump", "crouch", "ability", "swimming", "planted fault",
		"rollback", "wrong prediction", "load in place", "tick beside a loaded world", "replay",
	}
	for kind := components.FixedJoint; kind <= components.PullJoint; kind++ {
		all = append(all, loaded(kind))
	}
	return all
}

func loaded(kind components.JointKind) string { return fmt.Sprintf("load on a joint of kind %d", kind) }

func (c census) count(feature string, seen bool) {
	if c != nil && seen {
		c[feature]++
	}
}

// countTick counts what lasts for only a tick.
func (c census) countTick(g *show) {
	scale := g.TimeScale()
	c.count("stopped tick", scale == 0)
	c.count("slow tick", scale > 0 && scale < 1)
	c.count("fast tick", scale > 1)
	c.count("planted fault", len(g.Faults()) > 0)
	for _, e := range g.Events() {
		c.count("joint broken", e.Kind == plugin.JointBroke)
	}
}

func (c census) countEntities(g *show) {
	for _, entity := range g.Entities() {
		entry := g.entry(entity)
		if b, _ := g.Body(entity); b.Dynamic {
			c.count("sleeper", b.Asleep)
			c.count("afloat", b.Submerged > 0)
			c.count("attracted", b.Attracted)
			c.count("frozen", valueOr(entry, components.Frozen, false))
			c.count("passenger of a turning ship", b.FrameSpin != 0)
			c.countContacts(g, entity, b)
		}
		if joint, ok := g.Joint(entity); ok && (joint.Force != geom.Vec2{} || joint.Torque != 0) {
			c.countJoint(entry, joint)
		}
		if entry.HasComponent(platformer.State) {
			state := platformer.State.Get(entry)
			c.count("jump", !state.Grounded && state.Vel.Y < 0 && platformer.Input.Get(entry).Jump)
			c.count("crouch", state.Crouching)
			c.count("swimming", state.Mode == platformer.Swimming)
			c.count("ability", platformer.Ability.Get(entry).Ticks > 0)
		}
	}
}

func (c census) countContacts(g *show, entity donburi.Entity, b plugin.Body) {
	for _, contact := range g.Contacts(nil, entity) {
		if contact.Impulse == 0 {
			continue
		}
		c.count("turning contact", b.Spin != 0)
		entry := g.entry(contact.Other.Entity)
		// A fitted hull's parts are in no Collider.
		if parts := valueOr(entry, components.Collider, components.ColliderData{}).Parts(); !contact.Other.Tile && contact.Other.Index < len(parts) {
			kind := parts[contact.Other.Index].Kind()
			c.count("polygon contact", kind == components.PolygonShape)
			c.count("polyline contact", kind == components.PolylineShape)
			c.count("one-way part", contact.OneWay && !entry.HasComponent(components.OneWayPlatform))
		}
	}
}

// countJoint counts a joint that bears a load.
func (c census) countJoint(entry *donburi.Entry, joint plugin.Joint) {
	kind, limit := components.Joint.Get(entry).Kind, valueOr(entry, components.JointLimit, components.JointLimitData{Min: math.Inf(-1), Max: math.Inf(1)})
	at := joint.Travel
	if kind == components.HingeJoint {
		at = joint.Angle
	}
	c.count(loaded(kind), true)
	c.count("motor", valueOr(entry, components.Motor, components.MotorData{}).MaxForce > 0)
	c.count("limit reached", min(math.Abs(at-limit.Min), math.Abs(at-limit.Max)) < tolerance)
}

// countSoftContacts reads a snapshot, since the API does not say which solver took a contact.
func (c census) countSoftContacts(data []byte) error {
	s, err := snapshot.Decode(data)
	if err != nil {
		return err
	}
	var manifolds []*[]format1.Manifold
	same := func(m *format1.Manifold) format1.Manifold { return *m }
	err = snapshot.Lists(format1.ManifoldsColumn, same, same).Read(s, func(uint64) *[]format1.Manifold {
		manifolds = append(manifolds, new([]format1.Manifold))
		return manifolds[len(manifolds)-1]
	})
	for _, list := range manifolds {
		c.count("soft contact", slices.ContainsFunc(*list, func(m format1.Manifold) bool { return m.Soft }))
	}
	return err
}
