package pairs

import (
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// A mass of overlapping bodies swells by many of their widths in a tick, so each round of the position solve
// would find them new pairs and new hits, to no purpose. A body in one is squeezed: when the solver has changed
// its path it looks only for walls, and only walls look for it. Whatever else it runs into is parted from it on the next tick.
//
// Every crowded body is squeezed. So is one that has squeezeDegree solid pairs, and is deep in squeezeCount of them.
const (
	squeezeDegree = 8
	squeezeCount  = 2
	squeezeDepth  = 1 // px
)

// MarkSqueezed flags the squeezed bodies that are not crowded. It needs the contacts.
func (f *Finder) MarkSqueezed() {
	s, c := f.s, &f.crowds
	if c.mostDegree < squeezeDegree && len(c.denseSlots) == 0 {
		return
	}
	eachEnd := func(p *step.Pair, visit func(node int32)) {
		if p.NodeA == p.A && p.NodeB == p.B && p.B != solver.Static {
			visit(p.A)
			visit(p.B)
		}
	}
	f.pressures = step.BySolverBody(s, f.pressures)
	clear(f.pressures)
	anyDeep := false
	for i := range s.Contacts {
		if contact := &s.Contacts[i]; contact.Separation < -squeezeDepth && contact.Next == 0 { // one of each pair
			eachEnd(&s.Pairs[contact.Pair], func(node int32) {
				f.pressures[node].deep++
				anyDeep = anyDeep || f.pressures[node].deep >= squeezeCount
			})
		}
	}
	for i := 0; anyDeep && i < len(s.Pairs); i++ {
		eachEnd(&s.Pairs[i], func(node int32) {
			own, sb := &f.pressures[node], &s.SolverBodies[node]
			if own.pairs++; own.pairs == squeezeDegree && own.deep >= squeezeCount && !c.isWall(sb.Slot) {
				sb.Flags |= step.Squeezed
			}
		})
	}
}

// pressure counts a node's pairs with other nodes, and those in which it is deep.
type pressure struct{ pairs, deep int32 }

// lateFilterOf returns what a solver body looks for once its path has changed.
func (f *Finder) lateFilterOf(i int32) broad.Filter {
	filter := f.crowds.filterOf(f.s.SolverBodies[i].Slot)
	switch {
	case f.s.SolverBodies[i].Flags&step.Squeezed != 0:
		filter.Kind, filter.Want = crowded, wall|inert
	case filter.Kind == loose:
		filter.Want &^= crowded
	}
	return filter
}

// mayPairLate reports whether squeezing lets two solver bodies make a new pair.
func (f *Finder) mayPairLate(a, b int32) bool {
	first, second := &f.s.SolverBodies[a], &f.s.SolverBodies[b]
	return (first.Flags|second.Flags)&step.Squeezed == 0 || f.crowds.isWall(first.Slot) || f.crowds.isWall(second.Slot)
}
