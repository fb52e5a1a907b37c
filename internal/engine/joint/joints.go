// Package joint turns joints into what holds their bodies together. Each kind has a file,
// which states its constraint. This one has the steps that a tick calls, which find the joints of each kind.
package joint

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/frame"
	"github.com/ballast/ballast/internal/engine/step"
)

// Joints is the stage.
type Joints struct {
	s              *step.Step
	frames         *frame.Frames
	recoil         *frame.Recoil
	overloaded     []body.Slot
	maxCorrections []float64 // by island
}

// New returns the stage.
func New(s *step.Step, frames *frame.Frames, recoil *frame.Recoil) *Joints {
	return &Joints{s: s, frames: frames, recoil: recoil}
}

func (js *Joints) settings(j *step.Joint) *body.Joint { return &js.s.Bodies[j.Slot].Options().Joint }

// Find lists the joints whose bodies are both present, and merges welded bodies into groups.
func (js *Joints) Find() {
	s := js.s
	for _, slot := range s.Store.Joints {
		settings := &s.Bodies[slot].Options().Joint
		a, b := s.Store.Find(settings.A), s.Store.Find(settings.B)
		if !a.Present() || !b.Present() || a == b {
			continue
		}
		j := step.Joint{Slot: slot, Kind: settings.Kind, Offset: b.Pos.Sub(a.Pos).Add(settings.AnchorB).Sub(settings.AnchorA)}
		j.A, j.B = js.link(a), js.link(b)
		if j.Kind == body.FixedJoint {
			j.Merged = js.weld(s.SolverBodies[j.A].Root, s.SolverBodies[j.B].Root)
		}
		s.Joints = append(s.Joints, j)
	}
}

// link flags a body as held by a joint, and returns its solver body: the world, if it is static.
func (js *Joints) link(b *body.Body) int32 {
	if b.Kind == body.Static {
		return 0
	}
	i := js.s.Store.SolverIndex[b.Slot]
	js.s.SolverBodies[i].Flags |= step.Linked | step.Pushed
	return i
}

// Relate finishes the joints' relations, once each body has its parent.
func (js *Joints) Relate() {
	for i := range js.s.Joints {
		js.s.Relate(&js.s.Joints[i].Relation)
	}
}

// direction returns the way in which a joint pulls its first body: down, if the anchors coincide.
func direction(j *step.Joint) geom.Vec2 {
	if n := j.Offset.Unit(); !n.IsZero() {
		return n
	}
	return geom.V(0, 1)
}

// AddRows makes the joints' solver rows, warm started and prepared for the velocity solve. Welds and springs need none.
func (js *Joints) AddRows() {
	js.countDistanceJoints()
	for i := range js.s.Joints {
		if j := &js.s.Joints[i]; isDistance(j) && j.NodeA != j.NodeB {
			js.addDistanceRows(j, step.JointSource(i))
			js.PrepareVelocity(j)
		}
	}
}

// PrepareVelocity sets what a joint's rows ask of the velocities.
func (js *Joints) PrepareVelocity(j *step.Joint) { js.prepareDistanceVelocity(j) }

// PreparePosition sets what they ask of the deltas.
func (js *Joints) PreparePosition(j *step.Joint) { js.prepareDistancePosition(j) }

// Accumulate adds what one of its rows has just done to a joint's impulse over the tick.
func (js *Joints) Accumulate(j *step.Joint, row int32) {
	impulse := js.s.Solver.Rows[row].NormalImpulse
	if row+1 == j.Rows[pushRow] {
		impulse = -impulse
	}
	j.Impulse += impulse
	js.recoil.RecordSolved(&j.Relation, direction(j).Scale(impulse))
}

// StoreImpulses keeps the impulses of the velocity solve for the next tick's warm start.
// It also marks every joint as violated, since a straight step always leaves its arc.
func (js *Joints) StoreImpulses() {
	s := js.s
	for i := range s.Joints {
		j := &s.Joints[i]
		if j.Rows[pullRow] == 0 {
			continue
		}
		for _, row := range j.Rows {
			if row != 0 {
				js.Accumulate(j, row-1)
			}
		}
		s.Store.Cold[j.Slot].JointImpulse, s.Violated = j.Impulse, append(s.Violated, j.Rows[pullRow]-1)
		s.Bodies[j.Slot].Marks |= body.UsedColdState
		s.Store.MarkDirty(j.Slot)
	}
}

// FindOverloaded lists the joints that carried more than they can.
func (js *Joints) FindOverloaded() {
	js.findWeldImpulses()
	for i := range js.s.Joints {
		j := &js.s.Joints[i]
		if limit := js.settings(j).BreakForce; limit > 0 && math.Abs(j.Impulse) > float64(limit*js.s.DT) {
			js.overloaded = append(js.overloaded, j.Slot)
		}
	}
}

// BreakOverloaded sets those as broken and wakes their ends. It returns the joints' own bodies, which last until the next tick.
func (js *Joints) BreakOverloaded() []body.Slot {
	store, broken := js.s.Store, js.overloaded
	js.overloaded = broken[:0]
	for _, slot := range broken {
		b := &store.Bodies[slot]
		options := *b.Options()
		options.Joint.Broken, store.Cold[slot].JointImpulse = true, 0
		store.Definitions.Assign(b, store.Definitions.Acquire(&b.Collider, &options))
		store.Reclassify(slot)
		store.Wake(store.Find(options.Joint.A).Slot)
		store.Wake(store.Find(options.Joint.B).Slot)
	}
	return broken
}
