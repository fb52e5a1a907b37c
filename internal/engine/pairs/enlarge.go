package pairs

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// enlarged is the solver bodies that the solver has sent outside the bounds which the broadphase knew.
type enlarged struct {
	bodies []int32
	bounds []geom.Rect
	grid   broad.Grid // of those bounds
	paired bool       // PairEnlarged has seen them all

	reached, partners []body.Slot
}

// EnlargeChanged finds the pairs that this round's changes of delta have made possible.
func (f *Finder) EnlargeChanged() {
	s := f.s
	if s.HasLinks && len(s.Changed) > 0 { // a passenger's path changes with its parent's
		for i := int32(1); i < s.Count(); i++ {
			for at := s.SolverBodies[i].Parent; at != 0; at = s.SolverBodies[at].Parent {
				if s.SolverBodies[at].Round == s.Round {
					s.MarkChanged(i)
				}
			}
		}
	}
	for _, root := range s.Changed {
		f.Enlarge(root, geom.Rect{})
	}
	f.PairEnlarged()
}

// Enlarge makes the bounds of a welded group hold its path, and adds the pairs that the larger bounds make.
// A path that is not straight comes with a box round its corners.
func (f *Finder) Enlarge(root int32, corners geom.Rect) {
	for i := root; i != 0; i = f.s.SolverBodies[i].NextWelded {
		f.enlarge(i, corners)
	}
}

func (f *Finder) enlarge(i int32, corners geom.Rect) {
	s, e, sb := f.s, &f.enlarged, &f.s.SolverBodies[i]
	bounds, carried := s.SweptBounds(sb.Slot), s.ParentOf(i) != 0
	if bounds.Min.X > bounds.Max.X {
		return
	}
	if sb.Enlarged != 0 {
		bounds = e.bounds[sb.Enlarged-1]
	}
	local, path := s.Path(i, corners)
	if exact.Holds(bounds, path) && (!carried || exact.Holds(s.FrameData[i].LocalBounds, local)) {
		return
	}
	// The room to spare grows with the miss, since more changes are likely to follow.
	miss := max(bounds.Min.X-path.Min.X, bounds.Min.Y-path.Min.Y, path.Max.X-bounds.Max.X, path.Max.Y-bounds.Max.Y, 0)
	spare := exact.Margin + float64(0.125*miss)
	bounds = bounds.Union(path.Grow(spare))
	if carried {
		s.FrameData[i].LocalBounds = s.FrameData[i].LocalBounds.Union(local.Grow(spare))
	}
	if sb.Enlarged == 0 {
		e.bodies, e.bounds = append(e.bodies, i), append(e.bounds, bounds)
		sb.Enlarged = int32(len(e.bodies))
	}
	e.bounds[sb.Enlarged-1], e.paired = bounds, false
	f.pairWithin(i, bounds)
}

// pairWithin pairs a solver body with all that its new bounds touch.
func (f *Finder) pairWithin(i int32, bounds geom.Rect) {
	s, e := f.s, &f.enlarged
	f.overlaps, e.reached = f.overlaps[:0], e.reached[:0]
	f.tracker.Query(broad.BoxOf(bounds), func(slot body.Slot) {
		if slot != s.SolverBodies[i].Slot && bounds.Touches(s.SweptBounds(slot)) {
			e.reached = append(e.reached, slot)
		}
	})
	slices.SortFunc(e.reached, s.Store.CompareIDs)
	for _, slot := range e.reached {
		if s.Store.SolverIndex[slot] == step.ContactFree {
			f.fastPath.AddLate(slot)
		}
		f.overlaps = append(f.overlaps, broad.Pair{A: i, B: s.Store.SolverIndex[slot]})
	}
	f.setCandidates(f.overlaps)
	addStill := func(slot int32) { f.addStillCandidate(i, body.Slot(slot)) }
	s.Store.Index.Trees[body.StaticTree].Query(bounds, math.MaxUint64, addStill)
	s.Store.Index.Trees[body.SleeperTree].Query(bounds, math.MaxUint64, addStill)
	f.addLatePairs()
}

// PairEnlarged finds the pairs between solver bodies whose bounds have both been enlarged, which the tracker cannot.
func (f *Finder) PairEnlarged() {
	e := &f.enlarged
	if e.paired || len(e.bodies) < 2 {
		return
	}
	e.paired = true
	e.grid.BuildOf(e.bounds)
	f.overlaps = slices.DeleteFunc(e.grid.Pairs(f.overlaps[:0], 0, 1), func(p broad.Pair) bool { return !e.bounds[p.A].Touches(e.bounds[p.B]) })
	for i, p := range f.overlaps {
		f.overlaps[i] = broad.Pair{A: e.bodies[p.A], B: e.bodies[p.B]}
	}
	f.setCandidates(f.overlaps)
	f.addLatePairs()
}

// addLatePairs makes pairs of those candidates that are new, in the middle of a tick.
func (f *Finder) addLatePairs() {
	s := f.s
	slices.SortFunc(f.candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(s.SolverBodies[a.a].ID, s.SolverBodies[b.a].ID), youngerFirst(a, b))
	})
	var known []body.Slot // the owner's partners
	for i, c := range f.candidates {
		if i == 0 || c.a != f.candidates[i-1].a {
			known = f.partners(c.a)
		}
		if _, found := slices.BinarySearch(known, c.other); found {
			continue
		}
		if c.b != 0 && s.Body(c.a).Asleep() { // a sleeper can only block, so the other owns the pair
			c.a, c.b, c.other = c.b, c.a, s.SolverBodies[c.a].Slot
			if f.hasPair(c.a, c.other) {
				continue
			}
		}
		index := len(s.Pairs)
		f.addPairs([]candidate{c}, 0)
		if len(s.Pairs) == index {
			continue
		}
		p := &s.Pairs[index]
		p.Flags |= step.SweepAgain
		if s.Bodies[p.Other].Asleep() && !s.CarriedBy(&p.Relation, p.B) {
			p.Flags = p.Flags&^step.Sensors | step.LateSleeper
		}
	}
}

// partners returns the other bodies of a solver body's own pairs, sorted. They last until the next call.
func (f *Finder) partners(owner int32) []body.Slot {
	s, partners := f.s, f.enlarged.partners[:0]
	for at := s.SolverBodies[owner].FirstPair; at != 0; at = s.Pairs[at-1].Next {
		partners = append(partners, s.Pairs[at-1].Other)
	}
	slices.Sort(partners)
	f.enlarged.partners = partners
	return partners
}

func (f *Finder) hasPair(owner int32, other body.Slot) bool {
	for at := f.s.SolverBodies[owner].FirstPair; at != 0; at = f.s.Pairs[at-1].Next {
		if f.s.Pairs[at-1].Other == other {
			return true
		}
	}
	return false
}
