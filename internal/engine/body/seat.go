package body

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Seat is a body's place and motion in the axes of a turned carrier: its frame, or what it is mounted on.
//
// The seat is the truth, and the body's Pos, Vel, Angle and Spin follow from it. The other way round, rounding would
// take a passenger off its floor on every tick. A game may still write those: where they no longer agree, they count.
type Seat struct {
	On          ID        // the carrier; 0 for a body that has no seat
	Pos         geom.Vec2 // of its origin from the carrier's, on the number grid
	Vel         geom.Vec2 // of a passenger
	Angle, Spin float64
	CarrierSpin float64   // as it was when the body's Spin last followed
	Effort      geom.Vec2 // the part of its pending impulse with which a passenger pushes off its ship, in the world's axes
}

// Stance is where a carrier stands in the world.
type Stance struct {
	Pos   geom.Vec2
	Angle float64
	Rot   shape.Rot
}

// Stance returns a present body's.
func (s *Table) Stance(b *Body) Stance {
	if !b.Has(HasAngle) {
		return Stance{Pos: b.Pos}
	}
	return Stance{b.Pos, s.Poses[b.Slot].Angle, s.Poses[b.Slot].Rot}
}

// ToWorld returns where a point in the carrier's axes is, on the number grid.
func (c *Stance) ToWorld(local geom.Vec2) geom.Vec2 {
	return c.Pos.Add(exact.RoundVec(c.Rot.Apply(local)))
}

// ToLocal is the reverse.
func (c *Stance) ToLocal(pos geom.Vec2) geom.Vec2 {
	return exact.RoundVec(c.Rot.Unapply(pos.Sub(c.Pos)))
}

// IsTurned reports whether what a present body carries needs a seat.
func (s *Table) IsTurned(b *Body) bool {
	return b.Has(HasAngle) && (b.Has(HasSpin) || b.options.Posed || s.Poses[b.Slot].Angle != 0 || s.Poses[b.Slot].Seat.On != 0)
}

// Seat returns a body's.
func (s *Table) Seat(b *Body) Seat {
	if s.Poses == nil {
		return Seat{}
	}
	return s.Poses[b.Slot].Seat
}

// PlaceOn returns a body's place and angle on a carrier that has an id and a stance.
func (s *Table) PlaceOn(b *Body, carrier ID, stance *Stance) (pos geom.Vec2, angle float64) {
	seat, own := s.Seat(b), s.Stance(b).Angle
	pos, angle = seat.Pos, seat.Angle
	if seat.On != carrier || stance.ToWorld(pos) != b.Pos {
		pos = stance.ToLocal(b.Pos)
		// A game that changes one coordinate must go by way of the world, whose rounding is no change to the other.
		if seat.On == carrier && math.Abs(pos.X-seat.Pos.X) <= exact.Quantum && math.Abs(pos.Y-seat.Pos.Y) > exact.Quantum {
			pos.X = seat.Pos.X
		} else if seat.On == carrier && math.Abs(pos.Y-seat.Pos.Y) <= exact.Quantum && math.Abs(pos.X-seat.Pos.X) > exact.Quantum {
			pos.Y = seat.Pos.Y
		}
	}
	if seat.On != carrier || stance.Angle+angle != own {
		angle = own - stance.Angle
	}
	return pos, angle
}

// Axes returns those in which a body's cached contacts are kept: its carrier's, if it has a seat.
func (s *Table) Axes(b *Body) shape.Rot {
	if on := s.Seat(b).On; on != 0 {
		return s.Rot(s.Find(on))
	}
	return shape.Rot{}
}

// SetPosed gives an angle to a present body that has no Angle component, or takes it away. See Options.Posed.
func (s *Store) SetPosed(b *Body, posed bool) {
	if b.options.Posed == posed || b.options.Components&HasAngle != 0 {
		return
	}
	options := b.options.Options
	options.Posed = posed
	s.Definitions.Assign(b, s.Definitions.Acquire(&b.Collider, &options))
	r := s.Rotation(b)
	s.setRotation(b, Rotation{Impulse: r.Impulse, Moment: r.Moment})
	s.Reclassify(b.Slot)
}

// Sit gives a body a seat, or the zero Seat. If its axes change, its cached contacts turn with them.
func (s *Store) Sit(b *Body, seat *Seat) {
	pose := &s.Poses[b.Slot]
	if pose.Seat == *seat {
		return
	}
	if pose.Seat.On == seat.On {
		pose.Seat = *seat
	} else {
		before := s.Axes(b)
		pose.Seat = *seat
		contacts, after := s.Contacts(b), s.Axes(b)
		for i := range contacts {
			contacts[i].Normal = after.Unapply(before.Apply(contacts[i].Normal))
		}
	}
	s.Dirty.Mark(b)
}

// FollowSeat gives a seated body the place and the angle, and a passenger the motion, that follow from its seat.
func (s *Store) FollowSeat(b, carrier *Body) {
	pose, stance := &s.Poses[b.Slot], s.Stance(carrier)
	seat := &pose.Seat
	b.Pos = stance.ToWorld(seat.Pos)
	if angle := stance.Angle + seat.Angle; angle != pose.Angle {
		s.SetAngle(b, angle)
	}
	if b.Kind == Dynamic {
		seat.CarrierSpin = s.WorldSpin(carrier)
		b.Vel, pose.Spin = s.velocityAt(carrier, b.Pos.Sub(carrier.Pos).Add(pose.Center)).Add(stance.Rot.Apply(seat.Vel)), seat.CarrierSpin+seat.Spin
	}
}

// RelativeVel returns the velocity of a body's centre of mass relative to a carrier, in that one's axes.
func (s *Table) RelativeVel(b, carrier *Body) geom.Vec2 {
	return s.Rot(carrier).Unapply(b.Vel.Sub(s.velocityAt(carrier, b.Pos.Sub(carrier.Pos).Add(s.Center(b)))))
}

// FrameArea returns the bounds of a present body's frame, in the world.
func (s *Table) FrameArea(b *Body) geom.Rect { return s.Rot(b).Bounds(b.FrameBounds()).Add(b.Pos) }

func (seat *Seat) possible(o *Options) bool {
	if seat.On == 0 {
		return *seat == Seat{}
	}
	inRange := exact.Within(seat.Pos, 4*exact.MaxPos) && exact.Within(seat.Vel, maxHiddenLength) && exact.Within(seat.Effort, maxHiddenImpulse)
	for _, x := range [...]float64{seat.Angle, seat.Spin, seat.CarrierSpin} {
		inRange = inRange && math.Abs(x) <= 4*shape.MaxAngle
	}
	return inRange && (o.Posed || o.Components&HasAngle != 0)
}
