package solver

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// A heap is a large island in which many rows are oblique, as among balls. No
// pass can finish it, and something in it is always being struck, so it is solved
// several times on every tick. It is searched for only once, and has a leaner iteration.

const (
	heapRows    = 512 // an island of more would get the fewest iterations
	samples     = 64  // rows that are looked at to tell
	heapOblique = 4   // at least one row in this many is oblique

	// What a warm start's iterations find lasts into the next tick, so they are worth more.
	warmIterations = 16
	coldIterations = 8
)

func (s *Solver) isHeap(rows []int32) bool {
	if len(rows) <= heapRows {
		return false
	}
	oblique := 0
	for i := range samples {
		oblique += branchless.Count(!shape.IsAxis(s.Rows[rows[i*len(rows)/samples]].Normal))
	}
	return oblique*heapOblique >= samples
}

// InHeap reports whether a Find since the last Reset has found a node to be in a heap.
func (s *Solver) InHeap(node int32) bool { return s.nodes[node].heap != 0 }

// HeapOf returns the number of a node's heap, from 1 to Heaps, or 0. Heaps that a later row joins keep their numbers.
func (s *Solver) HeapOf(node int32) int { return int(s.nodes[node].heap) }

// Heaps returns how many have been found since the last Reset.
func (s *Solver) Heaps() int { return s.heaps }

// growHeaps takes in whatever has joined a heap since the last Find.
func (s *Solver) growHeaps() {
	joined := s.all.Nodes[:0]
	join := func(node, other int32) {
		if s.InHeap(node) && other != Static && !s.InHeap(other) {
			s.nodes[other].heap, joined = s.nodes[node].heap, append(joined, other)
		}
	}
	for i := s.heapedRows; i < len(s.Rows); i++ {
		join(s.Rows[i].A, s.Rows[i].B)
		join(s.Rows[i].B, s.Rows[i].A)
	}
	for i := 0; i < len(joined); i++ {
		s.Neighbours(joined[i], func(_, other int32, _ geom.Vec2) { join(joined[i], other) })
	}
	s.heapedRows = len(s.Rows)
}

// addHeaps makes one island of all heaps. It needs no search, and is in the order of memory.
func (s *Solver) addHeaps() {
	firstRow, firstNode := len(s.all.Rows), len(s.all.Nodes)
	for i := range s.Rows {
		if s.InHeap(s.Rows[i].A) {
			s.all.Rows = append(s.all.Rows, int32(i))
		}
	}
	for n := range int32(len(s.nodes)) {
		if s.InHeap(n) {
			s.all.Nodes = append(s.all.Nodes, n)
		}
	}
	s.addIsland(firstRow, firstNode).Heap = true
}

// packedRow is a copy of a heap's row, so that the iterations go straight through memory.
type packedRow struct {
	normal                         geom.Vec2
	target, tangentSpeed, friction float64
	normalMass, tangentMass        float64
	impulse, last, conjugate       geom.Vec2 // (λn, λt), and the rest as in a preparedRow
	a, b                           int32
}

// mostFriction holds anything. With much more, within would round a tangent impulse to nothing.
const mostFriction = 1e6

// nodeStep is to a node what last and conjugate are to a row.
type nodeStep struct{ before, conjugate geom.Vec2 }

func (s *worker) solveHeap(island *Island, v, invMass []geom.Vec2) {
	priorities, hasFriction := s.pack(island.Rows, invMass)
	s.nodeSteps = slices.Grow(s.nodeSteps[:0], len(island.Nodes))[:len(island.Nodes)]
	for i, n := range island.Nodes {
		s.nodeSteps[i] = nodeStep{before: v[n]}
	}
	iterate, iterations := iterateFrictionless, coldIterations
	if hasFriction {
		iterate = iteratePacked
	}
	if slices.ContainsFunc(island.Rows, func(i int32) bool { return s.Rows[i].NormalImpulse != 0 }) {
		iterations = warmIterations
	}
	enough := float64(exact.Heaped * exact.Heaped * float64(len(s.packed)))
	previous, change := 0.0, iterate(s.packed, 0, v, invMass)
	for ; iterations > 1 && change > enough; iterations-- {
		beta := 0.0
		if change < previous {
			beta = change / previous
		}
		s.conjugateNodes(island.Nodes, beta, v)
		previous, change = change, iterate(s.packed, beta, v, invMass)
	}
	s.unpack(island.Rows)
	s.propagateShock(island, priorities, v, invMass)
}

