package components

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Joint joins two bodies. Give it an entity of its own, or put it on either
// body; remove it to let go.
var Joint = named("Joint", JointData{})

// JointKind says how a joint holds. A joint that names two bodies must have one.
type JointKind uint8

// The kinds of joint. A joint's angle is B's [Angle] less A's. Its travel is how far B's anchor
// is from A's: along the [JointAxis] for a slider or a wheel, and in a straight line for the rest.
const (
	// FixedJoint makes two bodies move as one, placed as they are. They do not
	// collide with each other. It docks ships.
	FixedJoint JointKind = iota + 1
	// DistanceJoint keeps the anchors Length apart.
	DistanceJoint
	// RopeJoint keeps the anchors at most Length apart.
	RopeJoint
	// SpringJoint pulls the anchors towards Length apart. A [JointLimit] and a [Motor] act on its travel.
	SpringJoint
	// HingeJoint keeps the anchors together, and lets the bodies turn. A [JointLimit] and a
	// [Motor] act on its angle, and Stiffness and Damping pull that towards the [RestAngle].
	HingeJoint
	// SliderJoint keeps B's anchor on a line through A's, and its angle at the [RestAngle]. A
	// [JointLimit] and a [Motor] act on its travel, and Stiffness and Damping pull that towards Length.
	SliderJoint
	// WheelJoint is a slider on which B turns freely. Its [Motor] acts on its angle.
	WheelJoint
	// PullJoint draws B's anchor to A's, by Stiffness and Damping, and with no more than the MaxForce of a
	// [Motor] if that is set. If A is 0, AnchorA is a point in the world, such as the pointer's.
	PullJoint
)

// JointData describes a joint. While either body is gone, disabled or set
// aside, it does nothing.
type JointData struct {
	A, B             ID
	AnchorA, AnchorB geom.Vec2 // from each body's Pos, in its own axes
	Length           float64   // px
	Stiffness        float64   // a spring's force for each px of stretch; a hinge's torque for each radian
	Damping          float64   // a spring's force for each px/s of stretching; a hinge's torque for each rad/s
	BreakForce       float64   // the force above which it breaks; 0 is never
	Kind             JointKind
	Broken           bool // set by the plugin when it breaks; clear it to mend the joint
}

// These go on the entity that has a [Joint]. Each [JointKind] says which it takes.
var (
	// JointLimit keeps a joint's angle or travel within a range. Until it is set, that has no ends.
	JointLimit = named("JointLimit", JointLimitData{Min: -math.MaxFloat64, Max: math.MaxFloat64})

	// Motor drives a joint's angle or travel.
	Motor = named("Motor", MotorData{})

	// JointAxis is the direction in which a slider or a wheel travels, in A's axes. Its
	// length does not matter. The default is to the right for a slider, and down for a wheel.
	JointAxis = named("JointAxis", geom.Vec2{})

	// RestAngle is the angle at which a hinge's spring is at rest, or that a slider keeps.
	RestAngle = named("RestAngle", 0.0)

	// JointCollision says whether a joint's two bodies collide with each other.
	JointCollision = named("JointCollision", CollideByKind)
)

// JointLimitData is a range in radians or px. Angles are never wrapped, so it may span many turns.
// Equal ends lock the joint, and an infinite end is none.
type JointLimitData struct{ Min, Max float64 }

// MotorData describes a motor. With a Speed of 0 and no Gain it is a brake, or a joint's friction.
type MotorData struct {
	Speed    float64 // in rad/s or px/s. For a servo it is the top speed, and 0 is none
	MaxForce float64 // the most torque or force that it gives; at 0 it is off

	// A Gain above 0, in 1/s, makes it a servo, whose speed is Gain times the way left to Target.
	// At 10 it covers nine tenths of the way in a quarter of a second, if its force allows.
	Target, Gain float64
}

// Collision is a value of [JointCollision].
type Collision uint8

// The values.
const (
	// CollideByKind lets bodies collide across a distance joint, a rope or a spring, and no other kind.
	CollideByKind Collision = iota
	// AlwaysCollide lets them collide as if they had no joint. A fixed joint cannot.
	AlwaysCollide
	// NeverCollide lets them pass through each other.
	NeverCollide
)
