// Package inspect is the part of the inspector that needs no screen: it picks a body,
// puts what the simulation knows of it into words, and opens past ticks. It changes nothing in a game's world.
package inspect

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/plugin"
)

// Report describes a body.
type Report struct {
	Title    string
	Fault    bool // it is set aside
	Sections []Section

	// For drawing, in the world.
	Corners  [4]geom.Vec2 // of its bounds in its own axes
	Contacts []plugin.Contact
	Joints   []plugin.Joint
}

// Section is some rows under a name.
type Section struct {
	Name, Summary string
	Rows          []Row
}

// Row is one fact. If it is about another body, Link is that one.
type Row struct {
	Key, Value string
	Link       components.ID
}

// MostRows is how many contacts, or joints, a report spells out.
const MostRows = 24

func storeOf(physics *plugin.Physics) *body.Store { return save.Of(physics.ECS().World).Store }

// IDOf returns an entity's id, or 0 if it has none yet. Physics.ID would hand one out, which is a part of the simulation.
func IDOf(physics *plugin.Physics, entity donburi.Entity) components.ID {
	return components.ID(save.Of(physics.ECS().World).Body(entity).ID)
}

// Pick returns the bodies within some reach of a point, the likeliest to be meant first. That is the
// smallest, so that crew come before their ship. One that is only near must be much smaller than one that is under the point.
func Pick(physics *plugin.Physics, point geom.Vec2, reach float64) []components.ID {
	const nearPenalty = 4
	store, filter := storeOf(physics), plugin.Filter{Sensors: true}
	sizes := map[components.ID]float64{}
	measure := func(hits []plugin.Hit, factor float64) {
		for _, hit := range hits {
			size := store.Bounds(store.Find(body.ID(hit.ID))).Size()
			sizes[hit.ID] = size.Dot(size) * factor
		}
	}
	measure(physics.Overlap(nil, components.Circle(reach), point, filter), nearPenalty)
	measure(physics.AtPoint(nil, point, filter), 1)
	for _, slot := range store.Faults { // no query finds these
		if b := &store.Bodies[slot]; b.Has(body.HasPos) && b.Pos.Sub(point).Len() <= 2*reach {
			sizes[components.ID(b.ID)] = 0
		}
	}
	var ids []components.ID
	for id := range sizes {
		ids = append(ids, id)
	}
	slices.SortFunc(ids, func(a, b components.ID) int { return cmp.Or(cmp.Compare(sizes[a], sizes[b]), cmp.Compare(a, b)) })
	return ids
}

// Describe reports on the body with an id, if it exists.
func Describe(physics *plugin.Physics, id components.ID) (r Report, ok bool) {
	world, store := physics.ECS().World, storeOf(physics)
	entity, ok := physics.Entity(id)
	if !ok || !world.Valid(entity) {
		return r, false
	}
	b, fault := store.Find(body.ID(id)), body.Fault{}
	if !b.Present() {
		fault = store.Fault(b)
	}
	r.Title, r.Fault, r.Corners = nameOf(b), fault.Reason != nil, corners(store, b)
	if r.Fault {
		r.Sections = append(r.Sections, Section{"Set aside", "", []Row{{Key: fault.Component, Value: fault.Reason.Error()}}})
	}
	if state, present := physics.Body(entity); present {
		r.Contacts = physics.Contacts(nil, entity)
		r.Sections = append(r.Sections, sleepSection(store, b), motionSection(physics, b, &state), contactSection(store, r.Contacts))
	}
	r.Sections = append(r.Sections, r.jointSection(physics, b), componentSection(world.Entry(entity)))
	r.Sections = slices.DeleteFunc(r.Sections, func(s Section) bool { return len(s.Rows) == 0 && s.Summary == "" })
	return r, true
}

// nameOf returns words such as "#12 dynamic".
func nameOf(b *body.Body) string {
	kind := [...]string{body.Inactive: "entity", body.Static: "static", body.Kinematic: "kinematic", body.Dynamic: "dynamic"}[b.Kind]
	switch {
	case b.ID == 0:
		return "the world"
	case b.Has(body.HasDisabled):
		kind = "disabled"
	case b.Kind == body.Inactive && b.Has(body.HasJoint) && !b.Has(body.Placed):
		kind = "joint"
	case b.Frozen():
		kind += ", frozen"
	}
	return fmt.Sprintf("#%d %s", b.ID, kind)
}

