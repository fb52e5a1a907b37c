package step

import "github.com/ballast/ballast/geom"

// End is one of a relation's bodies as the general solver sees it. Its point at an arm r from its pivot moves at
//
//	v(node) + ω(node) × (r + Shift) + Carried + Spin × r
//
// all in the world's axes. Deltas go alike.
type End struct {
	Shift         geom.Vec2 // from its node's pivot to its own
	Spin          float64   // what is not its node's
	TurnsWithNode bool
}

// Ends splits a relation's motion, given s.Vel or s.Delta. It also returns what is carried: A's, less B's.
func (s *Kinematics) Ends(v []geom.Vec2, r *Relation) (a, b End, carried geom.Vec2) {
	carried = s.Axes(r).Apply(s.Bias(v, r))
	if !s.HasAngles {
		return a, b, carried
	}
	a.Spin, b.Spin = s.Spins(r)
	if s.AreDeltas(v) {
		a.Spin, b.Spin = s.Turns(r)
	}
	ofA, ofB := s.takeNode(&a, v, r, r.A, r.NodeA), s.takeNode(&b, v, r, r.B, r.NodeB)
	if r.Skew {
		carried = s.Axes(r).Apply(s.Relative(v, r)).Sub(ofA).Add(ofB)
	}
	return a, b, carried
}

// takeNode takes a node's part out of an end's spin, and returns its part of the motion of the end's pivot.
func (s *Kinematics) takeNode(end *End, v []geom.Vec2, r *Relation, side, node int32) geom.Vec2 {
	linear := s.AxesOf(node).Apply(v[node])
	if s.SolverBodies[node].Flags&Turns == 0 {
		return linear
	}
	spin := s.Angular[node].Spin
	if s.AreDeltas(v) {
		spin = s.Angular[node].Delta
	}
	end.Spin, end.TurnsWithNode = end.Spin-spin, true
	if r.Skew && s.SolverBodies[side].Root != node {
		end.Shift = s.Between(node, side)
	}
	return linear.Add(end.Shift.Perp().Scale(spin))
}
