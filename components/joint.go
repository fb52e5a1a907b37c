package components

import "github.com/ballast/ballast/geom"

// Joint joins two bodies. Give it an entity of its own, or put it on either
// body; remove it to let go.
var Joint = named("Joint", JointData{})

// JointKind says how a joint holds. A joint that names two bodies must have one.
type JointKind uint8

// The kinds of joint.
const (
	// FixedJoint makes two bodies move as one, placed as they are. They do not
	// collide with each other. It docks ships. A teleport still moves only one.
	// A body fixed to a static or kinematic one acts as kinematic, and so does
	// not sleep.
	FixedJoint JointKind = iota + 1
	// DistanceJoint keeps the anchors exactly Length apart.
	DistanceJoint
	// RopeJoint keeps the anchors at most Length apart.
	RopeJoint
	// SpringJoint pulls the anchors towards Length apart.
	SpringJoint
)

// JointData describes a joint. While either body is gone, disabled or set
// aside, it does nothing.
type JointData struct {
	A, B             ID
	AnchorA, AnchorB geom.Vec2 // from each body's Pos
	Length           float64   // px
	Stiffness        float64   // a spring's force for each px of stretch
	Damping          float64   // a spring's force for each px/s of stretching
	BreakForce       float64   // the force above which it breaks; 0 is never
	Kind             JointKind
	Broken           bool // set by the plugin when it breaks; clear it to mend the joint
}
