package step

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
)

// Angular is how a root turns on its parent, about its pivot. Any other solver body has only its own Reach and Thickness.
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
	ArmA, ArmB geom.Vec2 // from each body's pivot
	Separation float64   // as a Contact's
}

// Swing returns how far turning can take the surfaces of a pair from where their deltas alone would.
func (s *Kinematics) Swing(p *Pair) float64 {
	if p.Flags&Turning == 0 {
		return 0
	}
	turnA, turnB := s.Turns(&p.Relation)
	return s.Angular[p.A].swing(turnA) + s.Angular[p.B].swing(turnB)
}

// swing is the arc, or else the diameter.
func (a *Angular) swing(turn float64) float64 { return float64(min(math.Abs(turn), 2) * a.Reach) }

// Motion returns how a pair that has the flag Turning moves over the tick.
func (s *Kinematics) Motion(p *Pair) (m collide.Motion) {
	m.Move = s.Relative(s.Delta, &p.Relation)
	m.TurnA, m.TurnB = s.Turns(&p.Relation)
	m.CenterA, m.CenterB = s.Pivots(p)
	return m
}

// Opening returns how far a pair's point parts along a normal, to first order, given the pair's relative delta:
//
//	(d + θA × rA − θB × rB)·n
func (s *Kinematics) Opening(p *Pair, point *Point, normal, d geom.Vec2) float64 {
	if p.Flags&Turning == 0 {
		return d.Dot(normal)
	}
	turnA, turnB := s.Turns(&p.Relation)
	return d.Dot(normal) + (float64(turnA*point.ArmA.Cross(normal)) - float64(turnB*point.ArmB.Cross(normal)))
}

// Thickness returns half the least width of a solver body's thinnest shape.
func (s *Kinematics) Thickness(i int32) float64 {
	if s.SolverBodies[i].Flags&Turns != 0 {
		return s.Angular[i].Thickness
	}
	return s.Body(i).Thickness()
}
