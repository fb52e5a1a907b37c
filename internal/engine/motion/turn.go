package motion

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// ApplyTorques integrates the spin of each root that turns.
func ApplyTorques(s *step.Step) {
	s.Angular[0] = step.Angular{}
	for i := int32(1); i < s.Count(); i++ {
		sb, a := &s.SolverBodies[i], &s.Angular[i]
		*a = step.Angular{}
		if sb.Flags&(step.Turns|step.Seated) == 0 {
			continue
		}
		b := &s.Bodies[sb.Slot]
		a.Reach, a.Thickness = b.Compound.Reach, b.Compound.Thickness
		if sb.Flags&step.Grouped != 0 {
			a.Reach += s.Pivot(i).Sub(b.Compound.Center).Len()
		}
		switch {
		case sb.Flags&step.Turns == 0 || sb.Root != i:
		case b.Kind == body.Kinematic:
			a.Spin = s.Store.Poses[sb.Slot].Spin
		case isFrozen(s, i):
			if s.Turned {
				s.Placements[i].Inertia = 0
			}
		case sb.Flags&step.Awake != 0:
			spinUp(s, i)
		}
		// A spin beyond the range is reported at the end of the tick. Until then it must not overflow.
		a.Spin = min(max(a.Spin, -2*exact.MaxSpin), 2*exact.MaxSpin)
		a.Delta = float64(a.Spin * s.DT)
	}
}

// spinUp integrates a welded group's spin, with its angular drag c averaged by mass:
//
//	ω = (ω + (τ·dt + L)/I) / (1 + c·dt)
//
// L is the moment about the pivot of the pending impulses, and of the forces on bodies whose own centres are elsewhere.
func spinUp(s *step.Step, root int32) {
	a, b := &s.Angular[root], s.Body(root)
	spin, inertia := s.Store.Poses[b.Slot].Spin, b.Compound.Inertia
	if s.Turned {
		at := &s.Placements[root]
		spin, inertia = at.FreeSpin, at.Inertia+at.PassengerInertia
	}
	var torque, moment, drag float64
	mass, _ := s.GroupMass(root, true)
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		o, pose := s.Body(i).Options(), &s.Store.Poses[s.SolverBodies[i].Slot]
		torque, moment, drag = torque+o.Torque, moment+(pose.Moment-pose.Center.Cross(pose.Impulse)), drag+float64(o.AngularDrag*(s.LoadedMass(i)/mass))
		if s.SolverBodies[i].Flags&step.Grouped != 0 {
			arm := s.AxesOf(i).Unapply(pose.Center.Sub(s.WorldPivot(i)))
			moment += arm.Cross(s.AppliedImpulse(i).Add(s.Gravity(i).Sub(s.Gravity(root)).Scale(float64(s.LoadedMass(i) * s.DT))))
		}
	}
	a.InvInertia = 1 / inertia
	a.Gain = float64(float64(torque*s.DT) * a.InvInertia)
	a.Spin = spin + a.Gain + float64(moment*a.InvInertia)
	if s.Turned {
		s.Placements[root].FreeSpin = a.Spin
	}
	if s.SolverBodies[root].Flags&step.InField != 0 { // see step.Immersion
		fluid := &s.Fields[root].Group
		a.InvInertia = 1 / (inertia + fluid.AddedInertia)
		a.Gain = float64(float64((torque+fluid.Torque)*s.DT) * a.InvInertia)
		a.Spin = spin + a.Gain + float64(moment*a.InvInertia)
	}
	a.Spin /= 1 + float64(drag*s.DT)
}

// settledSpin returns a root's spin without what only rounding has left in it.
func settledSpin(s *step.Step, root int32) float64 {
	spin := s.Angular[root].Spin
	if spin != 0 && s.SolverBodies[root].Flags&(step.Pushed|step.Dynamic) == step.Pushed|step.Dynamic &&
		float64(math.Abs(spin)*s.Body(root).Compound.Radius) <= exact.Still {
		return 0
	}
	return spin
}

// turn writes the spin and the angle of a body with no seat. It returns how far turning about
// its pivot c moves the origin, which is c − R(θ)·c, and whether anything has changed.
func turn(s *step.Step, b *body.Body, i int32) (shift geom.Vec2, changed bool) {
	root := s.SolverBodies[i].Root
	pose, delta := &s.Store.Poses[b.Slot], s.Angular[root].Delta
	spin, pivot := settledSpin(s, root), s.WorldPivot(i)
	changed = spin != pose.Spin || delta != pose.Delta || delta != 0
	pose.Spin, pose.Delta = spin, delta
	if delta != 0 {
		s.Store.SetAngle(b, pose.Angle+delta)
	}
	// Each pivot is rounded, and not their difference, so that no error builds up over the ticks.
	return exact.RoundVec(pivot).Sub(exact.RoundVec(s.WorldPivot(i))), changed
}
