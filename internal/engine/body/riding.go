package body

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Riding is how a passenger or a mount stands and moves on its parent, in that one's axes, whether or not it has a Seat.
// It is for handing the body over to another parent between two ticks.
type Riding struct {
	Pos, Vel    geom.Vec2
	Angle, Spin float64
	Written     geom.Vec2 // the part of Vel that the game has just added, for which the ship has yet to recoil
}

// Parent returns what a present body is mounted on, or else the frame that it was in, or nil.
func (s *Table) Parent(b *Body) *Body {
	if b.Kind == Dynamic {
		return s.FrameOf(b)
	}
	return s.MountOf(b)
}

// Riding returns how the next tick would find a body on its parent.
func (s *Table) Riding(b, parent *Body) (r Riding) {
	stance, seat := s.Stance(parent), s.Seat(b)
	r.Pos, r.Angle = s.PlaceOn(b, parent.ID, &stance)
	r.Vel, r.Spin = b.Vel, s.Rotation(b).Spin
	if b.Kind != Dynamic { // a mount's are relative already
		return r
	}
	if seat.On == parent.ID {
		r.Vel = seat.Vel
		if b.WrittenAxes() != 0 {
			r.Vel = s.RelativeVel(b, parent)
		}
		r.Written = r.Vel.Sub(seat.Vel)
	} else {
		var thrust geom.Vec2
		for at := parent; at != nil; at = s.MountOf(at) {
			thrust = thrust.Add(s.Cold[at.Slot].VelChange)
		}
		r.Vel = s.RelativeVel(b, parent).Add(stance.Rot.Unapply(b.WrittenAxes().Zero(thrust)))
		r.Written = stance.Rot.Unapply((^b.WrittenAxes()).Zero(s.Cold[b.Slot].VelChange.Sub(thrust)))
	}
	switch {
	case !b.Has(HasSpin):
		r.Spin = 0
	case seat.On == parent.ID && r.Spin == seat.CarrierSpin+seat.Spin:
		r.Spin = seat.Spin
	default:
		r.Spin -= s.WorldSpin(parent)
	}
	return r
}

// Ride puts a present body on a parent, and wakes it. A mount must name that parent already.
func (e *Editor) Ride(b, parent *Body, r *Riding) {
	s := e.Store
	stance, cold := s.Stance(parent), &s.Cold[b.Slot]
	seat := Seat{On: parent.ID, Pos: exact.RoundVec(r.Pos), Angle: r.Angle, Effort: s.Seat(b).Effort}
	if b.Kind == Dynamic {
		seat.Vel, seat.Spin, cold.Frame, b.Marks = r.Vel.Sub(r.Written), r.Spin, parent.ID, b.Marks|UsedColdState
	}
	switch {
	case s.IsTurned(parent):
		s.SetPosed(b, true)
		s.Sit(b, &seat)
		s.FollowSeat(b, parent)
	case b.Has(HasAngle):
		s.Sit(b, &Seat{})
		s.SetAngle(b, r.Angle)
		b.Pos, b.Vel, s.Poses[b.Slot].Spin = stance.ToWorld(seat.Pos), s.WorldVel(parent).Add(seat.Vel), r.Spin
	default:
		b.Pos, b.Vel = stance.ToWorld(seat.Pos), s.WorldVel(parent).Add(seat.Vel)
	}
	cold.VelChange = stance.Rot.Apply(r.Written)
	if b.Kind != Dynamic {
		b.Vel = r.Vel
	} else if !r.Written.IsZero() {
		b.Vel, b.Flags = b.Vel.Add(cold.VelChange), b.Flags|WroteVelX|WroteVelY|HasPending
	}
	s.Wake(b.Slot)
	s.UpdateProxy(b)
}

// SetMotion gives a present body a velocity and a spin, as a tick would: it is no thrust. The caller sees to its riders.
func (e *Editor) SetMotion(b *Body, vel geom.Vec2, spin float64) {
	s := e.Store
	if b.Has(HasVel) {
		b.Vel, s.Cold[b.Slot].VelChange = vel, geom.Vec2{}
	}
	if b.Has(HasSpin) {
		s.Poses[b.Slot].Spin = spin
	}
	if b.Kind == Dynamic && s.Seat(b).On != 0 {
		s.Sit(b, &Seat{}) // the next tick works it out again
	}
	s.Wake(b.Slot)
}
