package motion

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// ApplyTorques integrates the spin of each solver body that turns. A welded body does not.
//
//	ω = (ω + (τ·dt + L)/I) / (1 + c·dt)
//
// L is the moment of the pending impulses about the centre of mass, and c the angular drag.
func ApplyTorques(s *step.Step) {
	for i := int32(1); i < s.Count(); i++ {
		sb, a := &s.SolverBodies[i], &s.Angular[i]
		*a = step.Angular{}
		if sb.Flags&step.Turns == 0 {
			continue
		}
		b, pose := &s.Bodies[sb.Slot], &s.Store.Poses[sb.Slot]
		a.Reach, a.Thickness = b.Compound.Reach, b.Compound.Thickness
		switch {
		case b.Kind == body.Kinematic:
			a.Spin = pose.Spin
		case sb.Flags&step.Awake != 0 && sb.NextWelded == 0:
			o := b.Options()
			a.InvInertia = 1 / b.Compound.Inertia
			a.Gain = float64(float64(o.Torque*s.DT) * a.InvInertia)
			a.Spin = pose.Spin + a.Gain + float64((pose.Moment-pose.Center.Cross(pose.Impulse))*a.InvInertia)
			a.Spin /= 1 + float64(o.AngularDrag*s.DT)
		}
		// A spin beyond the range is reported at the end of the tick. Until then it must not overflow.
		a.Spin = min(max(a.Spin, -2*exact.MaxSpin), 2*exact.MaxSpin)
		a.Delta = float64(a.Spin * s.DT)
	}
}

// turn writes a body's spin and angle. It returns how far turning about the centre of mass moves
// the origin, which is c − R(θ)·c, and whether anything has changed.
func turn(s *step.Step, b *body.Body, i int32) (shift geom.Vec2, changed bool) {
	pose, a := &s.Store.Poses[b.Slot], &s.Angular[i]
	spin, center := a.Spin, pose.Center
	if s.SolverBodies[i].Flags&step.Pushed != 0 && b.Kind == body.Dynamic && float64(math.Abs(spin)*b.Compound.Radius) <= exact.Still {
		spin = 0
	}
	changed = spin != pose.Spin || a.Delta != pose.Delta || a.Delta != 0
	pose.Spin, pose.Delta = spin, a.Delta
	if a.Delta != 0 {
		s.Store.SetAngle(b, pose.Angle+a.Delta)
	}
	// Each centre is rounded, and not their difference, so that no error builds up over the ticks.
	return exact.RoundVec(center).Sub(exact.RoundVec(pose.Center)), changed
}
