package joint

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/step"
)

// findWeldImpulses finds the reaction through each weld. The welds of a group form a tree. A body at
// a leaf got all that it lacked through its one weld; that is then a load on the next body in.
func (js *Joints) findWeldImpulses() {
	s := js.s
	for index := range s.Joints {
		if j := &s.Joints[index]; j.Merged {
			for _, i := range [...]int32{j.A, j.B} {
				s.FrameData[i].WeldCount++
				s.FrameData[i].WeldXor ^= int32(index)
			}
		}
	}
	for index := range s.Joints {
		for _, i := range [...]int32{s.Joints[index].A, s.Joints[index].B} {
			for s.FrameData[i].WeldCount == 1 && s.SolverBodies[i].Root != i {
				i = js.removeLeaf(i)
			}
		}
	}
}

// removeLeaf gives a leaf's weld its impulse and its moment, and returns the body at the other end.
func (js *Joints) removeLeaf(leaf int32) (next int32) {
	s := js.s
	data := &s.FrameData[leaf]
	j := &s.Joints[data.WeldXor]
	next, other, sign := j.A, j.SlotA, 1.0
	if next == leaf {
		next, other, sign = j.B, j.SlotB, -1
	}
	impulse, moment := js.lacked(leaf)
	axes, origin, b := s.AxesOf(leaf), s.Body(leaf).Pos, &s.Bodies[j.SlotB]
	about := func(point geom.Vec2) float64 { return moment - point.Cross(axes.Apply(impulse)) }
	anchor := b.Pos.Sub(origin).Add(s.Store.Rot(b).Apply(s.Bodies[j.Slot].Options().Joint.AnchorB))
	j.Impulse, j.Moment, data.WeldCount = axes.Apply(impulse).Scale(sign), float64(sign*about(anchor)), 0

	inner := &s.FrameData[next]
	inner.NetImpulse, inner.NetMoment = inner.NetImpulse.Sub(impulse), inner.NetMoment-about(s.Bodies[other].Pos.Sub(origin))
	inner.WeldCount, inner.WeldXor = inner.WeldCount-1, inner.WeldXor^data.WeldXor
	return next
}

// lacked returns the impulse J that a welded body needed besides those that it was given, in its root's axes,
// and the moment L about its origin. With v the velocity of its centre c, once that has turned with the group:
//
//	J = m·(v − v₀ − g·dt) − the game's impulse − that of contacts and other joints
//	L = I·(ω − ω₀) + c × (J + that of contacts and joints) − the game's moment − theirs
func (js *Joints) lacked(i int32) (impulse geom.Vec2, moment float64) {
	s, b, root := js.s, js.s.Body(i), js.s.SolverBodies[i].Root
	if s.SolverBodies[root].Flags&(step.Dynamic|step.Awake) == step.Dynamic {
		return impulse, 0
	}
	vel, center := s.Vel[root], s.Store.Center(b)
	if s.SolverBodies[i].Flags&step.Seated == 0 {
		vel = s.InWorld(s.Vel, i)
	}
	if s.SolverBodies[i].Flags&step.Grouped != 0 {
		a, pose := &s.Angular[root], &s.Store.Poses[b.Slot]
		vel = vel.Add(s.AxesOf(i).Unapply(center.Sub(s.WorldPivot(i))).Rotate(a.Delta).Perp().Scale(a.Spin))
		moment = float64(b.Compound.Inertia*(a.Spin-s.Placements[i].Spin)) - (pose.Moment - center.Cross(pose.Impulse))
	}
	if b.Has(body.HasSpin) {
		moment -= float64(b.Options().Torque * s.DT)
	}
	gained := vel.Sub(js.frames.MemberVel(i)).Sub(s.Gravity(i).Scale(s.DT))
	impulse = gained.Scale(s.LoadedMass(i)).Sub(s.AppliedImpulse(i))
	if s.SolverBodies[i].Flags&step.InField != 0 { // a fluid's torque is about the pivot
		fluid, arm := &s.Fields[i].Own, s.AxesOf(i).Unapply(center.Sub(s.WorldPivot(i)))
		impulse, moment = impulse.Sub(fluid.Force.Scale(s.DT)), moment-float64((fluid.Torque-arm.Cross(fluid.Force))*s.DT)
	}
	return impulse.Sub(s.FrameData[i].NetImpulse), moment + center.Cross(s.AxesOf(i).Apply(impulse)) - s.FrameData[i].NetMoment
}
