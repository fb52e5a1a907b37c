package sim

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/solver"
)

// pair is two bodies that may meet during the tick. Its first mover owns it.
type pair struct {
	link
	flags    pairFlags
	other    Slot
	next     int32 // the owner's next pair, plus one
	contacts int32 // its first contact, plus one

	// Of a simple pair at the start of the tick: a direction in which they are apart, and how far.
	apart geom.Vec2
	gap   float64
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
	struck // it has a contact that was not there at the start
	again  // sweep it in the next round, even if nothing changes
)

// candidate is a pair that has passed no test but that of its bounds.
type candidate struct {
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
		w.motion.sliders = w.motion.sliders[:0]
		w.pairs, w.motion.boarded, w.anyTiled = w.pairs[:0], false, false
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
	w.found, w.candidates = w.tracker.Update(w.found[:0], w.bounds, w.move, w.Crew), w.candidates[:0]
	for _, p := range w.found {
		w.propose(p.A, p.B)
	}
	statics := &w.index.trees[staticTree]
	if statics.Len()*fewStatics < len(w.movers) {
		everywhere := geom.Rect{}.Grow(math.MaxFloat32)
		statics.Query(everywhere, math.MaxUint64, func(slot int32) {
			w.tracker.Query(w.Bodies[slot].Bounds(), func(m int32) { w.proposeStill(m, Slot(slot)) })
		})
	} else {
		for m := int32(1); int(m) < len(w.movers); m++ {
			statics.Query(w.bounds[m], math.MaxUint64, func(slot int32) { w.proposeStill(m, Slot(slot)) })
		}
	}
	w.sortCandidates()
}

func (w *World) propose(a, b int32) {
	if w.tied && w.above(a) != 0 && w.above(a) == w.above(b) && !w.ties[a].reach.Touches(w.ties[b].reach) {
		return
	}
	if rankA, rankB := w.movers[a].rank, w.movers[b].rank; rankA < rankB || rankA == rankB && a < b {
		a, b = b, a
	}
	w.candidates = append(w.candidates, candidate{a, b, w.movers[b].slot})
}

// proposeStill proposes a mover and a body that is not one.
func (w *World) proposeStill(m int32, other Slot) {
	w.candidates = append(w.candidates, candidate{m, 0, other})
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
	for from := 0; from < len(w.sorted); from = int(w.starts[w.sorted[from].a]) {
		if run := w.sorted[from:w.starts[w.sorted[from].a]]; len(run) == 2 && w.youngerFirst(run[0], run[1]) > 0 {
			run[0], run[1] = run[1], run[0]
		} else if len(run) > 2 {
			slices.SortFunc(run, w.youngerFirst)
		}
	}
}

// youngerFirst orders an owner's candidates. Each goes to the front of its list, which so runs from the oldest.
func (w *World) youngerFirst(a, b candidate) int {
	if a.b != 0 && b.b != 0 {
		return int(b.b - a.b)
	}
	return w.byID(b.other, a.other)
}

// Meets reports whether layers and the game's filter let two bodies meet.
func (w *World) Meets(a, b *Body) bool {
	if !a.Layers().Meets(b.Layers()) {
		return false
	}
	if a.ID > b.ID {
		a, b = b, a
	}
	return w.Config.Filter == nil || w.Config.Filter(a.Key, b.Key)
}

// admit makes a pair of a candidate, if anything can come of it.
func (w *World) admit(c *candidate) {
	index, owner := len(w.pairs), &w.movers[c.a]
	w.pairs = append(w.pairs, pair{})
	p := &w.pairs[index]
	p.a, p.b, p.other = c.a, c.b, c.other
	if other := w.movers[c.b].flags; owner.flags&other&(awake|bare) == awake|bare && (owner.flags|other)&linked == 0 && w.Config.Filter == nil {
		// The usual pair is known without a look at either body.
		p.freeA, p.nodeA, p.freeB, p.nodeB, p.plain, p.flags = c.a, c.a, c.b, c.b, true, solid|simple
	} else if w.relate(&p.link); !w.classify(p) {
		w.pairs = w.pairs[:index]
		return
	}
	p.next, owner.pairs = owner.pairs, int32(index+1)
}

// classify sets a pair's flags and its owner's, and reports whether anything can come of it.
func (w *World) classify(p *pair) bool {
	a, b := w.body(p.a), &w.Bodies[p.other]
	if p.nodeA != solver.Anchor || p.nodeB != solver.Anchor {
		p.flags |= solid
	}
	if a.form == nil && b.form == nil && a.options.OneWay|b.options.OneWay == 0 {
		p.flags |= simple
	}
	if a.senses() || b.senses() {
		p.flags |= sensing
	}
	if a.tiled() || b.tiled() {
		p.flags, w.anyTiled = p.flags|tiled, true
	}
	if p.freeA == 0 && p.freeB == 0 {
		// Bodies fixed to or mounted on each other are one thing.
		together := p.common != 0 && (p.common == w.movers[p.a].root || p.common == w.movers[p.b].root)
		if together || p.flags&sensing == 0 {
			return false
		}
	}
	if !w.Meets(a, b) {
		return false
	}
	if mv := &w.movers[p.nodeA]; w.isWall(p, false) {
		if mv.flags&slides == 0 {
			mv.flags, w.motion.sliders = mv.flags|slides, append(w.motion.sliders, p.nodeA)
		}
	} else if w.isWall(p, true) {
		w.movers[p.nodeA].flags |= boards
		w.motion.boarded = true
	}
	return true
}

// staysClear reports whether a pair with no contact certainly has none after a relative move either.
func (p *pair) staysClear(d geom.Vec2) bool {
	return p.contacts == 0 && p.gap > exact.Touch && p.gap+d.Dot(p.apart) > exact.Touch
}
