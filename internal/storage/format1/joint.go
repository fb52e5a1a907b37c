package format1

// JointStateColumn is sparse: it has a JointState for each joint that bears a load.
const JointStateColumn = "@JointState"

// JointState is a joint's impulses for the warm start, and its force and torque on its second body.
type JointState struct {
	Impulses [5]float64
	Force    Vec2
	Torque   float64
}