// conjugateNodes is conjugateStep by node, which is quicker. The rows follow in the next iteration.
func (s *worker) conjugateNodes(nodes []int32, beta float64, v []geom.Vec2) {
	nodeSteps := s.nodeSteps[:len(nodes)]
	for i, n := range nodes {
		st := &nodeSteps[i]
		now := v[n].Add(st.conjugate.Scale(beta))
		v[n], st.before, st.conjugate = now, now, now.Sub(st.before)
	}
}

func (s *worker) unpack(rows []int32) {
	at := 0
	for _, i := range rows {
		if r := &s.Rows[i]; r.Target != Disabled {
			r.NormalImpulse, r.TangentImpulse, at = s.packed[at].impulse.X, s.packed[at].impulse.Y, at+1
		}
	}
}

// pack copies the rows that are not Disabled. It returns priorities as prepare does, and whether any row has friction.
func (s *worker) pack(rows []int32, invMass []geom.Vec2) (priorities [4]uint8, hasFriction bool) {
	packed, count := slices.Grow(s.packed[:0], len(rows))[:len(rows)], 0
	for _, i := range rows {
		r := &s.Rows[i]
		r.pushes = directionOf(r.Normal)
		if r.Target == Disabled {
			continue
		}
		g, sum := &packed[count], invMass[r.A].Add(invMass[r.B])
		g.normal, g.target, g.tangentSpeed, g.friction, g.a, g.b = r.Normal, r.Target, r.TangentSpeed, min(r.Friction, mostFriction), r.A, r.B
		g.normalMass, g.tangentMass = effectiveMass(r.Normal, sum), effectiveMass(r.Normal.Perp(), sum)
		g.impulse, g.last, g.conjugate = geom.V(r.NormalImpulse, r.TangentImpulse), geom.Vec2{}, geom.Vec2{}
		count, hasFriction = count+1, hasFriction || r.Friction != 0 || r.TangentImpulse != 0
		if r.B == Static {
			priorities[r.pushes] = max(priorities[r.pushes], r.Priority+1)
		}
	}
	s.packed = packed[:count]
	return priorities, hasFriction
}

// iteratePacked is iterate with no branch to mispredict. It first takes each row's conjugate step.
func iteratePacked(packed []packedRow, beta float64, v, invMass []geom.Vec2) (mended float64) {
	invMass = invMass[:len(v)]
	for i := range packed {
		g := &packed[i]
		step := g.conjugate.Scale(beta)
		was, u := g.impulse.Add(step), v[g.a].Sub(v[g.b])
		push := atLeastZero(was.X + float64((g.target-u.Dot(g.normal))*g.normalMass))
		friction := within(was.Y+float64((g.tangentSpeed-u.Dot(g.normal.Perp()))*g.tangentMass), float64(g.friction*push))
		change := geom.V(push, friction).Sub(was)
		g.impulse, g.conjugate, g.last = geom.V(push, friction), step.Add(g.last), change
		impulse := g.normal.Scale(change.X).Add(g.normal.Perp().Scale(change.Y))
		gain := impulse.Mul(invMass[g.a])
		v[g.a], mended = v[g.a].Add(gain), mended+gain.Dot(gain)
		if g.b != Static {
			v[g.b] = v[g.b].Sub(impulse.Mul(invMass[g.b]))
		}
	}
	return mended
}

// iterateFrictionless is iteratePacked for the rows of displacements, which have no friction. It saves 8% of a circle pile's tick.
func iterateFrictionless(packed []packedRow, beta float64, v, invMass []geom.Vec2) (mended float64) {
	invMass = invMass[:len(v)]
	for i := range packed {
		g := &packed[i]
		step := float64(g.conjugate.X * beta)
		was := g.impulse.X + step
		push := atLeastZero(was + float64((g.target-v[g.a].Sub(v[g.b]).Dot(g.normal))*g.normalMass))
		g.impulse.X, g.conjugate.X, g.last.X = push, step+g.last.X, push-was
		impulse := g.normal.Scale(push - was)
		gain := impulse.Mul(invMass[g.a])
		v[g.a], mended = v[g.a].Add(gain), mended+gain.Dot(gain)
		if g.b != Static {
			v[g.b] = v[g.b].Sub(impulse.Mul(invMass[g.b]))
		}
	}
	return mended
}

// atLeastZero and within are quicker than min and max, which must allow for NaN.
func atLeastZero(x float64) float64 { return float64(0.5 * (x + math.Abs(x))) }

func within(x, limit float64) float64 { return float64(0.5 * (math.Abs(x+limit) - math.Abs(x-limit))) }
