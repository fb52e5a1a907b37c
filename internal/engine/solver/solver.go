// Package solver makes vectors obey one-sided linear constraints. It knows
// nothing of bodies: the vectors are velocities in one phase of a tick and
// deltas in another.
package solver

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Static is the node that stands for everything immovable. Its vector is zero;
// the motion of what it stands for goes into a row's Target and TangentSpeed.
const Static = 0

// Row is one constraint. With n its Normal, t = n.Perp() and u = v[A] - v[B]:
//
//	u·n ≥ Target        by an impulse λn ≥ 0, which is zero while there is room to spare
//	u·t = TangentSpeed  as nearly as an impulse |λt| ≤ Friction·λn allows
type Row struct {
	Normal         geom.Vec2
	Target         float64
	NormalImpulse  float64 // λn: all that has been applied
	Friction       float64
	TangentSpeed   float64
	TangentImpulse float64 // λt
	A, B           int32   // only B may be Static
	Source         int32   // what it stands for, to the caller
	Priority       uint8   // of a row against Static: in a crush, the higher wins

	pushes direction // the way that it pushes A; set when its island is solved
	seen   uint8     // the last search that reached it
	next   [2]int32  // A's next row and B's, plus one
}

// Disabled is a Target that is always met.
const Disabled = -math.MaxFloat64

// Solver holds rows, and the graph that they make of the nodes. All of it is scratch.
type Solver struct {
	Rows []Row

	capacity int // of Rows, at the last Reset
	nodes    []node
	search   uint8 // counts Finds since the last Reset
	islands
	cold        []geom.Vec2  // by node: as it was before the warm start; empty once that has been solved
	state       []shockState // by node
	pendingLoad []float64    // by node: load put on it that its own supports have yet to take
}

type node struct {
	first int32 // row, plus one
	seen  uint8
}

// Reset drops all rows, and leaves a number of nodes, with room for AddNode to make them up to most.
func (s *Solver) Reset(nodes, most int) {
	s.Rows, s.nodes, s.search = s.Rows[:0], slices.Grow(s.nodes[:0], most)[:nodes], 0
	clear(s.nodes)
	s.releaseOutgrown()
}

// releaseOutgrown frees the arrays that the rows have moved out of. Islands and
// prepared rows that are left past the ends of their slices would keep each one alive.
func (s *Solver) releaseOutgrown() {
	if s.capacity == cap(s.Rows) {
		return
	}
	s.capacity = cap(s.Rows)
	clear(s.found[:cap(s.found)])
	workers := s.workers[:cap(s.workers)]
	for i := range workers {
		clear(workers[i].prepared[:cap(workers[i].prepared)])
		clear(workers[i].supports[:cap(workers[i].supports)])
	}
}

// Reserve drops all rows, and makes room for some rows and for some islands to solve.
func (s *Solver) Reserve(rows, islands int) {
	s.Rows, s.found = slices.Grow(s.Rows[:0], rows), slices.Grow(s.found[:0], islands)
	s.dropIslands()
}

// AddNode makes one more node.
func (s *Solver) AddNode() { s.nodes = append(s.nodes, node{}) }

// Add makes a row between two nodes, and returns its index.
func (s *Solver) Add(a, b int32, normal geom.Vec2, priority uint8, source int32) int32 {
	index := int32(len(s.Rows))
	s.Rows = append(s.Rows, Row{})
	r := &s.Rows[index]
	r.A, r.B, r.Normal, r.Priority, r.Source = a, b, normal, priority, source
	r.next[0], s.nodes[a].first = s.nodes[a].first, index+1
	if b != Static {
		r.next[1], s.nodes[b].first = s.nodes[b].first, index+1
	}
	return index
}

// IsAlone reports whether a row is the only one of its island.
func (s *Solver) IsAlone(row int32) bool {
	r := &s.Rows[row]
	return r.next == [2]int32{} && s.nodes[r.A].first == row+1 && (r.B == Static || s.nodes[r.B].first == row+1)
}

// HasRows reports whether a node has any.
func (s *Solver) HasRows(node int32) bool { return s.nodes[node].first != 0 }

