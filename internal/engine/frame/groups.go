package frame

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/step"
)

// measureGroup gives a root that turns its group's pivot and inertia, and the spin that keeps the group's angular momentum.
// With r from the pivot to each body's own centre of mass:
//
//	I = Σ(Iᵢ + mᵢ·r²),   I·ω = Σ(Iᵢ·ωᵢ + mᵢ·r × (vᵢ − v))
//
// A group that is driven turns about its root's centre.
func (f *Frames) measureGroup(root int32) {
	s, own := f.s, &f.s.Placements[root]
	dynamic := s.SolverBodies[root].Flags&step.Dynamic != 0
	own.FreeSpin = own.Spin
	if dynamic {
		own.Inertia = s.Body(root).Compound.Inertia
	}
	if s.SolverBodies[root].NextWelded == 0 {
		return
	}
	center := func(i int32) geom.Vec2 { // from the root's origin
		return s.Placements[i].Pos.Sub(own.Pos).Add(s.Placements[i].Rot.Apply(s.Body(i).Compound.Center))
	}
	pivot := center(root)
	if dynamic {
		var mass, momentum, passengers float64
		var moment geom.Vec2
		for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
			mass, moment = mass+s.LoadedMass(i), moment.Add(center(i).Scale(s.LoadedMass(i)))
		}
		pivot, own.Inertia = moment.Scale(1/mass), 0
		for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
			b, at, r := s.Body(i), &s.Placements[i], center(i).Sub(pivot)
			own.Inertia += b.Compound.Inertia + float64(b.Mass*r.Dot(r))
			passengers += at.PassengerInertia + float64(s.FrameData[i].PassengerMass*r.Dot(r))
			momentum += float64((b.Compound.Inertia+at.PassengerInertia)*at.Spin) + float64(s.LoadedMass(i)*r.Cross(f.MemberVel(i).Sub(f.MemberVel(root))))
		}
		own.PassengerInertia = passengers
		own.FreeSpin = momentum / (own.Inertia + passengers)
	}
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		at := &s.Placements[i]
		at.Pivot = at.Rot.Unapply(pivot.Sub(at.Pos.Sub(own.Pos)))
		s.SolverBodies[i].Flags |= step.Grouped
	}
}

// MemberVel returns a dynamic solver body's velocity at the start of the tick: in its carrier if it has a seat, and else in the world.
func (f *Frames) MemberVel(i int32) geom.Vec2 {
	if f.s.SolverBodies[i].Flags&step.Seated != 0 {
		return f.s.Placements[i].Vel
	}
	return f.startVel(i)
}

// VelInCarrier is MemberVel relative to what carries the body's welded group, whether or not it has a seat.
func (f *Frames) VelInCarrier(i int32) geom.Vec2 {
	if f.s.SolverBodies[i].Flags&step.Seated != 0 {
		return f.MemberVel(i)
	}
	carried, _ := f.carrierVel(f.s.SolverBodies[i].Root)
	return f.MemberVel(i).Sub(carried)
}
