package solver

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Iterations spread a load by one body a pass, so tall stacks sag. But a body
// that an anchor holds up cannot give way downwards, whatever its mass; so it
// is an anchor to those on it, and one pass outwards settles the whole stack.
// Nothing here knows about gravity: the same pass runs from walls and ceilings.
// It stops at a slanted contact, whose lower body could give way sideways.

type braceState uint8

const (
	queued braceState = 1 << iota
	braced
)

// revisits bounds how often, on average, a node is settled again because one
// of its supports was reached after it.
const revisits = 4

// brace runs a pass for each way that anchors push. The last pass wins a
// crush, so they go by rank, and among equals the ground comes last.
func (s *worker) brace(island *Island, anchors [4]uint8, v, invMass []geom.Vec2) {
	for rank := uint8(1); rank <= slices.Max(anchors[:]); rank++ {
		for side := 3; side >= 0; side-- {
			if anchors[side] == rank {
				s.pass(island, uint8(side), v, invMass)
			}
		}
	}
}

func (s *worker) pass(island *Island, side uint8, v, invMass []geom.Vec2) {
	for _, n := range island.Nodes {
		s.state[n], s.owed[n] = 0, 0
	}
	s.queue = slices.Grow(s.queue[:0], (revisits+1)*len(island.Nodes))
	for _, i := range island.Rows {
		if r := &s.Rows[i]; r.B == Static && r.side == side {
			s.enqueue(r.A)
		}
	}
	for i := 0; i < len(s.queue) && i < revisits*len(island.Nodes); i++ {
		n := s.queue[i]
		before, wasBraced := v[n], s.state[n]&braced != 0
		s.state[n] = 0
		if !s.settle(n, side, v, invMass) {
			continue
		}
		s.state[n] = braced
		if moved := v[n].Sub(before); wasBraced && math.Abs(moved.X)+math.Abs(moved.Y) <= exact.Settled {
			continue
		}
		for at := s.nodes[n].first; at != 0; {
			r := &s.Rows[at-1]
			end, other := r.end(n)
			if r.side^end == side^1 && other != Static && shape.IsAxis(r.Normal) {
				s.enqueue(other)
			}
			at = r.next[end&1]
		}
	}
	for _, n := range slices.Backward(s.queue) {
		if s.owed[n] != 0 {
			s.passDown(n, side)
		}
	}
}

func (s *worker) enqueue(n int32) {
	if s.state[n]&queued == 0 {
		s.state[n] |= queued
		s.queue = append(s.queue, n)
	}
}

// supports calls visit for each row by which something braced pushes n along side.
func (s *worker) supports(n int32, side uint8, visit func(r *Row, end uint8, below int32)) {
	for at := s.nodes[n].first; at != 0; {
		r := &s.Rows[at-1]
		end, other := r.end(n)
		if r.side^end == side && s.state[other]&braced != 0 && (other == Static || shape.IsAxis(r.Normal)) {
			visit(r, end, other)
		}
		at = r.next[end&1]
	}
}

// settle moves n alone until it meets its supports, and reports whether it rests on one.
func (s *worker) settle(n int32, side uint8, v, invMass []geom.Vec2) (rests bool) {
	correct := func(r *Row, end uint8, below int32, short float64) {
		impulse := max(float64(short*massAlong(r.Normal, invMass[n])), -r.NormalImpulse)
		v[n] = v[n].Add(r.Normal.Scale(float64(impulse * (1 - float64(2*end)))).Mul(invMass[n]))
		if shape.IsAxis(r.Normal) || impulse < 0 {
			r.NormalImpulse += impulse
		}
		if shape.IsAxis(r.Normal) && below != Static {
			s.owed[below] += impulse
		}
	}
	// A support that pushed too hard takes it back first, so that the others have the last word.
	s.supports(n, side, func(r *Row, end uint8, below int32) {
		if short := r.ConstraintError(v); short < 0 && r.NormalImpulse > 0 {
			correct(r, end, below, short)
		}
	})
	s.supports(n, side, func(r *Row, end uint8, below int32) {
		short := r.ConstraintError(v)
		if short > 0 {
			correct(r, end, below, short)
		}
		rests = rests || short >= -exact.Settled
	})
	return rests
}

// passDown shares what a node owes among its supports. Impulses that add up all
// the way to the anchor are a first guess that needs no mending next tick;
// without this step the same guess would throw the lower bodies about.
func (s *worker) passDown(n int32, side uint8) {
	owed, total, count := s.owed[n], 0.0, 0.0
	s.owed[n] = 0
	s.supports(n, side, func(r *Row, _ uint8, _ int32) { total, count = total+r.NormalImpulse, count+1 })
	s.supports(n, side, func(r *Row, _ uint8, below int32) {
		share := 1 / count
		if total > 0 {
			share = r.NormalImpulse / total
		}
		if shape.IsAxis(r.Normal) {
			change := max(float64(owed*share), -r.NormalImpulse)
			if r.NormalImpulse += change; below != Static {
				s.owed[below] += change
			}
		}
	})
}
