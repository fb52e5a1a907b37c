// Package rigid is the general solver: it makes bodies that may turn obey contacts
// with friction, restitution and rolling resistance. It knows nothing of shapes.
//
// A tick calls SolveVelocities once, SolveMoves after each round of sweeps, and
// SolveImpacts at its end. Each island is solved in one of two ways:
//
//   - A small or thin one is solved exactly, whatever its masses: Gauss-Seidel passes
//     find which rows bear a load, and a sparse factorisation finds the loads. See direct.go.
//   - Any other is soft: its contacts are stiff springs, integrated in substeps by
//     a vector kernel. That gives its moves too, and it is solved once a tick. See soft.go.
//
// Results depend only on Nodes and Contacts, in the order given. What a caller must
// keep from one tick to the next is each contact's Warm.
package rigid

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
)

// Static is the node that stands for everything immovable. It stays all zero;
// the motion of what it stands for goes into a contact's biases.
const Static = 0

// Motion is a velocity and a spin, or a move and a turn, of a centre of mass.
type Motion struct {
	Linear  geom.Vec2
	Angular float64 // clockwise on the screen
}

func (m Motion) add(n Motion) Motion { return Motion{m.Linear.Add(n.Linear), m.Angular + n.Angular} }
func (m Motion) sub(n Motion) Motion { return Motion{m.Linear.Sub(n.Linear), m.Angular - n.Angular} }
func (m Motion) mul(n Motion) Motion {
	return Motion{m.Linear.Mul(n.Linear), float64(m.Angular * n.Angular)}
}
func (m Motion) scale(s float64) Motion { return Motion{m.Linear.Scale(s), float64(m.Angular * s)} }
func (m Motion) dot(n Motion) float64   { return m.Linear.Dot(n.Linear) + float64(m.Angular*n.Angular) }

// Node is a body, or a welded group of them.
type Node struct {
	Velocity Motion    // with Gain in it
	Gain     Motion    // what forces have added to Velocity in this tick
	Steering geom.Vec2 // what the game has added by writing it; a soft island takes that as a force too
	InvMass  Motion    // by axis, and the inverse inertia: zero locks that motion
	Move     Motion    // over the tick; SolveVelocities sets it
	Soft     bool      // SolveVelocities sets it: the node's island took substeps
	Wide     bool      // likewise: and it could not have been solved exactly
	Pushed   bool      // likewise, of a Soft node: they changed its velocity by more than they round it
}

// Contact keeps A from moving into B at one or two points. With n its Normal, t = n.Perp()
// and u the velocity of a point of A less that of B, it finds impulses for which:
//
//	u·n + Bias ≥ -max(Separation, 0)/dt  at each point, by λn ≥ 0
//	u·t + TangentBias = 0                as nearly as |λt| ≤ Friction·Σλn allows
//	ωA - ωB + SpinBias = 0               as nearly as |λr| ≤ Rolling·Σλn allows
//
// Any other one-sided linear constraint, such as a rope, is a contact of one point.
type Contact struct {
	A, B  int32 // only B may be Static
	Count int32 // of Points; a contact with none is left out

	Friction    float64
	Rolling     float64 // px: the rolling resistance times the radius
	Restitution float64
	MinBounce   float64 // px/s: a pair that would part no faster does not bounce
	TangentBias float64 // px/s
	SpinBias    float64 // rad/s

	Normal geom.Vec2
	Points [2]Point
	Warm   Warm

	TangentApplied float64 // as a point's Applied, along t
}

// Point is one point of a contact.
type Point struct {
	ArmA, ArmB geom.Vec2 // from each centre of mass
	Separation float64   // px, before the nodes' moves; negative for an overlap
	Bias       float64   // px/s: how fast the point parts through motion that is not the nodes'
	Applied    float64   // each solve of velocities adds the impulse that it gave A along the normal
}

// Warm is all that a contact carries into the next tick. It is zero for a new one.
type Warm struct {
	Points           [2]WarmPoint // each follows its point's feature
	Tangent, Rolling float64      // impulses over a tick
	Age              int32        // in a soft island: how long it has been corrected for; it fits a byte
}

// WarmPoint is a point's part of Warm.
type WarmPoint struct {
	Impulse float64 // over a tick
	Mean    float64 // of Impulse lately: the load that a soft contact bears with no overlap
}

// Solver holds the nodes and contacts of one tick. All of it is scratch.
type Solver struct {
	Nodes    []Node
	Contacts []Contact
	Joints   []Joint
	Soft     []SoftContact // those that AddSoft names, among any others. A solve uses the room after them
	Pace     Pace

	// These change no result.
	Instructions Instructions // no more than Widest
	NoUpright    bool         // turns off the kernels for nodes that cannot turn
	Pool         *parallel.Pool

	constraints  []Constraint
	islands      islands
	mechanism    mechanism
	system       system
	fine, coarse substepper
	given        []edge // by AddSoft
	changed      []int32
	struck       []int32 // see withGiven
	solved       int     // how many contacts SolveVelocities saw
	exact        []int32 // those of them that took no substeps
	walls        []int32 // see findWalls
	held         []bool  // by node, for findWalls
}

// Reset drops all contacts and joints, and leaves some nodes, Static among them, all zero.
func (s *Solver) Reset(nodes int) {
	s.Nodes, s.Contacts = zeroed(s.Nodes, nodes), s.Contacts[:0]
	s.mechanism.solver, s.mechanism.system = s, &s.system
	s.Joints, s.constraints, s.given = s.Joints[:0], s.constraints[:0], s.given[:0]
	s.exact, s.walls, s.solved = s.exact[:0], s.walls[:0], 0
}

// Add makes a contact with no points between two nodes. The pointer lasts until the next call.
func (s *Solver) Add(a, b int32) *Contact {
	s.Contacts = append(s.Contacts, Contact{})
	c := &s.Contacts[len(s.Contacts)-1]
	c.A, c.B = a, b
	return c
}

// lever returns the cross product of an arm and a direction.
func lever(arm, direction geom.Vec2) float64 { return arm.Perp().Dot(direction) }

// rate returns how fast a point parts, if the nodes have two velocities, less its Bias.
func (c *Contact) rate(p *Point, a, b *Motion) float64 {
	return a.Linear.Sub(b.Linear).Dot(c.Normal) + (float64(a.Angular*lever(p.ArmA, c.Normal)) - float64(b.Angular*lever(p.ArmB, c.Normal)))
}

// tangentLevers returns those of friction, which acts at the deeper point: the other may be far from touching.
func (c *Contact) tangentLevers() (a, b float64) {
	p := &c.Points[0]
	if last := &c.Points[c.Count-1]; last.Separation < p.Separation {
		p = last
	}
	return p.ArmA.Dot(c.Normal), p.ArmB.Dot(c.Normal)
}

// resized returns a slice of some length whose contents are left over.
func resized[T any](s []T, length int) []T { return slices.Grow(s[:0], length)[:length] }

func zeroed[T any](s []T, length int) []T {
	s = resized(s, length)
	clear(s)
	return s
}

// clamp is quicker than min and max, which must allow for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
