package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
)

// No island is stored. A sleeper wakes when it would make a pair with something
// that is awake or moving past, and it wakes its own neighbours in turn; bodies
// fall asleep in groups that are joined by pairs. So whatever is asleep makes
// no pair with anything that can change.

func (w *World) rouse(slot Slot) {
	if w.Bodies[slot].asleep() {
		w.Wake(slot)
		w.woken = append(w.woken, slot)
	}
}

// takeWoken returns the bodies woken so far, and starts a new list.
func (w *World) takeWoken() []Slot {
	w.woken, w.motion.roused = w.motion.roused[:0], w.woken
	return w.motion.roused
}

// wakeIndexed wakes the sleepers in the tree that some movers disturb.
func (w *World) wakeIndexed(movers []Slot) {
	sleepers := &w.index.trees[sleeperTree]
	if sleepers.Len() == 0 {
		return
	}
	// The tree must not change during a search, so waking waits for the end of each.
	near := w.motion.near[:0]
	around := func(b *Body, bounds geom.Rect) {
		sleepers.Query(bounds, b.Layers().Mask, func(slot int32) {
			if w.Meets(b, &w.Bodies[slot]) {
				near = append(near, Slot(slot))
			}
		})
	}
	for _, slot := range movers {
		b := &w.Bodies[slot]
		if !b.movable() {
			continue
		}
		if m := w.moverAt[slot]; m < 0 || w.stirs(m) {
			around(b, w.sweptBounds(slot))
		}
		if b.has(HasFrame) && !w.LastMove(b).IsZero() {
			area := b.options.Frame.Area.Add(b.Pos)
			sleepers.Query(area, math.MaxUint64, func(slot int32) {
				if area.Contains(w.Bodies[slot].Pos) {
					near = append(near, Slot(slot))
				}
			})
		}
	}
	for i := 0; i < len(near); i++ {
		if b := &w.Bodies[near[i]]; b.asleep() {
			w.rouse(near[i])
			around(b, b.Bounds().Grow(3*exact.Margin)) // far enough for its first fall, mostly
		}
	}
	w.motion.near = near
}

// stirs reports whether a mover is awake or on the move.
func (w *World) stirs(m int32) bool {
	_, node, _ := w.below(m, 0)
	return node != 0 || !w.total(w.move, m).IsZero()
}

// wakeLinked wakes the disturbed sleepers that are movers. They are joined into
// islands, and those that are disturbed are joined to the world.
func (w *World) wakeLinked() {
	if !w.anyAsleep {
		return
	}
	w.islands = byMover(w, w.islands)
	for m := range w.islands {
		if w.islands[m] = 0; w.movers[m].flags&(free|awake) == free {
			w.islands[m] = int32(m)
		}
	}
	for m := int32(1); int(m) < len(w.movers); m++ {
		if root := w.movers[m].root; w.islands[root] != 0 && (!w.body(m).asleep() || w.changedZone(m)) {
			w.join(root, 0)
		}
	}
	across := func(l *link, moving bool) {
		if l.freeA != 0 && l.freeB != 0 {
			w.join(l.freeA, l.freeB)
		}
		if moving {
			w.join(max(l.freeA, l.freeB), 0)
		}
	}
	for i := range w.bonds {
		across(&w.bonds[i].link, !w.relative(w.move, &w.bonds[i].link).IsZero())
	}
	for i := range w.pairs {
		if p := &w.pairs[i]; p.freeA != p.nodeA || p.freeB != p.nodeB {
			across(&p.link, w.passes(p))
		}
	}
	for m := int32(1); int(m) < len(w.movers); m++ {
		if mv := &w.movers[m]; mv.flags&awake == 0 && w.island(mv.root) == 0 {
			w.rouse(mv.slot)
		}
	}
}

func (w *World) changedZone(m int32) bool { return w.Extras[w.movers[m].slot].Zone != w.zoneID(m) }

// passes reports whether the two bodies of a pair move past each other. Empty
// cells do not count, so cargo can sleep in a ship that flies through a level.
func (w *World) passes(p *pair) bool {
	d := w.relative(w.move, &p.link)
	a, b := w.body(p.a), &w.Bodies[p.other]
	if d.IsZero() || !b.tiled() {
		return !d.IsZero()
	}
	near := false
	b.form.Walk(a.Bounds().Add(b.Pos.Neg()).Grow(exact.Margin), d, collide.Tiles, func(collide.Child) float64 {
		near = true
		return 0
	})
	return near
}
