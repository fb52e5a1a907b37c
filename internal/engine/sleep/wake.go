// Package sleep puts resting islands to sleep, and wakes them.
//
// No island is stored. A sleeper wakes when it would make a pair with something that is awake
// or moving past, and it wakes its own neighbours in turn; bodies fall asleep in groups that
// are joined by pairs. So whatever is asleep makes no pair with anything that can change it.
package sleep

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Waker wakes the sleepers that a tick disturbs. Each method returns the bodies that it woke, or brought
// into the awake set for a sensor. They last until the next call, to which they may be passed.
type Waker struct {
	s                  *step.Step
	near, woken, spare []body.Slot
	sensors            []sensor
	islands            islands
}

// sensor is a body that only senses, and has yet to look for sleepers.
type sensor struct {
	*body.Body
	reach geom.Rect
}

// NewWaker returns the stage.
func NewWaker(s *step.Step) *Waker { return &Waker{s: s} }

// WakeNear wakes the sleepers in the tree that some awake bodies disturb.
func (w *Waker) WakeNear(awake []body.Slot) []body.Slot {
	s, sleepers := w.s, &w.s.Store.Index.Trees[body.SleeperTree]
	if sleepers.Len() == 0 {
		return nil
	}
	w.woken, w.spare = w.spare[:0], w.woken
	for _, slot := range awake {
		b := &s.Bodies[slot]
		if !b.Movable() {
			continue
		}
		if i := s.Store.SolverIndex[slot]; i < 0 || w.isActive(i) {
			w.disturb(b, s.SweptBounds(slot))
		}
		if b.Has(body.HasFrame) && (!s.Store.Last[slot].Delta.IsZero() || s.Store.Rotation(b).Delta != 0) { // it may have moved over some
			area, stance := s.Store.FrameArea(b), s.Store.Stance(b)
			sleepers.Query(area, math.MaxUint64, func(slot int32) {
				if b.FrameHolds(stance.ToLocal(s.Bodies[slot].Pos)) {
					w.near = append(w.near, body.Slot(slot))
				}
			})
			w.wakeFound()
		}
	}
	for i := 0; i < len(w.woken); i++ {
		b := &s.Bodies[w.woken[i]]
		w.disturb(b, s.Store.Bounds(b).Grow(3*exact.Margin)) // far enough for its first fall, mostly
	}
	w.linkSensed() // last, so that the order of waking cannot decide which are left asleep
	return w.woken
}

func (w *Waker) disturb(b *body.Body, reach geom.Rect) {
	if b.OnlySenses() {
		w.sensors = append(w.sensors, sensor{b, reach})
		return
	}
	w.findSleepers(b, reach)
	w.wakeFound()
}

// wakeFound follows each search. The tree must not change during one, and no later one should find the same sleepers.
func (w *Waker) wakeFound() {
	for _, slot := range w.near {
		w.wake(&w.s.Bodies[slot])
	}
	w.near = w.near[:0]
}

func (w *Waker) findSleepers(b *body.Body, bounds geom.Rect) {
	store := w.s.Store
	store.Index.Trees[body.SleeperTree].Query(bounds, b.Layers().Mask, func(slot int32) {
		if store.Meets(b, &store.Bodies[slot]) {
			w.near = append(w.near, body.Slot(slot))
		}
	})
}

func (w *Waker) wake(b *body.Body) {
	w.s.Store.Wake(b.Slot)
	w.woken = append(w.woken, b.Slot)
}

// isActive reports whether a solver body is awake or on the move.
func (w *Waker) isActive(i int32) bool {
	_, node, _ := w.s.FirstDynamic(i, 0)
	if w.s.Turned {
		delta, turn := w.s.WorldDelta(i)
		return node != solver.Static || !delta.IsZero() || turn != 0
	}
	return node != solver.Static || !w.s.InWorld(w.s.Delta, i).IsZero() || w.s.HasAngles && w.s.Angular[i].Delta != 0
}

