package format1

// The sparse columns of bodies that turn. Each of their options has one too, named "@" and the component's name.
const (
	RotationColumn  = "@Rotation"  // a Rotation for each body whose own is not zero
	ManifoldsColumn = "@Manifolds" // for each body that has a contact with more than a Contact, a Manifold for each of its contacts
)

// Rotation is a body's angle, spin and last turn, and the impulses at points that wait for the next tick.
type Rotation struct {
	Angle, Spin, Turned float64
	Impulse             Vec2
	Moment              float64
}

// Manifold is what the general solver keeps of a contact besides.
type Manifold struct {
	Points                        uint8
	Soft                          bool
	IDs                           [2]uint16
	SecondImpulse, RollingImpulse float32
	Means                         [2]float32
	Age                           uint8
}
