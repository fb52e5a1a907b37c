package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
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
	usual                         // and both are awake, pushable and linked to nothing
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
	id    ID // of the other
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
		w.motion.sliders, w.motion.boarded, w.anyTiled = w.motion.sliders[:0], false, false
		w.pairs = w.pairs[:0]
		w.admit(w.sorted)
		if w.wakeLinked(); len(w.woken) == 0 {
			return
		}
	}
}

func (w *World) findCandidates() {
	w.found = w.tracker.Update(w.found[:0], w.roster.slots, w.travel, w.Crew)
	moverAt := w.moverAt
	for _, p := range w.found {
		want(moverAt, p.A)
		want(moverAt, p.B)
	}
	w.findNearStatics()
	w.enlistWanted()
	for i, p := range w.found {
		w.found[i] = broad.Pair{A: moverAt[p.A], B: moverAt[p.B]}
	}
	w.propose(w.found)
	for _, p := range w.nearStatics {
		w.proposeStill(w.moverAt[p.A], Slot(p.B))
	}
	w.sortCandidates()
}

// travel returns about how far a body on the roster goes in a tick.
func (w *World) travel(slot Slot) float64 {
	vel := w.Bodies[slot].Vel
	return float64((math.Abs(vel.X) + math.Abs(vel.Y)) * w.dt)
}

// propose starts the candidates afresh from some pairs of movers.
func (w *World) propose(found []broad.Pair) {
	if w.tied {
		found = slices.DeleteFunc(found, func(p broad.Pair) bool {
			frame := w.above(p.A)
			return frame != 0 && frame == w.above(p.B) && !w.ties[p.A].reach.Touches(w.ties[p.B].reach)
		})
	}
	candidates, movers := resized(w.candidates, len(found)), w.movers
	for i, p := range found {
		first, second, c := &movers[p.A], &movers[p.B], &candidates[i]
		// They are swapped by a mask: a branch here could not be predicted.
		swap := -int32(branchless.Count(int(first.rank)-int(second.rank) < branchless.Count(first.id < second.id)))
		c.a, c.b = p.A^(p.A^p.B)&swap, p.B^(p.A^p.B)&swap
		c.other, c.id = movers[c.b].slot, movers[c.b].id
	}
	w.candidates = candidates
}

// proposeStill proposes a mover and a body that is not one.
func (w *World) proposeStill(m int32, other Slot) {
	w.candidates = append(w.candidates, candidate{m, 0, other, w.Bodies[other].ID})
}

// sortCandidates orders them by ids: the order in which an index finds them
// depends on where in the world they are, and on its history.
func (w *World) sortCandidates() {
	w.starts, w.sorted = byMover(w, w.starts), resized(w.sorted, len(w.candidates))
	starts, sorted := w.starts, w.sorted
	clear(starts)
	for i := range w.candidates {
		starts[w.candidates[i].a]++
	}
	sum := int32(0)
	for _, m := range w.order {
		starts[m], sum = sum, sum+starts[m]
	}
	for _, c := range w.candidates {
		sorted[starts[c.a]] = c
		starts[c.a]++
	}
	// The tracker's order mostly leaves each owner's run right, so this one branch is rarely taken.
	for i := 1; i < len(sorted); i++ {
		if this, before := &sorted[i], &sorted[i-1]; branchless.Count(this.a == before.a)&branchless.Count(this.id > before.id) != 0 {
			first := i - 1
			for first > 0 && sorted[first-1].a == this.a {
				first--
			}
			i = int(starts[this.a])
			sortRun(sorted[first:i])
		}
	}
}

func sortRun(run []candidate) {
	if len(run) == 2 {
		run[0], run[1] = run[1], run[0]
	} else {
		slices.SortFunc(run, youngerFirst)
	}
}

// youngerFirst orders an owner's candidates. Each goes to the front of its list, which so runs from the oldest.
func youngerFirst(a, b candidate) int { return cmp.Compare(b.id, a.id) }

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

// admit makes a pair of each candidate of which anything can come.
func (w *World) admit(candidates []candidate) {
	quick := awake | bare
	if w.Config.Filter != nil {
		quick = 0
	}
	pairs, movers := slices.Grow(w.pairs, len(candidates)), w.movers
	for i := range candidates {
		c, index := &candidates[i], len(pairs)
		owner := &movers[c.a]
		p := &pairs[:index+1][index]
		*p = pair{}
		p.a, p.b, p.other = c.a, c.b, c.other
		both, either := owner.flags&movers[c.b].flags, owner.flags|movers[c.b].flags
		if (both&quick)|(either&linked) == awake|bare {
			// The usual pair is known without a look at either body.
			p.freeA, p.nodeA, p.freeB, p.nodeB, p.plain, p.flags = c.a, c.a, c.b, c.b, true, solid|simple|usual
		} else if w.relate(&p.link); !w.classify(p) {
			continue
		}
		pairs, p.next, owner.pairs = pairs[:index+1], owner.pairs, int32(index+1)
	}
	w.pairs = pairs
}

// classify sets a pair's flags and its owner's, and reports whether anything can come of it.
func (w *World) classify(p *pair) bool {
	a, b := w.body(p.a), &w.Bodies[p.other]
	if p.nodeA != solver.Static || p.nodeB != solver.Static {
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
	if p.flags&sensing != 0 {
		w.movers[p.a].resumed = unsettled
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
