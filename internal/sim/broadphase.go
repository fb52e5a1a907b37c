package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/shape"
	"github.com/ballast/ballast/internal/solver"
)

// pair is two bodies that may meet during the tick. Its first mover owns it.
type pair struct {
	link
	flags    pairFlags
	other    Slot
	next     int32 // the owner's next pair, plus one
	contacts int32 // its first contact, plus one
}

type pairFlags uint8

const (
	solid   pairFlags = 1 << iota // one of the two can be pushed
	sensing                       // one of the two has a sensor
	simple                        // both are one bare shape, and neither is one-way
	tiled                         // one of the two has tiles
	// The other is asleep, and was found too late to wake. It only blocks; the
	// two collide properly on the next tick.
	late
	again // sweep it in the next round, even if nothing changes
)

// candidate is a pair that has passed no test but that of its bounds.
type candidate struct {
	order uint64 // of the other body, among the owner's
	a, b  int32
	other Slot
}

// Broadphase wakes the sleepers that are disturbed, and lists the candidate
// pairs. Waking changes what moves, so the steps before it then run again.
func (w *World) Broadphase() {
	w.woken = w.woken[:0]
	w.wakeIndexed(w.Roster())
	for {
		if len(w.woken) > 0 {
			w.Integrate()
			w.Bounds()
			if w.wakeIndexed(w.takeWoken()); len(w.woken) > 0 {
				continue
			}
		}
		w.findCandidates()
		w.pairs = w.pairs[:0]
		for i := range w.sorted {
			w.admit(&w.sorted[i])
		}
		if w.wakeLinked(); len(w.woken) == 0 {
			return
		}
	}
}

// fewStatics is how many movers there must be to each static body for it to be
// quicker to look each static body up in the grid than each mover in the tree.
const fewStatics = 64

func (w *World) findCandidates() {
	w.grid.Build(w.bounds)
	w.found, w.candidates = w.grid.Pairs(w.found[:0], 0, 1), w.candidates[:0]
	for _, p := range w.found {
		w.propose(p.A, p.B)
	}
	statics := &w.index.trees[staticTree]
	if statics.Len()*fewStatics < len(w.movers) {
		everywhere := geom.Rect{}.Grow(math.MaxFloat32)
		statics.Query(everywhere, math.MaxUint64, func(slot int32) {
			w.grid.Query(w.Bodies[slot].Bounds(), func(m int32) { w.proposeStill(m, Slot(slot)) })
		})
	} else {
		for m := int32(1); int(m) < len(w.movers); m++ {
			statics.Query(w.bounds[m], math.MaxUint64, func(slot int32) { w.proposeStill(m, Slot(slot)) })
		}
	}
	w.sortCandidates()
}

func (w *World) propose(a, b int32) {
	if w.tied && w.above(a) == w.above(b) && !w.ties[a].reach.Touches(w.ties[b].reach) {
		return
	}
	if rankA, rankB := w.movers[a].rank, w.movers[b].rank; rankA < rankB || rankA == rankB && a < b {
		a, b = b, a
	}
	w.candidates = append(w.candidates, candidate{uint64(b), a, b, w.movers[b].slot})
}

// proposeStill proposes a mover and a body that is not one.
func (w *World) proposeStill(m int32, other Slot) {
	w.candidates = append(w.candidates, candidate{math.MaxInt32 + uint64(w.Bodies[other].ID), m, 0, other})
}

// sortCandidates orders them by ids: the order in which an index finds them
// depends on where in the world they are, and on its history.
func (w *World) sortCandidates() {
	w.starts, w.sorted = resized(w.starts, len(w.movers)), resized(w.sorted, len(w.candidates))
	clear(w.starts)
	for i := range w.candidates {
		w.starts[w.candidates[i].a]++
	}
	sum := int32(0)
	for m, count := range w.starts {
		w.starts[m], sum = sum, sum+count
	}
	for _, c := range w.candidates {
		w.sorted[w.starts[c.a]] = c
		w.starts[c.a]++
	}
	for from, to := 0, 0; from < len(w.sorted); from = to {
		to = int(w.starts[w.sorted[from].a])
		if run := w.sorted[from:to]; len(run) == 2 && run[0].order > run[1].order {
			run[0], run[1] = run[1], run[0]
		} else if len(run) > 2 {
			slices.SortFunc(run, func(a, b candidate) int { return cmp.Compare(a.order, b.order) })
		}
	}
}

