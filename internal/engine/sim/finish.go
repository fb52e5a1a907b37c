package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// finish writes the tick's results into the bodies.
func (w *World) finish() {
	mo := &w.motion
	w.counts = Counts{Pairs: len(w.pairs)}
	if w.tied {
		w.snapToRest()
		w.breakBonds()
		w.react()
	}
	w.recordTouches()
	for m := range w.movers {
		if mv := &w.movers[m]; mv.flags&wasCoasting != 0 && w.solver.HasRows(int32(m)) {
			w.Bodies[mv.slot].marks &^= coasting
		}
	}
	mo.strays = mo.strays[:0]
	workers := w.share(len(w.roster.slots), (*advance)(w))
	w.counts.Awake = len(w.roster.slots)
	for i := range workers {
		w.counts.Awake -= len(workers[i].unusual)
		w.journals.take(&workers[i].journals)
		for _, slot := range workers[i].unusual {
			w.advanceUnusual(w.moverAt[slot])
		}
	}
	for _, slip := range mo.slips {
		w.Push(w.movers[slip.ship].slot, geom.Vec2{}, slip.step)
	}
	for _, slot := range mo.broken {
		w.breakJoint(slot)
	}
	for _, slot := range mo.near {
		w.rouse(slot)
	}
	w.locateEvents()
}

// snapped returns a held root's velocity without what only rounding has left in it.
func snapped(v geom.Vec2) geom.Vec2 {
	if float64(v.X*v.X) <= exact.Still*exact.Still {
		v.X = 0
	}
	if float64(v.Y*v.Y) <= exact.Still*exact.Still {
		v.Y = 0
	}
	return v
}

func (w *World) snapToRest() {
	for m := range w.movers {
		if mv := &w.movers[m]; mv.flags&awake != 0 && (mv.flags&(held|linked) != 0) {
			w.vel[m] = snapped(w.vel[m])
		}
	}
}

// watchBounds reports a mover once, when all of it has left the world's bounds.
func (w *World) watchBounds(slot Slot) {
	b := &w.Bodies[slot]
	switch inside := w.Config.Bounds.Touches(b.Bounds()); {
	case inside:
		b.Flags &^= Outside
	case b.Flags&Outside == 0:
		b.Flags |= Outside
		w.Events = append(w.Events, Event{Kind: LeftBounds, A: Party{Slot: slot}, Point: b.Pos})
	}
}

func (w *World) breakJoint(slot Slot) {
	b := &w.Bodies[slot]
	options := b.options.Options
	options.Joint.Broken = true
	w.rebuild(b, w.builds.acquire(&b.Collider, &options))
	w.Extras[slot].Tension = 0
	w.file(slot)
	first, second := w.Find(options.Joint.A), w.Find(options.Joint.B)
	w.Wake(first)
	w.Wake(second)
	w.Events = append(w.Events, Event{
		Kind: JointBroke, A: Party{Slot: first}, B: Party{Slot: second}, Joint: Party{Slot: slot},
		Point: w.Bodies[first].Pos.Add(options.Joint.AnchorA),
	})
}

// End closes a tick, once its results have been read: it frees removed bodies,
// and sets aside those that have left the range of the numbers.
func (w *World) End() {
	for _, slot := range w.motion.strays {
		w.file(slot)
	}
	for _, slot := range w.gone {
		w.erase(slot)
	}
	// New bodies take the lowest first, so that the order of ids stays close to that of memory.
	slices.SortFunc(w.freeSlots[len(w.freeSlots)-len(w.gone):], func(a, b Slot) int { return int(b - a) })
	w.gone = w.gone[:0]
	w.Roster()
	w.index.stale.Store(true)
	w.Crew.Park()
	w.reserve()
	w.Tick++
}
