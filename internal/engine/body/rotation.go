package body

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Rotation is what is saved of a body's turning. It is zero for one that has no Angle and no Spin.
type Rotation struct {
	Angle, Spin float64
	Delta       float64 // how far the last tick turned it

	// The impulses that wait for the next tick and act at a point: their sum, and their moment about the origin.
	Impulse geom.Vec2
	Moment  float64

	Seat Seat
}

// Pose is a body's Rotation and what follows from it. Most worlds have none, so a Body has no room for it.
type Pose struct {
	// Rebuilt. They come first, to be beside the part of the Rotation that every tick reads.
	bounds geom.Rect // from the origin
	Center geom.Vec2 // of mass, from the origin, in the world's axes
	Rot    shape.Rot

	Rotation // saved
}

// Rotation returns a body's.
func (s *Table) Rotation(b *Body) Rotation {
	if s.Poses == nil {
		return Rotation{}
	}
	return s.Poses[b.Slot].Rotation
}

// setRotation makes the poses, on their first use. The caller then reclassifies the body.
func (s *Store) setRotation(b *Body, r Rotation) {
	if s.Poses == nil && (b.Has(HasAngle|HasSpin) || r != Rotation{}) {
		s.Poses = make([]Pose, len(s.Bodies))
	}
	if s.Poses != nil {
		s.Poses[b.Slot] = Pose{Rotation: r}
	}
}

// SetAngle turns a body that has an Angle and a Compound about its origin.
func (s *Store) SetAngle(b *Body, angle float64) {
	p := &s.Poses[b.Slot]
	p.Angle, p.Rot = angle, shape.RotOf(angle)
	p.Center, p.bounds = p.Rot.Apply(b.Compound.Center), b.Compound.BoundsAt(p.Rot)
}

// Rot returns a present body's rotation, which is the zero Rot if it has no Angle.
func (s *Table) Rot(b *Body) shape.Rot {
	if !b.Has(HasAngle) {
		return shape.Rot{}
	}
	return s.Poses[b.Slot].Rot
}

// Center returns a present body's centre of mass, from its origin and in the world's axes. It is zero if the body has no Angle.
func (s *Table) Center(b *Body) geom.Vec2 {
	if !b.Has(HasAngle) {
		return geom.Vec2{}
	}
	return s.Poses[b.Slot].Center
}

// Bounds returns a body's bounds in the world.
func (s *Table) Bounds(b *Body) geom.Rect {
	switch {
	case b.Compound == nil:
		half, _ := b.Collider.PrimitiveSize()
		return geom.Rect{Min: b.Pos.Sub(half), Max: b.Pos.Add(half)}
	case b.Has(HasAngle):
		return s.Poses[b.Slot].bounds.Add(b.Pos)
	}
	return b.Compound.Bounds.Add(b.Pos)
}

// Turns reports whether a present body may turn in a tick: it is free to, or is being turned.
func (s *Table) Turns(b *Body) bool {
	return b.Has(HasSpin) && (b.Kind == Dynamic || s.Poses[b.Slot].Spin != 0)
}

// PushAt adds an impulse for the next tick, at a point that is measured from the body's origin, in the world's axes.
func (s *Store) PushAt(slot Slot, impulse, point geom.Vec2) {
	if impulse.IsZero() {
		return
	}
	if s.Poses == nil {
		s.Poses = make([]Pose, len(s.Bodies))
	}
	p := &s.Poses[slot]
	p.Impulse, p.Moment = p.Impulse.Add(impulse), p.Moment+point.Cross(impulse)
	s.Push(slot, impulse, geom.Vec2{})
}

// PosBefore returns where a present body's origin was, a fraction of the last tick ago. Its centre of mass went straight.
func (s *Table) PosBefore(b *Body, fraction float64) geom.Vec2 {
	pos := b.Pos.Sub(s.Last[b.Slot].Delta.Scale(fraction))
	if !b.Has(HasAngle) || s.Poses[b.Slot].Center.IsZero() {
		return pos
	}
	p := &s.Poses[b.Slot]
	centerAt := func(fraction float64) geom.Vec2 { return shape.RotOf(float64(-p.Delta * fraction)).Apply(p.Center) }
	return pos.Add(p.Center.Lerp(centerAt(1), fraction).Sub(centerAt(fraction)))
}
