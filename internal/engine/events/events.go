// Package events caches a tick's contacts in their bodies, and reports how they differ from the last tick's.
package events

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/query"
	"github.com/ballast/ballast/internal/engine/step"
)

// Kind says what happened.
type Kind uint8

// The kinds of event.
const (
	ContactBegan Kind = iota + 1
	ContactEnded
	SensorEntered
	SensorExited
	JointBroke
	LeftBounds
)

// Begins reports whether k is the beginning of a contact or an overlap.
func (k Kind) Begins() bool { return k == ContactBegan || k == SensorEntered }

// Party is a body in an event, and the shape of it that took part.
type Party struct {
	Slot body.Slot // good only until the tick ends
	ID   body.ID
	Key  uint64
	collide.SubShape
}

// Event is something that happened during a tick.
type Event struct {
	Kind          Kind
	A, B, Joint   Party
	Point, Normal geom.Vec2
	Speed         float64
	Impulse       float64 // at a beginning: along the normal, over the tick
}

// Log holds the last tick's events. They are not saved.
type Log struct {
	Events  []Event
	Patches []query.Patch // by event, after Locate; stale unless it is a beginning
	s       *step.Step
}

// NewLog returns an empty log.
func NewLog(s *step.Step) *Log { return &Log{s: s} }

// AddLeftBounds reports a body that has left the world's bounds.
func (l *Log) AddLeftBounds(b *body.Body) {
	l.Events = append(l.Events, Event{Kind: LeftBounds, A: Party{Slot: b.Slot}, Point: b.Pos})
}

// AddJointBroke reports the joint on a body.
func (l *Log) AddJointBroke(owner *body.Body) {
	j := &owner.Options().Joint
	a, b := l.s.Store.Find(j.A), l.s.Store.Find(j.B)
	point := a.Pos.Add(l.s.Store.Rot(a).Apply(j.AnchorA))
	if j.A == 0 { // a pull from the world, whose own anchor may be far from anything
		point = b.Pos.Add(l.s.Store.Rot(b).Apply(j.AnchorB))
	}
	l.Events = append(l.Events, Event{Kind: JointBroke, A: Party{Slot: a.Slot}, B: Party{Slot: b.Slot}, Joint: Party{Slot: owner.Slot}, Point: point})
}

// Locate fills in what is known only once the bodies have moved.
func (l *Log) Locate() {
	l.Patches = buffer.Resize(l.Patches, len(l.Events))
	l.s.Run(step.PairWork*len(l.Events), l)
}

// Do is a chunk of Locate.
func (l *Log) Do(chunk, of int) {
	bodies := l.s.Bodies
	from, to := parallel.Split(len(l.Events), chunk, of)
	for i := from; i < to; i++ {
		e := &l.Events[i]
		for _, party := range [...]*Party{&e.A, &e.B, &e.Joint} {
			party.ID, party.Key = bodies[party.Slot].ID, bodies[party.Slot].Key
		}
		if e.Kind == JointBroke || e.Kind == LeftBounds {
			continue
		}
		if l.s.Turned {
			e.Normal = l.s.Store.Axes(&bodies[e.A.Slot]).Apply(e.Normal)
		}
		m := query.Meeting{Store: l.s.Store, A: &bodies[e.A.Slot], B: &bodies[e.B.Slot], SubA: &e.A.SubShape, SubB: &e.B.SubShape, Normal: e.Normal}
		if e.Kind.Begins() {
			e.Point = m.Locate(&l.Patches[i])
		} else {
			e.Point = m.Middle()
		}
	}
}
