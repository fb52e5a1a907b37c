package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Bounds plans each unusual mover's move, and sweeps its bounds along it.
func (w *World) Bounds() {
	if w.share(len(w.movers), (*sweepBounds)(w)); !w.tied {
		return
	}
	// Now that every move is known, add those of roots and frames.
	for m := int32(1); int(m) < len(w.movers); m++ {
		if mv := &w.movers[m]; (mv.root != m || mv.frame != 0) && w.bounds[m].Min.X <= w.bounds[m].Max.X {
			w.ties[m].reach, w.bounds[m] = w.path(m, w.body(m).Bounds().Grow(exact.Margin))
			w.tracker.Boxes[mv.slot] = broad.BoxOf(w.bounds[m])
		}
	}
}

type sweepBounds World

func (job *sweepBounds) Do(share, of int) {
	w := (*World)(job)
	from, to := parallel.Split(len(w.movers)-1, share, of)
	for m := from + 1; m <= to; m++ {
		w.move[m] = w.plannedMove(int32(m))
		w.bounds[m] = exact.Swept(w.bounds[m].Grow(exact.Margin), w.move[m])
		w.tracker.Boxes[w.movers[m].slot] = broad.BoxOf(w.bounds[m])
	}
}

// path sweeps a mover's box by its move within its frame, and then by its frame's as well.
func (w *World) path(m int32, box geom.Rect) (inFrame, inWorld geom.Rect) {
	inFrame = exact.Swept(box, w.move[w.movers[m].root])
	return inFrame, exact.Swept(inFrame, w.total(w.move, w.above(m)))
}

// plannedMove returns how far a root goes if nothing is in its way.
func (w *World) plannedMove(root int32) geom.Vec2 {
	move := w.vel[root].Scale(w.dt)
	if mv := &w.movers[root]; mv.flags&nudged != 0 && mv.root == root && w.body(root).movable() {
		move = capped(move.Add(w.step(root)))
	}
	return exact.RoundVec(move)
}

// step returns the displacement asked of a root, shared by mass with all that is fixed to it.
func (w *World) step(root int32) (step geom.Vec2) {
	if w.movers[root].flags&free == 0 {
		return w.Extras[w.movers[root].slot].Step
	}
	mass, lock := w.weigh(root, true)
	for m := root; m != 0; m = w.movers[m].fellow {
		step = step.Add(w.Extras[w.movers[m].slot].Step.Scale(w.weight(m) / mass))
	}
	return lock.without(step)
}