func corners(store *body.Store, b *body.Body) (all [4]geom.Vec2) {
	if !b.Present() || !b.HasShape() {
		return [4]geom.Vec2{b.Pos, b.Pos, b.Pos, b.Pos}
	}
	box := store.Bounds(b).Add(b.Pos.Neg())
	if b.Compound != nil {
		box = b.Compound.Bounds
	}
	for i, corner := range [...]geom.Vec2{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}} {
		all[i] = b.Pos.Add(store.Rot(b).Apply(corner))
	}
	return all
}

func motionSection(physics *plugin.Physics, b *body.Body, state *plugin.Body) Section {
	store, s := storeOf(physics), Section{Name: "Frame", Summary: "the world"}
	add := func(key, value string) { s.Rows = append(s.Rows, Row{Key: key, Value: value}) }
	if parent := store.Parent(b); parent != nil {
		key := "in"
		if b.Kind != body.Dynamic {
			key = "mounted on"
		}
		s.Summary, s.Rows = fmt.Sprintf("#%d", parent.ID), []Row{{key, nameOf(parent), components.ID(parent.ID)}}
		add("place there", vector(state.LocalPos))
		add("velocity there", vector(state.LocalVel))
		if b.Has(body.HasSpin) {
			add("angle there", number(state.LocalAngle))
			add("spin there", number(state.LocalSpin))
		}
	}
	if state.Dynamic {
		add("gravity", vector(state.Gravity))
		add("mass", number(state.Mass))
		if b.Has(body.HasSpin) {
			add("inertia", number(state.Inertia))
		}
	}
	return s
}

func contactSection(store *body.Store, contacts []plugin.Contact) Section {
	s := Section{Name: "Contacts", Summary: fmt.Sprint(len(contacts))}
	for _, c := range contacts[:min(len(contacts), MostRows)] {
		value := "impulse " + number(c.Impulse) + ", normal " + vector(c.Normal)
		if c.IsSensor() {
			value = "sensor overlap"
		} else if depth := number(c.Depth); depth != "0" {
			value += ", " + depth + " px deep"
		}
		if c.Other.Tile {
			value += fmt.Sprintf(", tile %d,%d", c.Other.Col, c.Other.Row)
		}
		if c.OneWay {
			value += ", one-way"
		}
		s.Rows = append(s.Rows, Row{nameOf(store.Find(body.ID(c.Other.ID))), value, c.Other.ID})
	}
	return s.withRest(len(contacts))
}

// jointSection lists the joints that hold a body, and the one on its own entity.
func (r *Report) jointSection(physics *plugin.Physics, b *body.Body) Section {
	store, s := storeOf(physics), Section{Name: "Joints"}
	for _, slot := range store.Joints {
		owner := &store.Bodies[slot]
		ends := &owner.Options().Joint
		if ends.A != b.ID && ends.B != b.ID && owner != b {
			continue
		}
		joint, holds := physics.Joint(donburi.Entity(owner.Key))
		if !holds {
			continue
		}
		if r.Joints = append(r.Joints, joint); len(r.Joints) > MostRows {
			continue
		}
		other := ends.A
		if other == b.ID {
			other = ends.B
		}
		value := fmt.Sprintf("force %s, torque %s, angle %s, travel %s", number(joint.Force.Len()), number(joint.Torque), number(joint.Angle), number(joint.Travel))
		s.Rows = append(s.Rows, Row{fmt.Sprintf("#%d %s", owner.ID, jointName(components.JointKind(ends.Kind))), value, components.ID(owner.ID)},
			Row{"  to", nameOf(store.Find(other)), components.ID(other)})
	}
	if len(r.Joints) > 0 {
		s.Summary = fmt.Sprint(len(r.Joints))
	}
	return s.withRest(len(r.Joints))
}

func (s Section) withRest(count int) Section {
	if count > MostRows {
		s.Rows = append(s.Rows, Row{Value: fmt.Sprintf("and %d more", count-MostRows)})
	}
	return s
}
