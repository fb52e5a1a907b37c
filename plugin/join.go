package plugin

import (
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Joiner makes joints between two bodies, A and B, as their components place them at the time,
// so that nothing jumps. Points and axes are in the world.
//
// Each method returns a new entity with a Joint, and with a JointLimit, Motor, JointAxis,
// RestAngle and JointCollision that are ready to be set. Remove it to let go.
type Joiner struct {
	physics *Physics
	a, b    *donburi.Entry
	extra   []donburi.IComponentType
}

// Join returns what joins two bodies, which need not have had a tick. Any extra components go on
// each joint's entity, unset. Making a joint asks for the bodies' [Physics.ID].
//
//	door := physics.Join(wall, leaf).Hinge(geom.V(40, 0))
func (p *Physics) Join(a, b *donburi.Entry, extra ...donburi.IComponentType) Joiner {
	return Joiner{p, a, b, extra}
}

// Fixed makes the two move as one. Its anchors, about which its torque is told, are at B's Pos.
func (j Joiner) Fixed() *donburi.Entry {
	at := j.end(j.b).pos
	return j.create(components.JointData{Kind: components.FixedJoint}, at, at)
}

// Distance puts a rod from a point of A to a point of B.
func (j Joiner) Distance(onA, onB geom.Vec2) *donburi.Entry {
	return j.create(components.JointData{Kind: components.DistanceJoint}, onA, onB)
}

// Rope ties a point of A to a point of B, just taut. It has no mass or shape; for one that has, see [Joiner.Chain].
func (j Joiner) Rope(onA, onB geom.Vec2) *donburi.Entry {
	return j.create(components.JointData{Kind: components.RopeJoint}, onA, onB)
}

// Spring puts a spring, at rest, from a point of A to a point of B.
func (j Joiner) Spring(onA, onB geom.Vec2, stiffness, damping float64) *donburi.Entry {
	return j.create(components.JointData{Kind: components.SpringJoint, Stiffness: stiffness, Damping: damping}, onA, onB)
}

// Hinge pins the two together at a point. Its RestAngle is the angle that it has now.
func (j Joiner) Hinge(at geom.Vec2) *donburi.Entry {
	return j.create(components.JointData{Kind: components.HingeJoint}, at, at)
}

// Slider lets a point of B travel along an axis of A, from a travel of 0. B keeps its angle to A.
func (j Joiner) Slider(at, axis geom.Vec2) *donburi.Entry {
	return j.along(axis, j.create(components.JointData{Kind: components.SliderJoint}, at, at))
}

// Wheel lets B turn about a point, which travels along an axis of A against a spring that is now at rest.
func (j Joiner) Wheel(at, axis geom.Vec2, stiffness, damping float64) *donburi.Entry {
	return j.along(axis, j.create(components.JointData{Kind: components.WheelJoint, Stiffness: stiffness, Damping: damping}, at, at))
}

// A pull is a critically damped spring.
const (
	pullFrequency    = 2 * math.Pi * 5 // rad/s
	pullAcceleration = 50000           // px/s²: enough to lift a ragdoll by its hand
)

// Pull takes hold of a point of B, and draws it to the joint's AnchorA. If A is nil, that is a
// point in the world: write the pointer's place to it to drag B. Its stiffness, damping and
// most force follow from the mass of B's fixed [Group], for which it calls [Physics.Sync].
func (j Joiner) Pull(at geom.Vec2) *donburi.Entry {
	joint := j.create(components.JointData{Kind: components.PullJoint}, at, at)
	j.physics.Sync()
	group, _ := j.physics.Group(j.b.Entity())
	data := components.Joint.Get(joint)
	data.Stiffness, data.Damping = group.Mass*(pullFrequency*pullFrequency), group.Mass*(2*pullFrequency)
	components.Motor.Get(joint).MaxForce = group.Mass * pullAcceleration
	return joint
}

// jointEnd is where a body's components place it. The zero one is the world.
type jointEnd struct {
	id    components.ID
	pos   geom.Vec2
	angle float64
}

func (j Joiner) end(entry *donburi.Entry) jointEnd {
	if entry == nil {
		misuse("Join was given a nil entry: only the A of a Pull and the B of a Chain may be nil, so join anything else to a static body")
	}
	if entry.World != j.physics.ecs.World || !entry.Valid() || !entry.HasComponent(components.Pos) || j.physics.ID(entry.Entity()) == 0 {
		misuse("Join was given an entry that is not a body of this world: it must not have been removed, and needs a Pos and a Collider or a Tilemap")
	}
	return jointEnd{j.physics.ID(entry.Entity()), components.Pos.GetValue(entry), j.angle(entry)}
}

// angle returns a body's in the world. One with no Angle has that of its frame, or of what it is mounted on.
func (j Joiner) angle(entry *donburi.Entry) float64 {
	for range deepestMount {
		if entry.HasComponent(components.Angle) {
			return components.Angle.GetValue(entry)
		}
		b, read := j.physics.Body(entry.Entity())
		carrier, mounted := j.physics.Entity(valueOr0(entry, components.Mount))
		if !mounted || read && b.Angle != 0 {
			return b.Angle
		}
		entry = entry.World.Entry(carrier)
	}
	return 0
}

func valueOr0[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if entry.HasComponent(component) {
		value = component.GetValue(entry)
	}
	return value
}

func (e jointEnd) anchor(point geom.Vec2) geom.Vec2 { return point.Sub(e.pos).Rotate(-e.angle) }

func (j Joiner) create(data components.JointData, onA, onB geom.Vec2) *donburi.Entry {
	var a jointEnd
	if j.a != nil || data.Kind != components.PullJoint {
		a = j.end(j.a)
	}
	b := j.end(j.b)
	data.A, data.B, data.AnchorA, data.AnchorB, data.Length = a.id, b.id, a.anchor(onA), b.anchor(onB), onB.Sub(onA).Len()
	joint := components.Create(j.physics.ecs.World, append(slices.Clip(j.extra),
		components.Joint, components.JointLimit, components.Motor, components.JointAxis, components.RestAngle, components.JointCollision)...)
	components.Joint.SetValue(joint, data)
	components.RestAngle.SetValue(joint, b.angle-a.angle)
	return joint
}

func (j Joiner) along(axis geom.Vec2, joint *donburi.Entry) *donburi.Entry {
	components.JointAxis.SetValue(joint, axis.Rotate(-j.end(j.a).angle))
	return joint
}
