package joint

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/step"
)

// StoreWarmStart keeps the impulses of the velocity solve for the next tick's.
func (js *Joints) StoreWarmStart(solver *rigid.Solver, j *step.Joint) {
	if js.waits(j) {
		return
	}
	state, constraints := js.s.Store.EditJointState(j.Slot), solver.ConstraintsOf(&solver.Joints[j.General-1])
	loads := state.Impulses
	clear(state.Impulses[:])
	for i := range constraints {
		key := constraints[i].Key
		state.Impulses[key] = js.s.Average(loads[key], constraints[i].Impulse)
	}
}

// waits reports whether a freeze has left a joint nothing to move. It then keeps its load for the thaw, as a sleeping one does.
func (js *Joints) waits(j *step.Joint) bool {
	stopped := func(node int32) bool { return node == 0 || js.s.SolverBodies[node].Flags&step.Frozen != 0 }
	return j.NodeA != j.NodeB && stopped(j.NodeA) && stopped(j.NodeB)
}

// Accumulate moves to a joint what a solve has just applied at it.
func (js *Joints) Accumulate(j *step.Joint, from *rigid.Joint) {
	j.Impulse, j.Moment = j.Impulse.Add(from.Applied.Linear), j.Moment+from.Applied.Angular
	if js.s.AnyWelds || len(js.s.Store.Frames) > 0 {
		js.recoil.RecordSolved(&j.Relation, js.s.Axes(&j.Relation).Unapply(from.Applied.Linear).Neg())
	}
	if s := js.s; s.AnyWelds {
		b := &s.Bodies[j.SlotB]
		anchor := b.Pos.Sub(s.Bodies[j.SlotA].Pos).Add(s.Store.Rot(b).Apply(s.Bodies[j.Slot].Options().Joint.AnchorB))
		js.recoil.RecordMoment(&j.Relation, from.Applied.Linear.Neg(), -from.Applied.Angular, anchor, b.Pos.Sub(s.Bodies[j.SlotA].Pos))
	}
	from.Applied = rigid.Motion{}
}

// FindLoads saves the force and the torque of each joint that has been at work, and lists those that carried more than they can.
func (js *Joints) FindLoads() {
	s, fullDT := js.s, js.s.Store.Config.Seconds(1)
	if s.AnyWelds {
		js.findWeldImpulses()
	}
	for i := range s.Joints {
		j := &s.Joints[i]
		if j.General == 0 && (!j.Merged || s.Bodies[j.SlotA].Asleep() || s.Bodies[j.SlotB].Asleep()) || js.waits(j) {
			continue
		}
		state := s.Store.EditJointState(j.Slot)
		// It is the mean over a full tick, so that a blow breaks no more in slow motion.
		force, torque := j.Impulse.Scale(1/fullDT), j.Moment/fullDT
		state.Force, state.Torque = geom.V(s.Average(state.Force.X, force.X), s.Average(state.Force.Y, force.Y)), s.Average(state.Torque, torque)
		s.Store.MarkDirty(j.Slot)
		if j.BreakForce > 0 && state.Force.Len() > j.BreakForce {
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
		options.Joint.Broken = true
		store.Definitions.Assign(b, store.Definitions.Acquire(&b.Collider, &options))
		store.Reclassify(slot)
		for _, id := range [...]body.ID{options.Joint.A, options.Joint.B} {
			if id != 0 {
				store.Wake(store.Find(id).Slot)
			}
		}
	}
	return broken
}
