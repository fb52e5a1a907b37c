package sim

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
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
	collide.SubShape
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
	w.refresh()
	movers, trails, count := w.movers, w.trails, int32(0)
	for m := 1; m < len(movers); m++ {
		// A mover with no touches reads those of the first slot, which has none: a branch here could not be predicted.
		mv := &movers[m]
		if mv.resumed == trails[mv.slot*Slot(branchless.Count(mv.flags&touched != 0))].touches.count {
			count += mv.resumed
		} else if !w.sleepsOn(mv) {
			w.recordMover(mv)
		}
	}
	w.counts.Contacts += int(count)
	w.Events = append(append(w.Events, w.begun...), w.brief...)
}

// sleepsOn reports whether a mover's touches stay as they are, whatever its pairs are.
func (w *World) sleepsOn(mv *mover) bool { return w.movers[mv.root].flags&(free|awake) == free }

// unsettled is a value of mover.resumed that no count of touches reaches.
const unsettled = 1 << 30

// refresh updates in place the touches that go on, which in a pile is all that there is to do.
func (w *World) refresh() {
	contacts, pairs, movers, touches := w.contacts, w.pairs, w.movers, w.touches.all
	for i := range contacts {
		c := &contacts[i]
		if mv := &movers[pairs[c.pair].a]; c.state != holding || c.resumes == 0 || mv.flags&awake == 0 && w.sleepsOn(mv) {
			mv.resumed |= unsettled
		} else {
			touches[c.resumes-1] = c.Touch
			mv.resumed++
		}
	}
}

func (w *World) recordMover(mv *mover) {
	b := &w.Bodies[mv.slot]
	old := w.Touches(b)
	w.claimed, w.kept = resized(w.claimed, len(old)), w.kept[:0]
	clear(w.claimed)
	for at := mv.pairs; at != 0; at = w.pairs[at-1].next {
		p := &w.pairs[at-1]
		if w.keptBefore = len(w.kept); p.freeA != p.nodeA && p.flags&solid == 0 {
			w.preserve(old, w.Bodies[p.other].ID)
		}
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
			w.Events = w.withEvent(w.Events, mv.slot, w.slotOf(mv, old[i].Other), &old[i], ContactEnded, 0)
		}
	}
	if len(old)+len(w.kept) > 0 {
		if len(w.kept) > 1 {
			slices.SortStableFunc(w.kept, func(a, b Touch) int { return cmp.Compare(a.Other, b.Other) })
		}
		w.counts.Contacts += len(w.kept)
		w.setTouches(b, w.kept)
		w.note(mv.slot)
	}
}

// slotOf finds a body that a mover has just left. It is mostly still among its pairs, which spares the map.
func (w *World) slotOf(mv *mover, id ID) Slot {
	if at := mv.pairs; at != 0 && w.Bodies[w.pairs[at-1].other].ID == id {
		return w.pairs[at-1].other
	}
	return w.Find(id)
}

// preserve keeps the contacts of a mount whose carrier is asleep.
func (w *World) preserve(old []Touch, other ID) {
	for i := firstWith(old, other); i < len(old) && old[i].Other <= other; i++ {
		if old[i].Other == other && !old[i].Sensor() {
			w.claimed[i], w.kept = true, append(w.kept, old[i])
		}
	}
}

func (w *World) sense(p *pair, old []Touch) {
	var from geom.Vec2
	k, d := &w.workers[0], w.relative(w.move, &p.link)
	k.measured = k.measured[:0]
	leg := func(to geom.Vec2) {
		placed := k.placed(p, from)
		k.measured, from = placed.Sensing(k.measured, to.Sub(from)), to
	}
	// A body that slid along a wall did not go straight.
	node, sign := p.nodeA, 1.0
	if w.movers[node].flags&bent == 0 {
		node, sign = p.nodeB, -1
	}
	for _, b := range w.bends(node) {
		leg(d.Scale(b.time).Add(b.at.Sub(w.move[node].Scale(b.time)).Scale(sign)))
	}
	leg(d)
	for i := range k.measured {
		var touch Touch
		w.describe(&touch, p, &k.measured[i])
		owner, speed := w.movers[p.a].slot, d.Len()/w.dt
		if k.measured[i].Marginal {
			w.pass(owner, p.other, old, &touch, speed)
		} else {
			w.keep(owner, p.other, old, &touch, speed)
		}
	}
}

