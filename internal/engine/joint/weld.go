package joint

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/step"
)

// A fixed joint is a weld, with the constraint that the two move and turn as one. It has no row: welded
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
