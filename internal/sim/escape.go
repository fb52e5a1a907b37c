package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/exact"
)

// widen makes sure that a mover's bounds hold a path that the solver has given
// it, and finds the pairs that the wider bounds make.
func (w *World) widen(m int32, lean geom.Rect) (widened bool) {
	mo, mv, bounds := &w.motion, &w.movers[m], w.bounds[m]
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
	w.candidates = w.candidates[:0]
	w.tracker.Query(bounds, func(other int32) {
		if other != m {
			w.propose(m, other)
		}
	})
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
	mo.grid.Build(mo.boxes)
	w.found, w.candidates = mo.grid.Pairs(w.found[:0], 0, 1), w.candidates[:0]
	for _, p := range w.found {
		w.propose(mo.escaped[p.A], mo.escaped[p.B])
	}
	w.admitLate()
}

// admitLate admits those of the candidates that are new, in the middle of a tick.
func (w *World) admitLate() {
	slices.SortFunc(w.candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.a, b.a), w.youngerFirst(a, b)) })
	mo, owner := &w.motion, int32(0)
	mo.pairedWith = append(mo.pairedWith, make([]uint64, len(w.Bodies)-min(len(mo.pairedWith), len(w.Bodies)))...)
	for _, c := range w.candidates {
		if c.a != owner {
			owner, mo.stamp = c.a, mo.stamp+1
			for at := w.movers[owner].pairs; at != 0; at = w.pairs[at-1].next {
				mo.pairedWith[w.pairs[at-1].other] = mo.stamp
			}
		}
		if mo.pairedWith[c.other] == mo.stamp {
			continue
		}
		if w.body(c.a).asleep() && c.b != 0 {
			c.a, c.b, c.other = c.b, c.a, w.movers[c.a].slot
			if w.paired(c.a, c.other) {
				continue
			}
		}
		before := len(w.pairs)
		if w.admit(&c); len(w.pairs) == before {
			continue
		}
		p := &w.pairs[before]
		p.flags |= again
		if carries := p.b != 0 && p.common == w.movers[p.b].root; w.Bodies[p.other].asleep() && !carries {
			p.flags = p.flags&^sensing | late
		}
	}
}

func (w *World) paired(owner int32, other Slot) bool {
	for at := w.movers[owner].pairs; at != 0; at = w.pairs[at-1].next {
		if w.pairs[at-1].other == other {
			return true
		}
	}
	return false
}
