package body

import (
	"cmp"
	"errors"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// JointKind says how a joint holds.
type JointKind uint8

// The kinds of joint.
const (
	FixedJoint JointKind = iota + 1
	DistanceJoint
	RopeJoint
	SpringJoint
	HingeJoint
	SliderJoint
	WheelJoint
	PullJoint
)

// Joint joins two bodies. Each field is that of a component.
type Joint struct {
	A, B                                   ID
	AnchorA, AnchorB                       geom.Vec2
	Length, Stiffness, Damping, BreakForce float64
	Kind                                   JointKind
	Broken                                 bool
}

// JointSettings is the components that go beside a joint.
type JointSettings struct {
	Limit     Limit
	Motor     Motor
	Axis      geom.Vec2
	RestAngle float64
	Collision Collision
}

// Limit is a range of a joint's angle or travel.
type Limit struct{ Min, Max float64 }

// NoLimit returns the range of a joint that has none.
func NoLimit() Limit { return Limit{-math.MaxFloat64, math.MaxFloat64} }

// IsSet reports whether the range has an end.
func (l Limit) IsSet() bool { return l.Min > -math.MaxFloat64 || l.Max < math.MaxFloat64 }

// Motor drives a joint's angle or travel.
type Motor struct{ Speed, MaxForce, Target, Gain float64 }

// Collision says whether a joint's bodies collide.
type Collision uint8

// The values.
const (
	CollideByKind Collision = iota
	AlwaysCollide
	NeverCollide
)

// JointCollides reports whether the joint lets its two bodies collide.
func (o *Options) JointCollides() bool {
	if o.JointSettings.Collision == CollideByKind {
		return o.Joint.Kind >= DistanceJoint && o.Joint.Kind <= SpringJoint
	}
	return o.JointSettings.Collision == AlwaysCollide
}

// JointState is what is saved of a joint's work in the last tick that it was awake.
type JointState struct {
	Impulses [JointConstraints]float64 // for the warm start
	Force    geom.Vec2                 // on B, in the world
	Torque   float64                   // on B, about its anchor
}

// JointConstraints is the most scalar constraints that a joint has.
const JointConstraints = 5

// JointState returns that of the joint on a body's entity.
func (s *Table) JointState(slot Slot) JointState {
	if s.JointStates == nil {
		return JointState{}
	}
	return s.JointStates[slot]
}

// EditJointState makes room for the states, on their first use. The caller marks the body dirty.
func (s *Store) EditJointState(slot Slot) *JointState {
	if s.JointStates == nil {
		s.JointStates = make([]JointState, len(s.Bodies))
	}
	return &s.JointStates[slot]
}

func (s *Store) setJointState(slot Slot, state *JointState) {
	if s.JointStates != nil || *state != (JointState{}) {
		*s.EditJointState(slot) = *state
	}
}

// JointEnds returns a joint's two bodies, and whether it has anything to hold. The body in slot 0 stands for the world.
func (s *Table) JointEnds(j *Joint) (a, b *Body, holds bool) {
	a, b = s.Find(j.A), s.Find(j.B)
	return a, b, j.Holds(a, b)
}

// Holds reports whether the joint has anything to hold, given the bodies that it names.
func (j *Joint) Holds(a, b *Body) bool {
	return a != b && b.Present() && (a.Present() || j.A == 0 && j.Kind == PullJoint)
}

// JointPose is how a joint stands, in the world's axes.
type JointPose struct {
	AnchorA, AnchorB geom.Vec2 // from each body's origin
	Offset           geom.Vec2 // from A's anchor to B's
	Axis             geom.Vec2 // of a slider or a wheel: a unit vector
	Angle            float64   // B's less A's
}

// JointPose returns how the joint among some options stands between its ends.
func (s *Table) JointPose(o *Options, a, b *Body) (p JointPose) {
	rotA := s.Rot(a)
	p.AnchorA, p.AnchorB = rotA.Apply(o.Joint.AnchorA), s.Rot(b).Apply(o.Joint.AnchorB)
	p.Offset = b.Pos.Sub(a.Pos).Add(p.AnchorB).Sub(p.AnchorA)
	if s.Poses != nil {
		p.Angle = s.Poses[b.Slot].Angle - s.Poses[a.Slot].Angle
	}
	switch axis := o.JointSettings.Axis; o.Joint.Kind {
	case SliderJoint:
		p.Axis = rotA.Apply(cmp.Or(axis.Unit(), geom.V(1, 0)))
	case WheelJoint:
		p.Axis = rotA.Apply(cmp.Or(axis.Unit(), geom.V(0, 1)))
	default:
	}
	return p
}

// Travel returns how far B's anchor is from A's: along the axis, if there is one.
func (p *JointPose) Travel() float64 {
	if p.Axis.IsZero() {
		return p.Offset.Len()
	}
	return p.Offset.Dot(p.Axis)
}

var (
	errJointKind    = errors.New("its Kind must be one of the kinds of joint")
	errJointSelf    = errors.New("its A and B are the same body")
	errAnchorA      = errors.New("its AnchorA must be within 2^27 px")
	errAnchorB      = errors.New("its AnchorB must be within 2^27 px")
	errLength       = errors.New("its Length must be from 0 to 2^27 px")
	errStiffness    = errors.New("its Stiffness must be from 0 to 1e24")
	errDamping      = errors.New("its Damping must be from 0 to 1e24")
	errBreakForce   = errors.New("its BreakForce must be from 0 to 1e24")
	errLimitMin     = errors.New("its Min must be a number, and at most 1e15")
	errLimitMax     = errors.New("its Max must be a number, and at least -1e15")
	errLimitCrossed = errors.New("its Min is above its Max")
	errLimitKind    = errors.New("only a hinge, a slider, a wheel or a spring can have one")
	errMotorSpeed   = errors.New("its Speed must be a number within 2^26")
	errMotorForce   = errors.New("its MaxForce must be 0 or more")
	errMotorTarget  = errors.New("its Target must be a number within 1e15")
	errMotorGain    = errors.New("its Gain must be from 0 to 1e24")
	errMotorKind    = errors.New("a fixed joint, a distance joint or a rope cannot have one")
	errAxis         = errors.New("each coordinate must be a number within 1e24")
	errCollision    = errors.New("it must be CollideByKind, AlwaysCollide or NeverCollide")
	errWeldCollides = errors.New("the bodies of a fixed joint cannot collide")
)

// jointFault returns the first thing that is wrong with the joint or its settings.
func (o *Options) jointFault() Fault {
	if o.Components&HasJoint == 0 {
		return Fault{}
	}
	kind, s := o.Joint.Kind, &o.JointSettings
	plain := kind >= FixedJoint && kind <= RopeJoint
	for _, fault := range [...]Fault{
		{"Joint", o.Joint.check()},
		{"JointLimit", cmp.Or(s.Limit.check(), Unless(!s.Limit.IsSet() || !plain && kind != PullJoint, errLimitKind))},
		{"Motor", cmp.Or(s.Motor.check(), Unless(s.Motor.MaxForce == 0 || !plain, errMotorKind))},
		{"JointAxis", Unless(exact.Within(s.Axis, exact.MaxValue), errAxis)},
		{"RestAngle", Unless(exact.Between(s.RestAngle, -shape.MaxAngle, shape.MaxAngle), errAngle)},
		{"JointCollision", Unless(s.Collision <= NeverCollide, errCollision)},
		{"JointCollision", Unless(s.Collision != AlwaysCollide || kind != FixedJoint, errWeldCollides)},
	} {
		if fault.Reason != nil {
			return fault
		}
	}
	return Fault{}
}

func (j *Joint) check() error {
	return cmp.Or(
		Unless(j.Kind <= PullJoint && (j.Kind != 0 || j.A == 0 || j.B == 0), errJointKind),
		Unless(j.A != j.B || j.A == 0 || j.Kind < HingeJoint, errJointSelf), // games rely on the older kinds to do nothing then
		Unless(exact.Within(j.AnchorA, exact.MaxSize), errAnchorA),
		Unless(exact.Within(j.AnchorB, exact.MaxSize), errAnchorB),
		Unless(exact.Between(j.Length, 0, exact.MaxSize), errLength),
		Unless(exact.Between(j.Stiffness, 0, exact.MaxValue), errStiffness),
		Unless(exact.Between(j.Damping, 0, exact.MaxValue), errDamping),
		Unless(exact.Between(j.BreakForce, 0, exact.MaxValue), errBreakForce),
	)
}

func (l Limit) check() error {
	return cmp.Or(Unless(l.Min <= shape.MaxAngle, errLimitMin), Unless(l.Max >= -shape.MaxAngle, errLimitMax), Unless(l.Min <= l.Max, errLimitCrossed))
}

func (m *Motor) check() error {
	return cmp.Or(
		Unless(exact.Between(m.Speed, -exact.MaxSpeed, exact.MaxSpeed), errMotorSpeed),
		Unless(m.MaxForce >= 0, errMotorForce),
		Unless(exact.Between(m.Target, -shape.MaxAngle, shape.MaxAngle), errMotorTarget),
		Unless(exact.Between(m.Gain, 0, exact.MaxValue), errMotorGain),
	)
}

func (s *JointState) possible() bool {
	for _, impulse := range s.Impulses {
		if !exact.Between(impulse, -maxHiddenImpulse, maxHiddenImpulse) {
			return false
		}
	}
	return exact.Within(s.Force, maxHiddenImpulse) && exact.Between(s.Torque, -maxHiddenImpulse, maxHiddenImpulse)
}