// keep records a touch that holds, which either goes on from an old one or begins.
func (w *World) keep(owner, other Slot, old []Touch, t *Touch, speed float64) {
	w.kept = append(w.kept, *t)
	for i := firstWith(old, t.Other); i < len(old) && old[i].Other <= t.Other; i++ {
		if !w.claimed[i] && old[i].continues(t) {
			w.claimed[i] = true
			return
		}
	}
	w.begun = w.withEvent(w.begun, owner, other, t, ContactBegan, speed)
}

// pass reports a touch that came and went within the tick, unless it is part of a longer one.
func (w *World) pass(owner, other Slot, old []Touch, t *Touch, speed float64) {
	if find(old, t) < 0 && find(w.kept[w.keptBefore:], t) < 0 {
		w.begun = w.withEvent(w.begun, owner, other, t, ContactBegan, speed)
		w.brief = w.withEvent(w.brief, owner, other, t, ContactEnded, 0)
	}
}

func (w *World) withEvent(events []Event, owner, other Slot, t *Touch, kind EventKind, speed float64) []Event {
	if t.Sensor() {
		kind += SensorEntered - ContactBegan
	}
	events = append(events, Event{})
	e := &events[len(events)-1]
	e.Kind, e.A.Slot, e.B.Slot, e.Normal, e.Speed = kind, owner, other, t.Normal, speed
	e.A.SubShape = t.Mine
	e.B.SubShape = t.Theirs
	return events
}

// locateEvents fills in what is known only once the bodies have moved.
func (w *World) locateEvents() { w.share(pairWork*len(w.Events), (*locateEvents)(w)) }

type locateEvents World

func (w *locateEvents) Do(share, of int) {
	from, to := parallel.Split(len(w.Events), share, of)
	for i := from; i < to; i++ {
		e := &w.Events[i]
		for _, party := range [...]*Party{&e.A, &e.B, &e.Joint} {
			party.ID, party.Key = w.Bodies[party.Slot].ID, w.Bodies[party.Slot].Key
		}
		if e.Kind <= SensorExited {
			e.Point = MeetingPoint(&w.Bodies[e.A.Slot], &w.Bodies[e.B.Slot], &e.A.SubShape, &e.B.SubShape, e.Normal)
		}
	}
}

// piece finds the shape that a feature names, and returns its centre in the world, unless it is gone.
func (b *Body) piece(feature *collide.SubShape, into *shape.Shape) (geom.Vec2, bool) {
	if b.Kind == Inert {
		return geom.Vec2{}, false
	}
	if b.form == nil {
		into.Half, into.Radius = b.Collider.PrimitiveSize()
		return b.Pos, true
	}
	p, ok := b.form.Child(*feature)
	if !ok {
		return geom.Vec2{}, false
	}
	*into = p.Shape
	return b.Pos.Add(p.Center), true
}

// MeetingPoint returns the middle of where two pieces touch or overlap. If one
// is gone it is a point of the other, and if both are, the origin.
func MeetingPoint(a, b *Body, featureA, featureB *collide.SubShape, normal geom.Vec2) geom.Vec2 {
	var shapeA, shapeB shape.Shape
	centerA, okA := a.piece(featureA, &shapeA)
	centerB, okB := b.piece(featureB, &shapeB)
	switch {
	case !okA || !okB:
		return centerA.Add(centerB)
	case normal.IsZero():
		boxA, boxB := shapeA.Bounds(centerA), shapeB.Bounds(centerB)
		return geom.Rect{Min: boxB.Clamp(boxA.Min), Max: boxB.Clamp(boxA.Max)}.Center()
	}
	return centerB.Add(shape.ContactPoint(&shapeA, &shapeB, centerA.Sub(centerB), normal))
}
