package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Sleep puts to sleep each group of neighbours that have all been at rest for a while.
func (w *World) Sleep() {
	if w.Config.NoSleep {
		w.markLinked()
		return
	}
	drowsy := false
	for m := int32(1); int(m) < len(w.movers); m++ {
		if w.movers[m].flags&awake != 0 {
			drowsy = w.countRest(m) || drowsy
		}
	}
	if w.markLinked(); !drowsy {
		return
	}
	w.findRestless()
	for m := int32(1); int(m) < len(w.movers); m++ {
		if w.movers[m].flags&awake != 0 && w.island(m) != 0 {
			w.fallAsleep(m)
		}
	}
}

// countRest reports whether a root has rested for long enough.
func (w *World) countRest(root int32) bool {
	b := w.body(root)
	slow := exact.Within(w.vel[root], exact.RestSpeed) && exact.Within(w.move[root], float64(exact.RestSpeed*w.dt))
	// With nothing to balance a force, being still is only the top of a throw.
	if !slow || b.Flags&Nudged != 0 || w.movers[root].flags&held == 0 && !w.pull(root).IsZero() {
		b.Rest = 0
	} else if b.Rest < exact.RestTicks {
		b.Rest++
		w.note(w.movers[root].slot)
	}
	return b.Rest == exact.RestTicks
}

func (w *World) markLinked() {
	if !w.linking {
		return
	}
	for m := range w.movers {
		mv := &w.movers[m]
		if (mv.flags&linked != 0) == (mv.flags&wasLinked != 0) {
			continue
		}
		if b := &w.Bodies[mv.slot]; b.movable() {
			b.Flags ^= Linked
			w.place(mv.slot)
		}
	}
}

// findRestless joins neighbours into islands. Those that may not sleep are joined to the world.
func (w *World) findRestless() {
	w.islands = byMover(w, w.islands)
	for m := range w.islands {
		if w.islands[m] = 0; w.movers[m].flags&awake != 0 && w.body(int32(m)).Rest == exact.RestTicks {
			w.islands[m] = int32(m)
		}
	}
	join := func(l *link) {
		if l.nodeA != 0 && l.nodeB != 0 {
			w.join(l.nodeA, l.nodeB)
		}
	}
	for i := range w.pairs {
		join(&w.pairs[i].link)
	}
	for i := range w.bonds {
		join(&w.bonds[i].link)
	}
}

func (w *World) join(a, b int32) {
	a, b = w.island(a), w.island(b)
	w.islands[max(a, b)] = min(a, b)
}

func (w *World) island(m int32) int32 {
	for w.islands[m] != m {
		w.islands[m] = w.islands[w.islands[m]]
		m = w.islands[m]
	}
	return m
}

func (w *World) fallAsleep(root int32) {
	w.vel[root] = geom.Vec2{}
	for m := root; m != 0; m = w.movers[m].fellow {
		b := w.body(m)
		if b.Flags, b.Vel = b.Flags|Asleep, w.total(w.vel, m); w.movers[root].frame == 0 {
			w.trails[b.slot].moved = geom.Vec2{}
		}
		w.place(w.movers[m].slot)
	}
}

// Moved calls visit for each body that the tick may have moved, until End.
func (w *World) Moved(visit func(*Body)) {
	for _, slot := range w.roster.slots {
		if b := &w.Bodies[slot]; b.movable() {
			visit(b)
		}
	}
}

// MayHaveMoved reports whether the tick may have moved a body that has not been removed, until End.
func (w *World) MayHaveMoved(b *Body) bool {
	return b.Kind >= Kinematic && (b.is(listed) || w.moverAt[b.slot] != 0)
}