// WakeLinked wakes the disturbed sleepers that have solver bodies, because they are linked. It needs the pairs.
func (w *Waker) WakeLinked() []body.Slot {
	s := w.s
	if !s.AnyAsleep {
		return nil
	}
	w.islands.reset(s, func(i int32) bool {
		flags := s.SolverBodies[i].Flags
		return flags&(step.Dynamic|step.Awake) == step.Dynamic || flags&step.Anchored != 0 && s.Body(i).Asleep() && isStill(s, i)
	})
	for i := int32(1); i < s.Count(); i++ {
		if b := s.Body(i); !b.Asleep() || s.Store.Cold[b.Slot].Frame != s.FrameID(i) {
			w.islands.join(sleeperOf(s, i, s.SolverBodies[i].Root), awakeIsland)
		}
	}
	joinEnds := func(r *step.Relation, moving bool) {
		a, b := sleeperOf(s, r.A, r.DynamicA), sleeperOf(s, r.B, r.DynamicB)
		if a != 0 && b != 0 {
			w.islands.join(a, b)
		}
		if moving {
			w.islands.join(max(a, b), awakeIsland)
		}
	}
	for i := range s.Joints {
		r := &s.Joints[i].Relation
		var turnA, turnB float64
		if s.HasAngles {
			turnA, turnB = s.Turns(r)
		}
		joinEnds(r, !s.Relative(s.Delta, r).IsZero() || turnA != 0 || turnB != 0)
	}
	for i := range s.Pairs {
		if p := &s.Pairs[i]; p.DynamicA != p.NodeA || p.DynamicB != p.NodeB || (s.SolverBodies[p.A].Flags|s.SolverBodies[p.B].Flags)&step.Anchored != 0 { // one may be asleep
			if moving := w.movesPast(p); p.Flags&step.Sensors == 0 || !w.markSensed(p, moving) {
				joinEnds(&p.Relation, moving)
			}
		}
	}
	w.woken = w.woken[:0]
	for i := int32(1); i < s.Count(); i++ {
		if sb := &s.SolverBodies[i]; sb.Flags&step.Awake == 0 && s.Body(i).Asleep() && w.islands.find(sleeperOf(s, i, sb.Root)) == awakeIsland {
			w.wake(s.Body(i))
		}
	}
	return w.woken
}

// movesPast reports whether the two bodies of a pair move past each other. Empty
// cells do not count, so cargo can sleep in a ship that flies through a level.
func (w *Waker) movesPast(p *step.Pair) (near bool) {
	d := w.s.Relative(w.s.Delta, &p.Relation)
	a, b := w.s.Body(p.A), &w.s.Bodies[p.Other]
	swing := w.s.Swing(p)
	if d.IsZero() && swing == 0 || !b.HasTiles() {
		return !d.IsZero() || swing != 0
	}
	box := w.s.Store.Bounds(a).Add(b.Pos.Neg())
	if p.Flags&step.Turning != 0 || b.Has(body.HasAngle) {
		// A circle round it, in the tiles' axes, and as far as the two can swing where it is.
		turnA, turnB := w.s.Turns(&p.Relation)
		rot, radius := w.s.Store.Rot(b), float64(box.Size().Len()/2)
		reach := box.Center().Sub(w.s.WorldPivot(p.B)).Len() + radius + d.Len()
		middle := rot.Unapply(box.Center())
		box = geom.Rect{Min: middle, Max: middle}.Grow(radius + float64(min(math.Abs(turnA), 2)*w.s.Angular[p.A].Reach) + float64(min(math.Abs(turnB), 2)*reach))
		d = rot.Unapply(w.s.Axes(&p.Relation).Apply(d))
	}
	b.Compound.Walk(box.Grow(exact.Margin), d, collide.Tiles, func(collide.Child) float64 {
		near = true
		return 0
	})
	return near
}
