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
// Every crowded body is squeezed. So is all of a large island of package solver in which many contacts are deep.
const (
	largeIsland  = 256 // rows
	deepShare    = 8   // one row in this many
	squeezeDepth = 1   // px
)

// MarkSqueezed flags the bodies of the islands that are squeezed.
func (f *Finder) MarkSqueezed(islands []solver.Island) {
	s := f.s
	for i := range islands {
		rows, deep := islands[i].Rows, 0
		for j := 0; len(rows) >= largeIsland && j < len(rows); j++ {
			if c := s.ContactOf(rows[j]); c != nil && c.Separation < -squeezeDepth {
				deep++
			}
		}
		if deep*deepShare < len(rows) {
			continue
		}
		for _, node := range islands[i].Nodes {
			if sb := &s.SolverBodies[node]; !f.crowds.isWall(sb.Slot) {
				sb.Flags |= step.Squeezed
			}
		}
	}
}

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
