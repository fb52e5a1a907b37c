// Package solver makes vectors obey one-sided linear constraints. It knows
// nothing of shapes: the vectors are velocities in one phase of a tick and
// displacements in another, and a constraint may be a contact or a joint.
package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/shape"
)

// Anchor is the node that stands for everything immovable. Its vector is zero;
// the motion of what it stands for goes into a row's Target and Slip.
const Anchor = 0

// Row demands that (v[A] - v[B])·Normal is at least Target.
type Row struct {
	Normal   geom.Vec2
	Target   float64
	Impulse  float64 // along Normal: what has been applied
	Friction float64
	Slip     float64 // what friction wants along Normal.Perp()
	Grip     float64 // Impulse's counterpart along Normal.Perp()
	A, B     int32   // only B may be the Anchor
	Rank     uint8   // of an anchor: in a crush, the higher wins

	side uint8    // the way that it pushes A, as the index of a shape.Sides bit
	seen uint32   // the last search that reached it
	next [2]int32 // A's next row and B's, plus one
}

// Slack is a Target that is always met.
const Slack = -math.MaxFloat64

// Solver holds rows, and the graph that they make of the nodes. All of it is scratch.
type Solver struct {
	Rows  []Row
	Nodes []int32 // those that have a row

	nodes  []node
	search uint32
	islands
	state []braceState // by node
	owed  []float64    // by node: load put on it that its own supports have yet to take
}

type node struct {
	first int32 // row, plus one
	seen  uint32
}

// Reset drops all rows.
func (s *Solver) Reset(nodes int) {
	for _, n := range s.Nodes {
		s.nodes[n] = node{}
	}
	s.Rows, s.Nodes, s.search = s.Rows[:0], s.Nodes[:0], 0
	s.nodes = slices.Grow(s.nodes[:0], nodes)[:nodes]
}

// Add makes a row between two nodes, and returns its index.
func (s *Solver) Add(a, b int32, normal geom.Vec2, rank uint8) int32 {
	index := int32(len(s.Rows))
	s.Rows = append(s.Rows, Row{})
	r := &s.Rows[index]
	r.A, r.B, r.Normal, r.Rank = a, b, normal, rank
	r.side = uint8(bits.TrailingZeros8(uint8(shape.SideOf(normal))))
	if r.next[0] = s.link(a, index); b != Anchor {
		r.next[1] = s.link(b, index)
	}
	return index
}

func (s *Solver) link(n, row int32) (next int32) {
	if next, s.nodes[n].first = s.nodes[n].first, row+1; next == 0 {
		s.Nodes = append(s.Nodes, n)
	}
	return next
}

// end returns 0 if the node is the row's A and 1 if it is its B, and the node at the other end.
func (r *Row) end(node int32) (end uint8, other int32) {
	if r.A == node {
		return 0, r.B
	}
	return 1, r.A
}

// WarmStart applies every row's Impulse and Grip, which are guesses from the
// last tick, and appends the rows whose islands still need solving. Among
// bodies at rest there are none, so they cost two passes in memory order.
func (s *Solver) WarmStart(unsettled []int32, v, invMass []geom.Vec2) []int32 {
	for i := range s.Rows {
		r := &s.Rows[i]
		if give := invMass[r.A]; (give.X == 0 || give.Y == 0) && massAlong(r.Normal, give.Add(invMass[r.B])) == 0 {
			r.Impulse, r.Grip = 0, 0 // a lock bears the load, and nothing would ever lessen it
		}
		impulse := r.Normal.Scale(r.Impulse).Add(r.Normal.Perp().Scale(r.Grip))
		v[r.A], v[r.B] = v[r.A].Add(impulse.Mul(invMass[r.A])), v[r.B].Sub(impulse.Mul(invMass[r.B]))
	}
	for i := range s.Rows {
		// Only an island can tell whether a load from a wall is held by the opposite one.
		if r := &s.Rows[i]; !r.settled(v) || r.B == Anchor && r.side != up && r.Impulse > 0 {
			unsettled = append(unsettled, int32(i))
		}
	}
	return unsettled
}

const up = 0

func (r *Row) settled(v []geom.Vec2) bool {
	apart := v[r.A].Sub(v[r.B])
	short := r.Target - apart.Dot(r.Normal)
	if r.Impulse == 0 {
		return short <= exact.Settled
	}
	slip, limit := r.Slip-apart.Dot(r.Normal.Perp()), float64(r.Friction*r.Impulse)
	return exact.Between(short, -exact.Settled, exact.Settled) && exact.Between(r.Grip, -limit, limit) &&
		(slip <= exact.Settled || r.Grip == limit) && (slip >= -exact.Settled || r.Grip == -limit)
}

func massAlong(n, invMass geom.Vec2) float64 {
	if k := n.Mul(n).Dot(invMass); k > 0 {
		return 1 / k
	}
	return 0
}

func (r *Row) apply(impulse geom.Vec2, v, invMass []geom.Vec2) {
	v[r.A] = v[r.A].Add(impulse.Mul(invMass[r.A]))
	if r.B != Anchor {
		v[r.B] = v[r.B].Sub(impulse.Mul(invMass[r.B]))
	}
}

// Shortfall returns how far v is from meeting r; it is negative if there is room to spare.
func (r *Row) Shortfall(v []geom.Vec2) float64 { return r.Target - v[r.A].Sub(v[r.B]).Dot(r.Normal) }

// Neighbours visits a node's rows, with the node at the other end and the way that it is pushed.
func (s *Solver) Neighbours(node int32, visit func(row, other int32, push geom.Vec2)) {
	for at := s.nodes[node].first; at != 0; {
		r := &s.Rows[at-1]
		end, other := r.end(node)
		visit(at-1, other, r.Normal.Scale(float64(2*end)-1))
		at = r.next[end&1]
	}
}