// Meets reports whether layers and the game's filter let two bodies meet.
func (w *World) Meets(a, b *Body) bool {
	if !a.layers().Meets(b.layers()) {
		return false
	}
	if a.ID > b.ID {
		a, b = b, a
	}
	return w.Config.Filter == nil || w.Config.Filter(a.Key, b.Key)
}

// admit makes a pair of a candidate, if anything can come of it.
func (w *World) admit(c *candidate) {
	a, b := w.body(c.a), &w.Bodies[c.other]
	p := pair{link: w.link(c.a, c.b), other: c.other}
	if p.nodeA != solver.Anchor || p.nodeB != solver.Anchor {
		p.flags |= solid
	}
	if a.form == nil && b.form == nil {
		if a.options.OneWay|b.options.OneWay == shape.Sides(0) {
			p.flags |= simple
		}
	} else {
		if a.senses() || b.senses() {
			p.flags |= sensing
		}
		if a.tiled() || b.tiled() {
			p.flags |= tiled
		}
	}
	// Bodies fixed to or mounted on each other are one thing.
	together := p.freeA == 0 && p.freeB == 0 && (p.common != 0 && (p.common == w.movers[c.a].root || p.common == w.movers[c.b].root))
	if together || p.freeA == 0 && p.freeB == 0 && p.flags&sensing == 0 || !w.Meets(a, b) {
		return
	}
	owner := &w.movers[c.a]
	if p.nodeA == owner.root && p.nodeA != solver.Anchor {
		if p.nodeB == solver.Anchor {
			w.movers[p.nodeA].flags |= slides
		} else if b.tiled() {
			w.movers[p.nodeA].flags |= boards
		}
	}
	p.next, owner.pairs = owner.pairs, int32(len(w.pairs)+1)
	w.pairs = append(w.pairs, p)
}

// widen makes sure that a mover's bounds hold a path that the solver has given
// it, and finds the pairs that the wider bounds make.
func (w *World) widen(m int32, lean geom.Rect) (widened bool) {
	if w.bounds[m].Min.X > w.bounds[m].Max.X {
		return false
	}
	inFrame, inWorld := w.path(m, exact.Sum(w.body(m).Bounds(), lean))
	if holds(w.bounds[m], inWorld) && (!w.tied || holds(w.ties[m].reach, inFrame)) {
		return false
	}
	// The room to spare grows with the miss, since more changes are likely to follow.
	spare := exact.Margin + float64(0.125*overshoot(w.bounds[m], inWorld))
	w.bounds[m] = w.bounds[m].Union(inWorld.Grow(spare))
	if w.tied {
		w.ties[m].reach = w.ties[m].reach.Union(inFrame.Grow(spare))
	}
	w.motion.escaped = append(w.motion.escaped, m)
	w.candidates = w.candidates[:0]
	w.grid.Query(w.bounds[m], func(other int32) {
		if other != m {
			w.propose(m, other)
		}
	})
	for _, tree := range [...]treeIndex{staticTree, sleeperTree} {
		w.index.trees[tree].Query(w.bounds[m], math.MaxUint64, func(slot int32) { w.proposeStill(m, Slot(slot)) })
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
	if len(mo.escaped) == mo.paired {
		return
	}
	slices.Sort(mo.escaped)
	mo.escaped, mo.boxes = slices.Compact(mo.escaped), mo.boxes[:0]
	mo.paired = len(mo.escaped)
	for _, m := range mo.escaped {
		mo.boxes = append(mo.boxes, w.bounds[m])
	}
	mo.grid.Build(mo.boxes)
	w.found, w.candidates = mo.grid.Pairs(w.found[:0], 0, 1), w.candidates[:0]
	for _, p := range w.found {
		w.propose(mo.escaped[p.A], mo.escaped[p.B])
	}
	w.admitLate()
}

// admitLate admits those of the candidates that are new, in the middle of a tick.
func (w *World) admitLate() {
	slices.SortFunc(w.candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.a, b.a), cmp.Compare(a.order, b.order)) })
	for _, c := range w.candidates {
		if w.paired(c.a, c.other) {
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
		if w.Bodies[p.other].asleep() && p.common != w.movers[p.b].root || w.Bodies[p.other].asleep() && p.b == 0 {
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
