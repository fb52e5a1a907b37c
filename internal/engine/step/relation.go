package step

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/solver"
)

// Relation says how two solver bodies move relative to each other. Each moves by the sum along its
// chain of parents. What the two chains share cancels, so nothing inside a ship can tell that it is moving:
//
//	relative velocity = v[NodeA] − v[NodeB] + bias
//
// The bias is the rest of the two chains, which the solver cannot change. Delta positions go alike.
type Relation struct {
	A, B               int32
	Common             int32 // the innermost root that carries both, or is one and carries the other
	DynamicA, DynamicB int32 // the first dynamic root in each chain, short of Common, or 0
	NodeA, NodeB       int32 // the same if it is awake, or else solver.Static
	SameFrame          bool  // the bias is zero
	SeenFromB          bool  // it is solved in B's axes, and not in A's
	Skew               bool  // see axes.go
	Indirect           bool  // one of the two does not simply turn as its own Angular says
}

// Relate fills in a relation whose A and B are set.
func (s *Kinematics) Relate(r *Relation) {
	if s.HasLinks {
		r.Common = s.CommonParent(r.A, r.B)
	}
	var onlyA, onlyB bool
	r.DynamicA, r.NodeA, onlyA = s.FirstDynamic(r.A, r.Common)
	r.DynamicB, r.NodeB, onlyB = s.FirstDynamic(r.B, r.Common)
	if s.Turned {
		indirect := func(i int32) bool { return i != 0 && (s.SolverBodies[i].Root != i || i == r.Common) }
		r.Skew = s.isSkew(r)
		r.Indirect = r.Skew || indirect(r.A) || indirect(r.B)
	}
	r.SameFrame = onlyA && onlyB && !r.Skew
}

// CommonParent returns the first root that is in the chains of both a and b, or 0.
func (s *Kinematics) CommonParent(a, b int32) int32 {
	for x := s.SolverBodies[a].Root; x != 0; x = s.SolverBodies[x].Parent {
		for y := s.SolverBodies[b].Root; y != 0; y = s.SolverBodies[y].Parent {
			if x == y {
				return x
			}
		}
	}
	return 0
}

// FirstDynamic returns the first dynamic root in a solver body's chain short of end, its node,
// and whether that node is all of the chain.
func (s *Kinematics) FirstDynamic(i, end int32) (root, node int32, only bool) {
	first := s.SolverBodies[i].Root
	for at := first; at != end; at = s.SolverBodies[at].Parent {
		if sb := &s.SolverBodies[at]; sb.Flags&Awake != 0 {
			return at, at, at == first && sb.Parent == end
		} else if sb.Flags&Dynamic != 0 {
			return at, solver.Static, false
		}
	}
	return 0, solver.Static, first == end
}

// ParentOf returns the root that carries a solver body, or 0.
func (s *Kinematics) ParentOf(i int32) int32 { return s.SolverBodies[s.SolverBodies[i].Root].Parent }

// InWorld returns the velocity or delta in the world of a solver body with no seat, given s.Vel or s.Delta.
func (s *Kinematics) InWorld(v []geom.Vec2, i int32) geom.Vec2 {
	root := s.SolverBodies[i].Root
	sum := v[root]
	for at := s.SolverBodies[root].Parent; at != 0; at = s.SolverBodies[at].Parent {
		sum = sum.Add(v[at])
	}
	return sum
}

// Relative returns A's velocity or delta relative to B's.
func (s *Kinematics) Relative(v []geom.Vec2, r *Relation) geom.Vec2 {
	return v[r.NodeA].Sub(v[r.NodeB]).Add(s.Bias(v, r))
}

// Bias returns the part of that which the solver cannot change.
func (s *Kinematics) Bias(v []geom.Vec2, r *Relation) geom.Vec2 {
	if r.SameFrame {
		return geom.Vec2{}
	}
	return s.frameBias(v, r)
}

func (s *Kinematics) frameBias(v []geom.Vec2, r *Relation) geom.Vec2 {
	if r.Skew {
		return s.skewRelative(v, r).Sub(v[r.NodeA].Sub(v[r.NodeB]))
	}
	chain := func(i, node int32) (sum geom.Vec2) {
		for at := s.SolverBodies[i].Root; at != r.Common; at = s.SolverBodies[at].Parent {
			if at != node {
				sum = sum.Add(v[at])
			}
		}
		return sum
	}
	return chain(r.A, r.NodeA).Sub(chain(r.B, r.NodeB))
}

// CarriedBy reports whether one of the relation's two bodies carries the other, or is welded to it.
func (s *Kinematics) CarriedBy(r *Relation, i int32) bool {
	return r.Common != 0 && r.Common == s.SolverBodies[i].Root
}
