package contact

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/step"
)

// recordMoment notes where a contact's impulse acted, which only the torque through a weld depends on. That is between its
// points as their loads say. A contact of upright bodies has no points, and acts in the middle of what their bounds share.
func (rs *Rows) recordMoment(c *step.Contact, impulse geom.Vec2) {
	s, p := rs.s, &rs.s.Pairs[c.Pair]
	a, b, axes := s.Body(p.A), &s.Bodies[p.Other], s.Axes(&p.Relation)
	own, other := s.Store.Bounds(a), s.Store.Bounds(b)
	point := geom.Rect{Min: own.Clamp(other.Min), Max: own.Clamp(other.Max)}.Add(a.Pos.Neg()).Center()
	if c.Manifold != 0 {
		points, second := &s.Manifolds[c.Manifold-1].Points, 0.0
		if c.Points == 2 && c.NormalImpulse > 0 {
			second = float64(c.SecondImpulse) / c.NormalImpulse
		}
		point = s.WorldPivot(p.A).Add(axes.Apply(points[0].ArmA.Lerp(points[1].ArmA, second)))
	}
	rs.recoil.RecordMoment(&p.Relation, axes.Apply(impulse), 0, point, b.Pos.Sub(a.Pos))
}
