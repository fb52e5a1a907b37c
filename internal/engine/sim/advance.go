package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/storage/undo"
)

type advance World

// Do moves the bodies that have nothing to report.
func (w *advance) Do(share, of int) {
	from, to := parallel.Split(len(w.roster.slots), share, of)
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