// other returns the node at the row's other end.
func (r *Row) other(node int32) int32 { return r.A + r.B - node }

// nextOf returns a node's next row, plus one.
func (r *Row) nextOf(node int32) int32 { return r.next[branchless.Count(r.A != node)] }

// sign returns 1 for A, which the row pushes along Normal, and -1 for B.
func (r *Row) sign(node int32) float64 { return float64(1 - 2*branchless.Count(r.A != node)) }

// WarmStart applies every row's impulses, which are guesses from the
// last tick, and appends the rows whose islands still need solving. Among
// bodies at rest there are none, so they cost two passes in memory order.
func (s *Solver) WarmStart(unsettled []int32, v, invMass []geom.Vec2) []int32 {
	rows, invMass := s.Rows, invMass[:len(v)]
	s.cold = append(slices.Grow(s.cold[:0], cap(s.nodes)), v...)
	for i := range rows {
		r := &rows[i]
		invMassA, invMassB := invMass[r.A], invMass[r.B]
		if float64(invMassA.X*invMassA.Y) == 0 && r.Normal.Mul(r.Normal).Dot(invMassA.Add(invMassB)) <= 0 {
			r.NormalImpulse, r.TangentImpulse = 0, 0 // a lock bears the load, and nothing would ever lessen it
		}
		impulse, a, b := r.Normal.Scale(r.NormalImpulse).Add(r.Normal.Perp().Scale(r.TangentImpulse)), &v[r.A], &v[r.B]
		*a = a.Add(impulse.Mul(invMassA))
		*b = b.Sub(impulse.Mul(invMassB))
	}
	for i := nextUnsettled(rows, 0, v); i < len(rows); i = nextUnsettled(rows, i+1, v) {
		unsettled = append(unsettled, int32(i))
	}
	return unsettled
}

//go:noinline
func nextUnsettled(rows []Row, from int, v []geom.Vec2) int {
	for i := from; i < len(rows); i++ {
		r := &rows[i]
		u := v[r.A].Sub(v[r.B])
		deficit := r.Target - u.Dot(r.Normal)
		if deficit > exact.Settled {
			return i
		}
		if r.NormalImpulse == 0 {
			continue
		}
		slip, limit := r.TangentSpeed-u.Dot(r.Normal.Perp()), float64(r.Friction*r.NormalImpulse)
		if deficit < -exact.Settled || r.TangentImpulse > limit || r.TangentImpulse < -limit || slip > exact.Settled && r.TangentImpulse != limit || slip < -exact.Settled && r.TangentImpulse != -limit {
			return i
		}
		// Only an island can tell whether a load from a wall is held by the opposite one.
		if r.B == Static && r.NormalImpulse > 0 && shape.SideOf(r.Normal) != shape.Up {
			return i
		}
	}
	return len(rows)
}

// effectiveMass returns 1 / (n·M⁻¹n), or 0 if nothing can move along n.
func effectiveMass(n, invMass geom.Vec2) float64 {
	if k := n.Mul(n).Dot(invMass); k > 0 {
		return 1 / k
	}
	return 0
}

func (r *Row) apply(impulse geom.Vec2, v, invMass []geom.Vec2) {
	v[r.A] = v[r.A].Add(impulse.Mul(invMass[r.A]))
	if r.B != Static {
		v[r.B] = v[r.B].Sub(impulse.Mul(invMass[r.B]))
	}
}

// ConstraintError returns how far v is from meeting r; it is negative if there is room to spare.
func (r *Row) ConstraintError(v []geom.Vec2) float64 {
	return r.Target - v[r.A].Sub(v[r.B]).Dot(r.Normal)
}

// Neighbours visits a node's rows, with the node at the other end and the way that it is pushed.
func (s *Solver) Neighbours(node int32, visit func(row, other int32, push geom.Vec2)) {
	for at := s.nodes[node].first; at != 0; at = s.Rows[at-1].nextOf(node) {
		r := &s.Rows[at-1]
		visit(at-1, r.other(node), r.Normal.Scale(-r.sign(node)))
	}
}
