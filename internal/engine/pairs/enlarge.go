package pairs

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// enlarged is the solver bodies that the solver has sent outside the bounds which the broadphase knew.
type enlarged struct {
	bodies []int32
	bounds []geom.Rect
	grid   broad.Grid   // of those bounds
	dense  []int32      // those that are too thick for it
	tree   broad.KDTree // of them
	paired bool         // PairEnlarged has seen them all

	reached []body.Slot // contact-free bodies that one of them touches

	// For dropKnown. The first two are by slot, and zero between its calls.
	isPartner   []bool
	first, next []int32 // an owner's first candidate, and each candidate's next, plus one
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
	filter := f.lateFilterOf(i)
	f.crowds.query(broad.BoxOf(bounds), &filter, func(slot body.Slot) {
		switch other := s.Store.SolverIndex[slot]; {
		case other == i || !bounds.Touches(s.SweptBounds(slot)):
		case other == step.ContactFree:
			e.reached = append(e.reached, slot)
		case f.mayPairLate(i, other):
			f.overlaps = append(f.overlaps, broad.Pair{A: i, B: other})
		}
	})
	slices.SortFunc(e.reached, s.Store.CompareIDs)
	for _, slot := range e.reached {
		f.fastPath.AddLate(slot)
		f.overlaps = append(f.overlaps, broad.Pair{A: i, B: s.Store.SolverIndex[slot]})
	}
	f.setCandidates(f.overlaps)
	addStill := func(slot int32) { f.addStillCandidate(i, body.Slot(slot)) }
	s.Store.Index.Trees[body.StaticTree].Query(bounds, filter.Layers.Mask, addStill)
	s.Store.Index.Trees[body.SleeperTree].Query(bounds, filter.Layers.Mask, addStill)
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
	e.dense = e.grid.Thin(e.dense[:0])
	f.overlaps = slices.DeleteFunc(f.pairDenseEnlarged(e.grid.Pairs(f.overlaps[:0], 0, 1)), func(p broad.Pair) bool {
		return !e.bounds[p.A].Touches(e.bounds[p.B]) || !f.mayPairLate(e.bodies[p.A], e.bodies[p.B])
	})
	for i, p := range f.overlaps {
		f.overlaps[i] = broad.Pair{A: e.bodies[p.A], B: e.bodies[p.B]}
	}
	f.setCandidates(f.overlaps)
	f.addLatePairs()
}

// pairDenseEnlarged appends the pairs of the enlarged bodies that their grid left out.
func (f *Finder) pairDenseEnlarged(dst []broad.Pair) []broad.Pair {
	e := &f.enlarged
	itemOf := func(at int32) broad.Item {
		item := f.crowds.itemOf(f.s.SolverBodies[e.bodies[at]].Slot)
		item.Box, item.Filter, item.Index = broad.BoxOf(e.bounds[at]), f.lateFilterOf(e.bodies[at]), at
		return item
	}
	e.tree.Items = e.tree.Items[:0]
	for _, at := range e.dense {
		e.tree.Items = append(e.tree.Items, itemOf(at))
	}
	e.tree.Build()
	for _, at := range e.dense {
		item := itemOf(at)
		e.grid.Query(item.Box, func(other int32) { dst = append(dst, broad.Pair{A: at, B: other}) })
		e.tree.Search(item.Box, &item.Filter, func(other *broad.Item) bool {
			if other.Index < at {
				dst = append(dst, broad.Pair{A: at, B: other.Index})
			}
			return true
		})
	}
	return dst
}

// addLatePairs makes pairs of those candidates that are new, in the middle of a tick.
func (f *Finder) addLatePairs() {
	s := f.s
	f.dropKnown()
	slices.SortFunc(f.candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(s.SolverBodies[a.a].ID, s.SolverBodies[b.a].ID), youngerFirst(a, b))
	})
	for _, c := range f.candidates {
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

// dropKnown drops the candidates that are pairs already, as most are. Those of one owner are
// chained, so that its pairs are gone through once however many candidates it has.
func (f *Finder) dropKnown() {
	s, e, candidates := f.s, &f.enlarged, f.candidates
	e.next = buffer.Resize(e.next, len(candidates))
	if short := len(s.Bodies) - len(e.first); short > 0 {
		e.first, e.isPartner = append(e.first, make([]int32, short)...), append(e.isPartner, make([]bool, short)...)
	}
	for i, c := range candidates {
		first := &e.first[s.SolverBodies[c.a].Slot]
		e.next[i], *first = *first, int32(i+1)
	}
	markPartners := func(owner *step.SolverBody, is bool) {
		for at := owner.FirstPair; at != 0; at = s.Pairs[at-1].Next {
			e.isPartner[s.Pairs[at-1].Other] = is
		}
	}
	for _, c := range candidates {
		if owner := &s.SolverBodies[c.a]; e.first[owner.Slot] != 0 {
			markPartners(owner, true)
			for at := e.first[owner.Slot]; at != 0; at = e.next[at-1] {
				if e.isPartner[candidates[at-1].other] {
					candidates[at-1].other = 0
				}
			}
			markPartners(owner, false)
			e.first[owner.Slot] = 0
		}
	}
	f.candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.other == 0 })
}

func (f *Finder) hasPair(owner int32, other body.Slot) bool {
	for at := f.s.SolverBodies[owner].FirstPair; at != 0; at = f.s.Pairs[at-1].Next {
		if f.s.Pairs[at-1].Other == other {
			return true
		}
	}
	return false
}
