package step

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
)

// Angular is how a solver body turns, about its centre of mass. Frames do not turn, so it is in the world.
type Angular struct {
	Spin, Delta      float64 // rad/s, and rad over the tick
	InvInertia       float64 // 0 unless it is a node that is free to turn
	Gain             float64 // what torque has added to Spin in this tick
	Reach, Thickness float64 // see body.Compound
}

// Manifold is the points of a contact whose pair has the flag Manifolds.
type Manifold struct {
	Points  [2]Point
	Rolling float64 // px: the rolling resistance times the radius
}

// Point is one point of a Manifold.
type Point struct {
	ArmA, ArmB geom.Vec2 // from each body's centre of mass
	Separation float64   // as a Contact's
}

// Swing returns how far turning can take the surfaces of a pair from where their deltas alone would.
func (s *Step) Swing(p *Pair) float64 {
	if p.Flags&Turning == 0 {
		return 0
	}
	return s.Angular[p.A].swing() + s.Angular[p.B].swing()
}

// swing is the arc, or else the diameter.
func (a *Angular) swing() float64 { return float64(min(math.Abs(a.Delta), 2) * a.Reach) }

// Motion returns how a pair that has the flag Turning moves over the tick.
func (s *Step) Motion(p *Pair) (m collide.Motion) {
	m.Move, m.TurnA, m.TurnB = s.Relative(s.Delta, &p.Relation), s.Angular[p.A].Delta, s.Angular[p.B].Delta
	if a := s.Body(p.A); a.Has(body.HasAngle) {
		m.CenterA = a.Compound.Center
	}
	if b := &s.Bodies[p.Other]; b.Has(body.HasAngle) {
		m.CenterB = b.Compound.Center
	}
	return m
}

// Opening returns how far a pair's point parts along a normal, to first order, given the pair's relative delta:
//
//	(d + θA × rA − θB × rB)·n
func (s *Step) Opening(p *Pair, point *Point, normal, d geom.Vec2) float64 {
	if p.Flags&Turning == 0 {
		return d.Dot(normal)
	}
	return d.Dot(normal) + (float64(s.Angular[p.A].Delta*point.ArmA.Cross(normal)) - float64(s.Angular[p.B].Delta*point.ArmB.Cross(normal)))
}

// TurnedThrough returns bounds that hold a solver body all through its turn, if its centre of mass stayed where it is.
func (s *Step) TurnedThrough(i int32, bounds geom.Rect) geom.Rect {
	if s.SolverBodies[i].Flags&Turns == 0 || s.Angular[i].Delta == 0 {
		return bounds
	}
	b := s.Body(i)
	center := b.Pos.Add(s.Store.Center(b))
	circle, swung := geom.Rect{Min: center, Max: center}.Grow(b.Compound.Radius), bounds.Grow(s.Angular[i].swing())
	return geom.Rect{Min: circle.Clamp(swung.Min), Max: circle.Clamp(swung.Max)}
}

// Thickness returns half the least width of a solver body's thinnest shape.
func (s *Step) Thickness(i int32) float64 {
	if s.SolverBodies[i].Flags&Turns != 0 {
		return s.Angular[i].Thickness
	}
	return s.Body(i).Thickness()
}
