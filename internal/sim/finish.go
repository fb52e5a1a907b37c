package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/crew"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/undo"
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
		if mv := &w.movers[m]; mv.flags&adrift != 0 && w.solver.HasRows(int32(m)) {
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

type advance World

// Do moves the bodies that have nothing to report.
func (w *advance) Do(share, of int) {
	from, to := crew.Split(len(w.roster.slots), share, of)
	k := &w.workers[share]
	notes := &k.journals
	if k.unusual = k.unusual[:0]; share == 0 {
		notes = &w.journals
	}
	var room [coastBatch]Slot
	for batch := range slices.Chunk(w.roster.slots[from:to], coastBatch) {
		for _, slot := range (*World)(w).coast(room[:], batch) {
			if slot < 0 {
				notes.noteCoast(&w.Bodies[-slot])
			} else if b, m := &w.Bodies[slot], w.moverAt[slot]; m == alone {
				w.moveLoner(b, notes)
			} else if flags := w.movers[m].flags; flags&(awake|nudged|linked) != awake || !w.moveMover(b, m, flags&held != 0, notes) {
				k.unusual = append(k.unusual, slot)
			}
		}
	}
}

func (w *advance) moveLoner(b *Body, notes *journals) {
	vel := b.fallen(w.fall)
	move, steady := exact.RoundVec(vel.Scale(w.dt)), vel == b.Vel
	if w.setMotion(b, vel, move, notes); steady {
		b.marks |= coasting
		(*World)(w).coastOne(b)
	} else {
		b.Pos = b.Pos.Add(move)
	}
}

// setMotion writes all of a tick's result but the position.
func (w *advance) setMotion(b *Body, vel, move geom.Vec2, notes *journals) {
	const told = WroteX | WroteY | Dropping
	last := &w.trails[b.slot].moved
	if !b.is(hasTouches) && undo.Apart(&vel, &b.Vel)|undo.Apart(&move, last)|uint64(b.Flags&told) == 0 {
		notes.noteCoast(b)
		return
	}
	b.Vel, b.Flags, *last = vel, b.Flags&^told, move
	notes.note(b)
}

// moveMover writes a mover's result, unless there is more to do than that.
func (w *advance) moveMover(b *Body, m int32, held bool, notes *journals) bool {
	vel, move := w.vel[m], w.move[m]
	if held {
		vel = snapped(vel)
	}
	pos := b.Pos.Add(move)
	if !exact.WellWithin(pos, exact.MaxPos) || !exact.WellWithin(vel, exact.MaxSpeed) || (w.tied || w.bounded) && w.hasNews(m, pos) {
		return false
	}
	b.Pos = pos
	w.setMotion(b, vel, move, notes)
	return true
}

// hasNews reports whether a mover's zone, or its being out of bounds, may have to be recorded.
func (w *advance) hasNews(m int32, pos geom.Vec2) bool {
	b := &w.Bodies[w.movers[m].slot]
	return w.tied && (w.ties[m].zone != 0 || b.is(hasCarried)) ||
		w.bounded && (b.Flags&Outside != 0 || b.form != nil || !w.Config.Bounds.Contains(pos))
}

func (w *World) advanceUnusual(m int32) {
	slot := w.movers[m].slot
	b := &w.Bodies[slot]
	if !w.takeResult(m, b) {
		return
	}
	b.Pos, b.Flags = b.Pos.Add(w.LastMove(b)), b.Flags&^(WroteX|WroteY|Nudged|Dropping)
	w.note(slot)
	if !exact.Within(b.Pos, exact.MaxPos) || !exact.Within(b.Vel, exact.MaxSpeed) {
		b.Vel, w.motion.strays = capped(b.Vel), append(w.motion.strays, slot)
	}
	if w.bounded {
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
	changed := b.is(hasTouches) && !b.asleep() || vel != b.Vel || moved != w.LastMove(b) || !moved.IsZero() || zone != e.Zone || b.Flags&^(Asleep|Linked|Outside) != 0
	b.Vel, w.trails[mv.slot].moved, e.Zone, e.Pending = vel, moved, zone, Pending{}
	b.mark(hasCarried, b.is(hasCarried) || zone != 0)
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
	w.Crew.Rest()
	w.reserve()
	w.Tick++
}
