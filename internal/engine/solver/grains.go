package solver

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// grain is a copy of a heap's row, so that the iterations go straight through memory.
type grain struct {
	normal                 geom.Vec2
	target, slip, friction float64
	mass, massAcross       float64
	impulse                geom.Vec2 // NormalImpulse and TangentImpulse
	last, drift            geom.Vec2 // as in an effort
	a, b                   int32
}

// mostFriction holds anything. With much more, within would round a grip to nothing.
const mostFriction = 1e6

// stride is to a node what last and drift are to a row.
type stride struct{ before, drift geom.Vec2 }

func (s *worker) solveHeap(island *Island, v, invMass []geom.Vec2) {
	anchors, grips := s.pack(island.Rows, invMass)
	s.strides = slices.Grow(s.strides[:0], len(island.Nodes))[:len(island.Nodes)]
	for i, n := range island.Nodes {
		s.strides[i] = stride{before: v[n]}
	}
	iterate, iterations := relaxSlippery, coldIterations
	if grips {
		iterate = relax
	}
	if slices.ContainsFunc(island.Rows, func(i int32) bool { return s.Rows[i].NormalImpulse != 0 }) {
		iterations = warmIterations
	}
	enough := float64(exact.Heaped * exact.Heaped * float64(len(s.grains)))
	previous, change := 0.0, iterate(s.grains, 0, v, invMass)
	for ; iterations > 1 && change > enough; iterations-- {
		share := 0.0
		if change < previous {
			share = change / previous
		}
		s.carryOn(island.Nodes, share, v)
		previous, change = change, iterate(s.grains, share, v, invMass)
	}
	s.unpack(island.Rows)
	s.brace(island, anchors, v, invMass)
}

// carryOn is extrapolate by node, which is quicker. The rows follow in the next iteration.
func (s *worker) carryOn(nodes []int32, share float64, v []geom.Vec2) {
	strides := s.strides[:len(nodes)]
	for i, n := range nodes {
		st := &strides[i]
		now := v[n].Add(st.drift.Scale(share))
		v[n], st.before, st.drift = now, now, now.Sub(st.before)
	}
}

func (s *worker) unpack(rows []int32) {
	at := 0
	for _, i := range rows {
		if r := &s.Rows[i]; r.Target != Disabled {
			r.NormalImpulse, r.TangentImpulse, at = s.grains[at].impulse.X, s.grains[at].impulse.Y, at+1
		}
	}
}

// pack copies the rows that are not Disabled. It returns what prepare does of anchors, and whether any row has friction.
func (s *worker) pack(rows []int32, invMass []geom.Vec2) (anchors [4]uint8, grips bool) {
	grains, count := slices.Grow(s.grains[:0], len(rows))[:len(rows)], 0
	for _, i := range rows {
		r := &s.Rows[i]
		if r.setSide(); r.Target == Disabled {
			continue
		}
		g, give := &grains[count], invMass[r.A].Add(invMass[r.B])
		g.normal, g.target, g.slip, g.friction, g.a, g.b = r.Normal, r.Target, r.TangentSpeed, r.Friction, r.A, r.B
		if g.friction > mostFriction {
			g.friction = mostFriction
		}
		g.mass, g.massAcross = massAlong(r.Normal, give), massAlong(r.Normal.Perp(), give)
		g.impulse, g.last, g.drift = geom.V(r.NormalImpulse, r.TangentImpulse), geom.Vec2{}, geom.Vec2{}
		if count, grips = count+1, grips || r.Friction != 0 || r.TangentImpulse != 0; r.B == Static {
			anchors[r.side&3] = max(anchors[r.side&3], r.Priority+1)
		}
	}
	s.grains = grains[:count]
	return anchors, grips
}

// relax is iterate with no branch to mispredict. It first carries each impulse a share of its drift further.
func relax(grains []grain, share float64, v, invMass []geom.Vec2) (mended float64) {
	invMass = invMass[:len(v)]
	for i := range grains {
		g := &grains[i]
		step := g.drift.Scale(share)
		was, apart := g.impulse.Add(step), v[g.a].Sub(v[g.b])
		push := atLeastZero(was.X + float64((g.target-apart.Dot(g.normal))*g.mass))
		grip := within(was.Y+float64((g.slip-apart.Dot(g.normal.Perp()))*g.massAcross), float64(g.friction*push))
		change := geom.V(push, grip).Sub(was)
		g.impulse, g.drift, g.last = geom.V(push, grip), step.Add(g.last), change
		impulse := g.normal.Scale(change.X).Add(g.normal.Perp().Scale(change.Y))
		gain := impulse.Mul(invMass[g.a])
		if v[g.a], mended = v[g.a].Add(gain), mended+gain.Dot(gain); g.b != Static {
			v[g.b] = v[g.b].Sub(impulse.Mul(invMass[g.b]))
		}
	}
	return mended
}

// relaxSlippery is relax for rows with no friction, as those of displacements are.
func relaxSlippery(grains []grain, share float64, v, invMass []geom.Vec2) (mended float64) {
	invMass = invMass[:len(v)]
	for i := range grains {
		g := &grains[i]
		step := float64(g.drift.X * share)
		was := g.impulse.X + step
		push := atLeastZero(was + float64((g.target-v[g.a].Sub(v[g.b]).Dot(g.normal))*g.mass))
		g.impulse.X, g.drift.X, g.last.X = push, step+g.last.X, push-was
		impulse := g.normal.Scale(push - was)
		gain := impulse.Mul(invMass[g.a])
		if v[g.a], mended = v[g.a].Add(gain), mended+gain.Dot(gain); g.b != Static {
			v[g.b] = v[g.b].Sub(impulse.Mul(invMass[g.b]))
		}
	}
	return mended
}

// atLeastZero and within are quicker than min and max, which must allow for NaN.
func atLeastZero(x float64) float64 { return float64(0.5 * (x + math.Abs(x))) }

func within(x, limit float64) float64 { return float64(0.5 * (math.Abs(x+limit) - math.Abs(x-limit))) }
