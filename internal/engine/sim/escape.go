package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
)

// widen makes sure that a mover's bounds hold a path that the solver has given
// it, and finds the pairs that the wider bounds make.
func (w *World) widen(m int32, lean geom.Rect) (widened bool) {
	mo, mv := &w.motion, &w.movers[m]
	bounds := w.sweptBounds(mv.slot)
	if bounds.Min.X > bounds.Max.X {
		return false
	}
	if mv.escape != 0 {
		bounds = mo.boxes[mv.escape-1]
	}
	inFrame, inWorld := w.path(m, exact.Sum(w.body(m).Bounds(), lean))
	if holds(bounds, inWorld) && (w.above(m) == 0 || holds(w.ties[m].reach, inFrame)) {
		return false
	}
	// The room to spare grows with the miss, since more changes are likely to follow.
	spare := exact.Margin + float64(0.125*overshoot(bounds, inWorld))
	if bounds = bounds.Union(inWorld.Grow(spare)); w.above(m) != 0 {
		w.ties[m].reach = w.ties[m].reach.Union(inFrame.Grow(spare))
	}
	if mv.escape == 0 {
		mo.escaped, mo.boxes = append(mo.escaped, m), append(mo.boxes, bounds)
		mv.escape = int32(len(mo.escaped))
	}
	mo.boxes[mv.escape-1], mo.paired = bounds, false
	w.found, mo.reached = w.found[:0], mo.reached[:0]
	w.tracker.Query(broad.BoxOf(bounds), func(slot Slot) {
		if slot != mv.slot && bounds.Touches(w.sweptBounds(slot)) {
			mo.reached = append(mo.reached, slot)
		}
	})
	slices.SortFunc(mo.reached, w.byID)
	for _, slot := range mo.reached {
		if w.moverAt[slot] == alone {
			w.enlistLate(slot)
		}
		w.found = append(w.found, broad.Pair{A: m, B: w.moverAt[slot]})
	}
	w.propose(w.found)
	for _, tree := range [...]treeIndex{staticTree, sleeperTree} {
		w.index.trees[tree].Query(bounds, math.MaxUint64, func(slot int32) { w.proposeStill(m, Slot(slot)) })
	}
	w.admitLate()
	return true
}

func holds(outer, inner geom.Rect) bool {
	return outer.Contains(inner.Min) && outer.Contains(inner.Max)
}

func overshoot(outer, inner geom.Rect) float64 {
	return max(outer.Min.X-inner.Min.X, outer.Min.Y-inner.Min.Y, inner.Max.X-outer.Max.X, inner.Max.Y-outer.Max.Y, 0)
}

// pairEscaped finds the pairs between movers that have both outgrown the grid.
func (w *World) pairEscaped() {
	mo := &w.motion
	if mo.paired || len(mo.escaped) < 2 {
		return
	}
	mo.paired = true
	mo.grid.BuildOf(mo.boxes)
	w.found = slices.DeleteFunc(mo.grid.Pairs(w.found[:0], 0, 1), func(p broad.Pair) bool { return !mo.boxes[p.A].Touches(mo.boxes[p.B]) })
	for i, p := range w.found {
		w.found[i] = broad.Pair{A: mo.escaped[p.A], B: mo.escaped[p.B]}
	}
	w.propose(w.found)
	w.admitLate()
}

// admitLate admits those of the candidates that are new, in the middle of a tick.
func (w *World) admitLate() {
	slices.SortFunc(w.candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(w.movers[a.a].id, w.movers[b.a].id), youngerFirst(a, b))
	})
	var known []Slot // the owner's partners
	for i, c := range w.candidates {
		if i == 0 || c.a != w.candidates[i-1].a {
			known = w.partners(c.a)
		}
		if _, found := slices.BinarySearch(known, c.other); found {
			continue
		}
		if c.b != 0 && w.body(c.a).asleep() {
			c.a, c.b, c.other = c.b, c.a, w.movers[c.a].slot
			if w.paired(c.a, c.other) {
				continue
			}
		}
		before := len(w.pairs)
		if w.admit([]candidate{c}); len(w.pairs) == before {
			continue
		}
		p := &w.pairs[before]
		p.flags |= again
		if carries := p.b != 0 && p.common == w.movers[p.b].root; w.Bodies[p.other].asleep() && !carries {
			p.flags = p.flags&^sensing | late
		}
	}
}

// partners returns the other bodies of a mover's own pairs, sorted. They last until the next call.
func (w *World) partners(owner int32) []Slot {
	partners := w.motion.partners[:0]
	for at := w.movers[owner].pairs; at != 0; at = w.pairs[at-1].next {
		partners = append(partners, w.pairs[at-1].other)
	}
	slices.Sort(partners)
	w.motion.partners = partners
	return partners
}

func (w *World) paired(owner int32, other Slot) bool {
	for at := w.movers[owner].pairs; at != 0; at = w.pairs[at-1].next {
		if w.pairs[at-1].other == other {
			return true
		}
	}
	return false
}
