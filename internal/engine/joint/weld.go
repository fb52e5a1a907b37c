package joint

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/step"
)

// A fixed joint is a weld, with the constraint vA = vB. It has no row: welded
// bodies are merged into one node, so docked ships cannot flex.

// weld makes one group of two roots, unless neither can be moved.
func (js *Joints) weld(root, other int32) (merged bool) {
	s, all := js.s, js.s.SolverBodies
	if root == other || (all[root].Flags|all[other].Flags)&step.Dynamic == 0 {
		return false
	}
	if js.isBetterRoot(other, root) {
		root, other = other, root
	}
	last := other
	for i := other; i != 0; i = all[i].NextWelded {
		all[i].Root, all[i].Flags, s.InvMass[i], last = root, all[i].Flags&^(step.Dynamic|step.Awake), geom.Vec2{}, i
		if all[root].Flags&step.Dynamic == 0 {
			all[i].Rank, all[i].Flags = step.KinematicRank, all[i].Flags|step.Anchored
		}
	}
	if root != 0 {
		all[root].Flags |= all[other].Flags & step.HasPending
		all[last].NextWelded, all[root].NextWelded = all[root].NextWelded, other
	}
	return true
}

// isBetterRoot prefers one that cannot be moved, then one that carries a frame, then the older.
func (js *Joints) isBetterRoot(a, b int32) bool {
	flags := js.s.SolverBodies[a].Flags
	switch differ := flags ^ js.s.SolverBodies[b].Flags; {
	case differ&step.Dynamic != 0:
		return flags&step.Dynamic == 0
	case differ&step.CarriesFrame != 0:
		return flags&step.CarriesFrame != 0
	}
	return a < b
}

// findWeldImpulses finds the reaction through each weld. The welds of a group form a tree. A body at
// a leaf got all that it lacked through its one weld; that is then a load on the next body in.
func (js *Joints) findWeldImpulses() {
	s := js.s
	for index := range s.Joints {
		if j := &s.Joints[index]; j.Merged {
			for _, i := range [...]int32{j.A, j.B} {
				s.FrameData[i].WeldCount++
				s.FrameData[i].WeldXor ^= int32(index)
			}
		}
	}
	for index := range s.Joints {
		for _, i := range [...]int32{s.Joints[index].A, s.Joints[index].B} {
			for s.FrameData[i].WeldCount == 1 && s.SolverBodies[i].Root != i {
				i = js.removeLeaf(i)
			}
		}
	}
}

// removeLeaf finds the impulse J through a leaf's weld, and returns the body at the other end:
//
//	J = m·(v − v₀ − g·dt) − the game's impulse − that of contacts and other joints
func (js *Joints) removeLeaf(leaf int32) (next int32) {
	s := js.s
	data := &s.FrameData[leaf]
	j := &s.Joints[data.WeldXor]
	next = j.A
	if next == leaf {
		next = j.B
	}
	var impulse geom.Vec2
	if !s.Body(leaf).Asleep() {
		gained := s.InWorld(s.Vel, leaf).Sub(js.frames.StartVel(leaf)).Sub(s.Gravity(leaf).Scale(s.DT))
		impulse = gained.Scale(s.LoadedMass(leaf)).Sub(s.AppliedImpulse(leaf)).Sub(data.NetImpulse)
	}
	j.Impulse, data.WeldCount = impulse, 0
	if leaf == j.A {
		j.Impulse = impulse.Neg()
	}
	inner := &s.FrameData[next]
	inner.NetImpulse, inner.WeldCount, inner.WeldXor = inner.NetImpulse.Sub(impulse), inner.WeldCount-1, inner.WeldXor^data.WeldXor
	return next
}
