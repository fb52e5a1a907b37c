package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/crew"
	"github.com/ballast/ballast/internal/exact"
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
	mo.strays = mo.strays[:0]
	workers := w.share(len(w.movers), (*advance)(w))
	w.counts.Awake = len(w.movers) - 1
	for i := range workers {
		w.counts.Awake -= len(workers[i].unusual)
		for _, m := range workers[i].unusual {
			w.advanceUnusual(m)
		}
		for _, slot := range workers[i].unnoted {
			w.note(slot)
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

type advance World

// Do moves the bodies that have nothing to report.
func (w *advance) Do(share, of int) {
	from, to := crew.Split(len(w.movers)-1, share, of)
	k, checks := &w.workers[share], w.tied || w.Config.Bounds != geom.Rect{}
	k.unusual, k.unnoted = k.unusual[:0], k.unnoted[:0]
	for m := from + 1; m <= to; m++ {
		mv, vel, move := &w.movers[m], w.vel[m], w.move[m]
		b := &w.Bodies[mv.slot]
		pos := b.Pos.Add(move)
		if mv.flags&held != 0 {
			vel = snapped(vel)
		}
		if mv.flags&(awake|nudged|linked) != awake || !exact.WellWithin(pos, exact.MaxPos) || !exact.WellWithin(vel, exact.MaxSpeed) ||
			checks && w.hasNews(m, pos) {
			k.unusual = append(k.unusual, int32(m))
			continue
		}
		b.Pos, b.Vel, b.Moved, b.Flags = pos, vel, move, b.Flags&^(WroteX|WroteY|Dropping)
		switch {
		case b.noted == allJournals:
		case of == 1:
			(*World)(w).noteAfresh(b, mv.slot) // now, while it is in the cache
		default:
			k.unnoted = append(k.unnoted, mv.slot)
		}
	}
}

// hasNews reports whether a mover's zone, or its being out of bounds, may have to be recorded.
func (w *advance) hasNews(m int, pos geom.Vec2) bool {
	b := &w.Bodies[w.movers[m].slot]
	return w.tied && (w.ties[m].zone != 0 || b.carries) ||
		w.Config.Bounds != geom.Rect{} && (b.Flags&Outside != 0 || b.form != nil || !w.Config.Bounds.Contains(pos))
}

func (w *World) advanceUnusual(m int32) {
	slot := w.movers[m].slot
	b := &w.Bodies[slot]
	if !w.takeResult(m, b) {
		return
	}
	b.Pos, b.Flags = b.Pos.Add(b.Moved), b.Flags&^(WroteX|WroteY|Nudged|Dropping)
	w.note(slot)
	if !exact.Within(b.Pos, exact.MaxPos) || !exact.Within(b.Vel, exact.MaxSpeed) {
		b.Vel, w.motion.strays = capped(b.Vel), append(w.motion.strays, slot)
	}
	if w.Config.Bounds != (geom.Rect{}) {
		w.watchBounds(slot)
	}
}

// takeResult sets a mover's velocity and last move, and reports whether anything about it has changed.
func (w *World) takeResult(m int32, b *Body) bool {
	mv := &w.movers[m]
	e := &w.Extras[mv.slot]
	if !b.movable() {
		b.Flags, e.Pending = b.Flags&^(Nudged|Dropping), Pending{}
		w.motion.strays = append(w.motion.strays, mv.slot)
		return false
	}
	vel, moved, zone := b.Vel, w.total(w.move, m), ID(0)
	if b.Kind == Dynamic {
		vel, zone = w.total(w.vel, m), w.zoneID(m)
		if mv.flags&(held|linked) == held {
			vel = snapped(vel)
		}
		if !b.asleep() {
			w.counts.Awake++
		}
	}
	changed := vel != b.Vel || moved != b.Moved || !moved.IsZero() || zone != e.Zone || b.Flags&^(Asleep|Linked|Outside) != 0
	b.Vel, b.Moved, e.Zone, e.Pending = vel, moved, zone, Pending{}
	b.carries = b.carries || zone != 0
	return changed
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
	w.options.release(b.options)
	b.options, w.Extras[slot].Tension = w.options.acquire(&options), 0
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
	w.Crew.Rest()
	w.Tick++
}
