// Package joint turns joints into what holds their bodies together. Each kind has a file,
// which states its constraint. A weld merges its bodies, and the general solver holds the rest.
package joint

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/frame"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Joints is the stage.
type Joints struct {
	s          *step.Step
	frames     *frame.Frames
	recoil     *frame.Recoil
	overloaded []body.Slot
}

// New returns the stage.
func New(s *step.Step, frames *frame.Frames, recoil *frame.Recoil) *Joints {
	return &Joints{s: s, frames: frames, recoil: recoil}
}

// Find lists the joints whose bodies are both present, and merges welded bodies into groups.
func (js *Joints) Find() {
	s := js.s
	for i, slot := range s.Store.Joints {
		ends := s.JointEnds[i]
		if !ends.Holds {
			continue
		}
		s.Joints = append(s.Joints, step.Joint{})
		j, o, a, b := &s.Joints[len(s.Joints)-1], s.Bodies[slot].Options(), &s.Bodies[ends.A], &s.Bodies[ends.B]
		j.Slot, j.SlotA, j.SlotB, j.Kind, j.BreakForce = slot, ends.A, ends.B, o.Joint.Kind, o.Joint.BreakForce
		j.A, j.B = js.link(a), js.link(b)
		if j.Kind == body.FixedJoint {
			j.Merged = js.weld(s.SolverBodies[j.A].Root, s.SolverBodies[j.B].Root)
			s.AnyWelds = s.AnyWelds || j.Merged
		} else if !o.JointCollides() && a.Layers().Meets(b.Layers()) && a.Present() {
			s.Apart = append(s.Apart, step.PairOf(a, b))
		}
	}
	slices.SortFunc(s.Apart, step.IDPair.Compare)
}

// link flags a body as held by a joint, and returns its solver body: the world, if it cannot move.
func (js *Joints) link(b *body.Body) int32 {
	if !b.Movable() {
		return 0
	}
	i := js.s.Store.SolverIndex[b.Slot]
	js.s.SolverBodies[i].Flags |= step.Linked | step.Pushed
	return i
}

// Relate finishes the joints' relations, once each body has its parent.
func (js *Joints) Relate() {
	for i := range js.s.Joints {
		r := &js.s.Joints[i].Relation
		r.SeenFromB = js.s.SolverBodies[r.A].Flags&step.Seated == 0
		js.s.Relate(r)
	}
}

// AddRows gives each joint that can move something a row, which only ties its nodes into one island for the general solver.
func (js *Joints) AddRows() {
	s := js.s
	for i := range s.Joints {
		if j := &s.Joints[i]; j.Kind != body.FixedJoint && j.NodeA != j.NodeB {
			row := s.AddRow(&j.Relation, geom.Vec2{}, 0, step.JointSource(i))
			s.Solver.Rows[row].Target, s.NeedGeneral = solver.Disabled, append(s.NeedGeneral, row)
		}
	}
}
