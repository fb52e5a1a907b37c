package rigid

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
)

// Joint ties an anchor on one body to an anchor on another, by some Constraints. It is described as the tick found it.
type Joint struct {
	A, B           int32     // one of them may be Static
	ArmA, ArmB     geom.Vec2 // to each anchor, from the centre about which its body turns
	Offset         geom.Vec2 // from A's anchor to B's
	Axis           geom.Vec2 // a unit vector
	Angle          float64   // B's less A's
	AxisTurns      bool      // with A
	TurnsA, TurnsB bool      // each end turns with its node

	pinned     bool  // see Pin
	loose      bool  // see soft_joints.go
	first, end int32 // in Solver.constraints

	// Each solve of velocities adds the impulse that it gave B at its anchor, and the angular impulse besides.
	Applied Motion

	// Motion that is not the nodes': that of frames and of kinematic bodies.
	CarriedVelocity, CarriedMove Carried
}

// Carried is a velocity or a move of a joint's two ends.
type Carried struct {
	Linear             geom.Vec2 // B's less A's
	AngularA, AngularB float64
}

// Coordinate is a number q that follows from how a joint stands. With d from A's anchor to B's, the
// arms r and the direction n in which q is measured, its rate is
//
//	q̇ = n·(vB + ωB × rB − vA − ωA × rA)
//
// If n turns with A, then rA + d takes the place of rA.
type Coordinate uint8

// The coordinates.
const (
	Along    Coordinate = iota // d·Axis
	Across                     // d·Axis⊥
	Distance                   // |d|
	Angle                      // B's less A's, whose rate is ωB − ωA
)

// Law says what a constraint does to its coordinate.
type Law uint8

// The laws.
const (
	Bound  Law = iota // Low ≤ q ≤ High, by any force. An end beyond Unbounded is none
	Spring            // a force of Stiffness·(Rest − q) − Damping·q̇, up to MaxForce
	Motor             // q̇ = Speed, as nearly as MaxForce allows
)

// Unbounded is beyond any coordinate or force.
const Unbounded = 1e50

// Constraint is one law on one coordinate of a joint.
type Constraint struct {
	Coordinate  Coordinate
	Law         Law
	Key         uint8 // the caller's
	SharesLimit bool  // MaxForce limits its force and that of the one before it together, as the two sides of a vector

	Low, High                float64
	Rest, Stiffness, Damping float64
	Speed, MaxForce          float64

	Impulse float64 // over a tick, towards a greater q. It is all that a joint carries into the next
}

// AddJoint makes a joint with no constraints between two nodes. The pointer lasts until the next call.
func (s *Solver) AddJoint(a, b int32) *Joint {
	s.Joints = append(s.Joints, Joint{})
	j := &s.Joints[len(s.Joints)-1]
	j.A, j.B, j.first, j.end = a, b, int32(len(s.constraints)), int32(len(s.constraints))
	return j
}

// Constrain adds a constraint to the last joint, for the caller to fill in. The pointer lasts until the next call.
func (s *Solver) Constrain(key uint8, q Coordinate, law Law, impulse float64) *Constraint {
	s.constraints = append(s.constraints, Constraint{})
	s.Joints[len(s.Joints)-1].end++
	c := &s.constraints[len(s.constraints)-1]
	c.Key, c.Coordinate, c.Law, c.Impulse = key, q, law, impulse
	return c
}

// Pin gives the last joint its first two constraints, which keep its anchors together along x and y. Any others must be on its Angle.
func (s *Solver) Pin(keyX, keyY uint8, impulse geom.Vec2) {
	j := &s.Joints[len(s.Joints)-1]
	j.Axis, j.pinned = geom.V(1, 0), true
	s.Constrain(keyX, Along, Bound, impulse.X)
	s.Constrain(keyY, Across, Bound, impulse.Y)
}

// Loose reports whether substeps alone solve a joint, so that it has no part in SolveMoves or SolveImpacts.
func (j *Joint) Loose() bool { return j.loose }

// ConstraintsOf returns a joint's, in the order in which they were added.
func (s *Solver) ConstraintsOf(j *Joint) []Constraint { return s.constraints[j.first:j.end] }

// pose is how a joint stands at some time.
type pose struct {
	armA, armB, offset, axis geom.Vec2
	angle                    float64
}

func (j *Joint) start() pose { return pose{j.ArmA, j.ArmB, j.Offset, j.Axis, j.Angle} }

// after returns the pose once the nodes, and what carries them, have made some moves.
func (j *Joint) after(a, b Motion, carried Carried) pose {
	turnA, turnB := carried.AngularA, carried.AngularB
	if j.TurnsA {
		turnA += a.Angular
	}
	if j.TurnsB {
		turnB += b.Angular
	}
	p := pose{armA: turned(j.ArmA, turnA), armB: turned(j.ArmB, turnB), axis: j.Axis, angle: j.Angle + (turnB - turnA)}
	p.offset = j.Offset.Add(b.Linear.Sub(a.Linear).Add(carried.Linear)).Add(p.armB.Sub(j.ArmB)).Sub(p.armA.Sub(j.ArmA))
	if j.AxisTurns {
		p.axis = turned(j.Axis, turnA)
	}
	return p
}

func turned(v geom.Vec2, angle float64) geom.Vec2 {
	if angle == 0 || v.IsZero() {
		return v
	}
	return v.Rotate(angle)
}

func (c Carried) scale(s float64) Carried {
	return Carried{c.Linear.Scale(s), float64(c.AngularA * s), float64(c.AngularB * s)}
}

// value returns a coordinate.
func (p *pose) value(c Coordinate) float64 {
	switch c {
	case Distance:
		return p.offset.Len()
	case Angle:
		return p.angle
	default:
		return p.offset.Dot(p.direction(c))
	}
}

// direction returns the way in which B's anchor makes a coordinate grow: down, for the distance between anchors that coincide.
func (p *pose) direction(c Coordinate) geom.Vec2 {
	switch c {
	case Along:
		return p.axis
	case Across:
		return p.axis.Perp()
	case Distance:
		return cmp.Or(p.offset.Unit(), geom.V(0, 1))
	default:
		return geom.Vec2{}
	}
}

// armOfA returns the arm by which a force along a coordinate turns A.
func (j *Joint) armOfA(p *pose, c Coordinate) geom.Vec2 {
	if j.AxisTurns && c != Distance {
		return p.armA.Add(p.offset)
	}
	return p.armA
}

// setJacobian makes a row's rate that of a coordinate at a pose. The row's first node is the joint's B.
func (j *Joint) setJacobian(r *row, p *pose, c Coordinate) {
	if c == Angle {
		j.setLevers(r, geom.Vec2{}, 1, 1)
		return
	}
	n := p.direction(c)
	j.setLevers(r, n, lever(j.armOfA(p, c), n), lever(p.armB, n))
}

func (j *Joint) setLevers(r *row, n geom.Vec2, leverA, leverB float64) {
	c := &j.CarriedVelocity
	r.bias = n.Dot(c.Linear) + (float64(leverB*c.AngularB) - float64(leverA*c.AngularA))
	r.onA, r.onB = Motion{Linear: n}, Motion{Linear: n}
	if j.TurnsB {
		r.onA.Angular = leverB
	}
	if j.TurnsA {
		r.onB.Angular = leverA
	}
}

// inPixels makes errors of all coordinates comparable: that of an angle counts at the end of a lever.
func inPixels(c Coordinate, amount float64) float64 {
	const lever = 32 // px
	if c == Angle {
		return float64(lever * math.Abs(amount))
	}
	return math.Abs(amount)
}
