package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/collide"
	"github.com/ballast/ballast/internal/shape"
)

// EventKind says what happened.
type EventKind uint8

// The kinds of event.
const (
	ContactBegan EventKind = iota + 1
	ContactEnded
	SensorEntered
	SensorExited
	JointBroke
	LeftBounds
)

// Party is a body in an event, and the piece of it that took part.
type Party struct {
	Slot Slot // good only until the tick ends
	ID   ID
	Key  uint64
	collide.Feature
}

// Event is something that happened during a tick.
type Event struct {
	Kind          EventKind
	A, B, Joint   Party
	Point, Normal geom.Vec2
	Speed         float64
}

// recordTouches replaces each mover's touches with those that hold now. The
// events come in three runs: the ends of old contacts, all beginnings, and the
// ends of contacts that began and ended within the tick.
func (w *World) recordTouches() {
	w.Events, w.begun, w.brief = w.Events[:0], w.begun[:0], w.brief[:0]
	for m := 1; m < len(w.movers); m++ {
		mv := &w.movers[m]
		if mv.pairs == 0 && !mv.touched || w.movers[mv.root].flags&(free|awake) == free {
			continue
		}
		w.recordMover(mv)
	}
	w.Events = append(append(w.Events, w.begun...), w.brief...)
}

func (w *World) recordMover(mv *mover) {
	b := &w.Bodies[mv.slot]
	old := w.Touches(b)
	w.claimed, w.kept = resized(w.claimed, len(old)), w.kept[:0]
	clear(w.claimed)
	for at := mv.pairs; at != 0; at = w.pairs[at-1].next {
		p := &w.pairs[at-1]
		for at := p.contacts; at != 0; at = w.contacts[at-1].next {
			if c := &w.contacts[at-1]; c.state == holding {
				w.keep(mv.slot, p.other, old, &c.Touch, c.speed)
			}
		}
		for at := p.contacts; at != 0; at = w.contacts[at-1].next {
			if c := &w.contacts[at-1]; c.state != holding && c.Loaded {
				w.pass(mv.slot, p.other, old, &c.Touch, c.speed)
			}
		}
		if p.flags&sensing != 0 {
			w.sense(p, old)
		}
	}
	for i := range old {
		if !w.claimed[i] {
			w.Events = append(w.Events, touchEvent(mv.slot, w.Find(old[i].Other), &old[i], ContactEnded, 0))
		}
	}
	if len(old)+len(w.kept) > 0 {
		w.counts.Contacts += len(w.kept)
		w.touches.resize(&b.touches, int32(len(w.kept)))
		copy(w.Touches(b), w.kept)
		w.note(mv.slot)
	}
}

func (w *World) sense(p *pair, old []Touch) {
	placed, d := w.placed(p, geom.Vec2{}), w.relative(w.move, &p.link)
	w.measured = placed.Sensing(w.measured[:0], d)
	for i := range w.measured {
		owner, touch, speed := w.movers[p.a].slot, w.touchOf(p, &w.measured[i]), d.Len()/w.dt
		if w.measured[i].Frail {
			w.pass(owner, p.other, old, &touch, speed)
		} else {
			w.keep(owner, p.other, old, &touch, speed)
		}
	}
}

// keep records a touch that holds, which either goes on from an old one or begins.
func (w *World) keep(owner, other Slot, old []Touch, t *Touch, speed float64) {
	w.kept = append(w.kept, *t)
	for i := range old {
		if !w.claimed[i] && old[i].continues(t) {
			w.claimed[i] = true
			return
		}
	}
	w.begun = append(w.begun, touchEvent(owner, other, t, ContactBegan, speed))
}

// pass reports a touch that came and went within the tick, unless it is part of a longer one.
func (w *World) pass(owner, other Slot, old []Touch, t *Touch, speed float64) {
	if find(old, t) == nil && find(w.kept, t) == nil {
		w.begun = append(w.begun, touchEvent(owner, other, t, ContactBegan, speed))
		w.brief = append(w.brief, touchEvent(owner, other, t, ContactEnded, 0))
	}
}

func touchEvent(owner, other Slot, t *Touch, kind EventKind, speed float64) Event {
	if t.Sensor() {
		kind += SensorEntered - ContactBegan
	}
	return Event{Kind: kind, A: Party{Slot: owner, Feature: t.Mine}, B: Party{Slot: other, Feature: t.Theirs}, Normal: t.Normal, Speed: speed}
}

// locateEvents fills in what is known only once the bodies have moved.
func (w *World) locateEvents() {
	for i := range w.Events {
		e := &w.Events[i]
		for _, party := range [...]*Party{&e.A, &e.B, &e.Joint} {
			party.ID, party.Key = w.Bodies[party.Slot].ID, w.Bodies[party.Slot].Key
		}
		if e.Kind <= SensorExited {
			e.Point = w.MeetingPoint(&w.Bodies[e.A.Slot], &w.Bodies[e.B.Slot], e.A.Feature, e.B.Feature, e.Normal)
		}
	}
}

// piece returns the shape that a feature names and its centre in the world, unless it is gone.
func (b *Body) piece(feature collide.Feature) (shape.Shape, geom.Vec2, bool) {
	if b.Kind == Inert {
		return shape.Shape{}, geom.Vec2{}, false
	}
	if b.form == nil {
		return b.Collider.Bare(), b.Pos, true
	}
	if p, ok := b.form.Piece(feature); ok {
		return p.Shape, b.Pos.Add(p.Center), true
	}
	return shape.Shape{}, geom.Vec2{}, false
}

// MeetingPoint returns the middle of where two pieces touch or overlap. If one
// is gone it is a point of the other, and if both are, the origin.
func (w *World) MeetingPoint(a, b *Body, featureA, featureB collide.Feature, normal geom.Vec2) geom.Vec2 {
	shapeA, centerA, okA := a.piece(featureA)
	shapeB, centerB, okB := b.piece(featureB)
	switch {
	case !okA || !okB:
		return centerA.Add(centerB)
	case normal.IsZero():
		boxA, boxB := shapeA.Bounds(centerA), shapeB.Bounds(centerB)
		return geom.Rect{Min: boxB.Clamp(boxA.Min), Max: boxB.Clamp(boxA.Max)}.Center()
	}
	return centerB.Add(shape.ContactPoint(&shapeA, &shapeB, centerA.Sub(centerB), normal))
}
