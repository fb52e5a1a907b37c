package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Shock propagation. Iterations spread a load by one body a pass, so tall stacks sag.
// But a body that Static holds up cannot give way downwards, whatever its mass; so it
// is immovable to those on it, and one pass outwards settles the whole stack.
// Nothing here knows about gravity: the same pass runs from walls and ceilings.
// It stops at an oblique contact, whose lower body could give way sideways.

type shockState struct{ queued, supported bool }

// direction is one of the four along the axes.
type direction uint8

const up, down, left, right direction = 0, 1, 2, 3 // in the order of shape.Sides

func directionOf(n geom.Vec2) direction {
	return direction(bits.TrailingZeros8(uint8(shape.SideOf(n))))
}

func (d direction) opposite() direction { return [...]direction{down, up, right, left}[d] }

// pushesAlong reports whether the row pushes one of its nodes in a direction.
func (r *Row) pushesAlong(node int32, d direction) bool {
	return r.A == node && r.pushes == d || r.A != node && r.pushes == d.opposite()
}

// revisits bounds how often, on average, a node is settled again because a support was reached after it.
const revisits = 4

// propagateShock runs a pass for each direction in which Static pushes. The last pass wins a
// crush, so they go by priority, and among equals the ground comes last.
func (s *worker) propagateShock(island *Island, priorities [4]uint8, v, invMass []geom.Vec2) {
	for priority := uint8(1); priority <= slices.Max(priorities[:]); priority++ {
		for _, d := range [...]direction{right, left, down, up} {
			if priorities[d] == priority {
				s.shockPass(island, d, v, invMass)
			}
		}
	}
}

func (s *worker) shockPass(island *Island, d direction, v, invMass []geom.Vec2) {
	for _, n := range island.Nodes {
		s.state[n], s.pendingLoad[n] = shockState{}, 0
	}
	s.queue = slices.Grow(s.queue[:0], (revisits+1)*len(island.Nodes))
	s.supports = slices.Grow(s.supports[:0], len(island.Rows))
	for _, i := range island.Rows {
		if r := &s.Rows[i]; r.B == Static && r.pushes == d {
			s.enqueue(r.A)
		}
	}
	for i := 0; i < len(s.queue) && i < revisits*len(island.Nodes); i++ {
		n := s.queue[i]
		before, wasSupported := v[n], s.state[n].supported
		s.state[n] = shockState{supported: s.settle(n, d, v, invMass)}
		if moved := v[n].Sub(before); !s.state[n].supported || wasSupported && math.Abs(moved.X)+math.Abs(moved.Y) <= exact.Settled {
			continue
		}
		for at := s.nodes[n].first; at != 0; at = s.Rows[at-1].nextOf(n) {
			r := &s.Rows[at-1]
			if other := r.other(n); r.pushesAlong(other, d) && other != Static && shape.IsAxis(r.Normal) {
				s.enqueue(other)
			}
		}
	}
	for _, n := range slices.Backward(s.queue) {
		if s.pendingLoad[n] != 0 {
			s.distributeLoad(n, d)
		}
	}
}

func (s *worker) enqueue(n int32) {
	if !s.state[n].queued {
		s.state[n].queued, s.queue = true, append(s.queue, n)
	}
}

// support is a row by which something supported pushes a node, and that other node.
type support struct {
	*Row
	below int32
}

// supportsOf lists those that push n along d, until the next call.
func (s *worker) supportsOf(n int32, d direction) []support {
	found, rows := s.supports[:0], s.Rows
	for at := s.nodes[n].first; at != 0; at = rows[at-1].nextOf(n) {
		r := &rows[at-1]
		if other := r.other(n); r.pushesAlong(n, d) && s.state[other].supported && (other == Static || shape.IsAxis(r.Normal)) {
			found = append(found, support{r, other})
		}
	}
	return found
}

// settle moves n alone until it meets its supports, and reports whether it rests on one.
func (s *worker) settle(n int32, d direction, v, invMass []geom.Vec2) (rests bool) {
	supports := s.supportsOf(n, d)
	// A support that pushed too hard takes it back first, so that the others have the last word.
	for _, r := range supports {
		if deficit := r.ConstraintError(v); deficit < 0 && r.NormalImpulse > 0 {
			s.correct(n, r, deficit, &v[n], invMass[n])
		}
	}
	for _, r := range supports {
		deficit := r.ConstraintError(v)
		if deficit > 0 {
			s.correct(n, r, deficit, &v[n], invMass[n])
		}
		rests = rests || deficit >= -exact.Settled
	}
	return rests
}

// correct mends a support's deficit by moving n alone, and leaves the load pending on the node below.
func (s *worker) correct(n int32, r support, deficit float64, v *geom.Vec2, invMass geom.Vec2) {
	impulse := max(float64(deficit*effectiveMass(r.Normal, invMass)), -r.NormalImpulse)
	*v = v.Add(r.Normal.Scale(float64(impulse * r.sign(n))).Mul(invMass))
	if shape.IsAxis(r.Normal) || impulse < 0 {
		r.NormalImpulse += impulse
	}
	if shape.IsAxis(r.Normal) && r.below != Static {
		s.pendingLoad[r.below] += impulse
	}
}

// distributeLoad shares a node's pending load among its supports. Impulses that add up all
// the way to Static are a first guess that needs no mending next tick;
// without this step the same guess would throw the lower bodies about.
func (s *worker) distributeLoad(n int32, d direction) {
	supports, load, total := s.supportsOf(n, d), s.pendingLoad[n], 0.0
	s.pendingLoad[n] = 0
	for _, r := range supports {
		total += r.NormalImpulse
	}
	for _, r := range supports {
		share := 1 / float64(len(supports))
		if total > 0 {
			share = r.NormalImpulse / total
		}
		if shape.IsAxis(r.Normal) {
			change := max(float64(load*share), -r.NormalImpulse)
			r.NormalImpulse += change
			if r.below != Static {
				s.pendingLoad[r.below] += change
			}
		}
	}
}
