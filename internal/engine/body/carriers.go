package body

import "github.com/ballast/ballast/geom"

// MountOf returns the body that b is mounted on, or nil if that is gone or the mounts form a circle.
func (s *Table) MountOf(b *Body) *Body {
	if b.options.Mount == 0 {
		return nil
	}
	parent := s.Find(b.options.Mount)
	at := parent
	for links := 0; at.options.Mount != 0 && at.Present(); links++ {
		if links > len(s.Mounts) {
			return nil
		}
		at = s.Find(at.options.Mount)
	}
	if !parent.Present() {
		return nil
	}
	return parent
}

// Base returns the end of a body's chain of mounts, which is the body itself if it is not mounted.
func (s *Table) Base(b *Body) *Body {
	for parent := s.MountOf(b); parent != nil; parent = s.MountOf(b) {
		b = parent
	}
	return b
}

// FrameOf returns the body whose frame b was in on the last tick, or nil.
func (s *Table) FrameOf(b *Body) *Body {
	if frame := s.Find(s.Cold[b.Slot].Frame); frame.Present() && frame.HasFrameArea() {
		return frame
	}
	return nil
}

// WorldVel returns the velocity of a present body's centre of mass in the world. A mount's Vel is relative to its carrier.
func (s *Table) WorldVel(b *Body) geom.Vec2 {
	parent := s.MountOf(b)
	if parent == nil {
		return b.Vel
	}
	return s.Rot(parent).Apply(b.Vel).Add(s.velocityAt(parent, b.Pos.Sub(parent.Pos).Add(s.Center(b))))
}

// WorldSpin returns a present body's spin in the world. A mount's Spin is relative too.
func (s *Table) WorldSpin(b *Body) (spin float64) {
	for ; b != nil && s.Poses != nil; b = s.MountOf(b) {
		spin += s.Poses[b.Slot].Spin
	}
	return spin
}

// PointVel returns the world velocity of the point of a present body that is now at a place: v + ω × r.
func (s *Table) PointVel(b *Body, point geom.Vec2) geom.Vec2 {
	return s.velocityAt(b, point.Sub(b.Pos))
}

// velocityAt is PointVel for a point that is measured from the body's origin, in the world's axes.
func (s *Table) velocityAt(b *Body, point geom.Vec2) geom.Vec2 {
	if !b.Has(HasAngle) {
		return s.WorldVel(b)
	}
	return s.WorldVel(b).Add(point.Sub(s.Poses[b.Slot].Center).Perp().Scale(s.WorldSpin(b)))
}
