package plugin

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
)

const (
	dialRadius = 4 * markSize // px: of a hinge's limits
	dialStep   = math.Pi / 12 // the most that one line of an arc turns
)

func (s *sketch) joints(w *body.Store) {
	for _, slot := range w.Joints {
		o := w.Bodies[slot].Options()
		if a, b, holds := w.JointEnds(&o.Joint); holds {
			s.joint(w, o, a, b)
		}
	}
}

func (s *sketch) joint(w *body.Store, o *body.Options, a, b *body.Body) {
	pose, limit := w.JointPose(o, a, b), o.JointSettings.Limit
	from, to := a.Pos.Add(pose.AnchorA), b.Pos.Add(pose.AnchorB)
	switch o.Joint.Kind {
	case body.FixedJoint:
		s.line(a.Pos, from, jointInk)
		s.line(from, to, jointInk)
		s.line(to, b.Pos, jointInk)
		s.rect(geom.Rect{Min: to, Max: to}.Grow(markSize/2.0), jointInk)
	case body.DistanceJoint, body.RopeJoint:
		s.line(from, to, jointInk)
		s.cross(from, markSize/2.0, jointInk)
		s.cross(to, markSize/2.0, jointInk)
	case body.SpringJoint:
		s.coil(from, to)
		s.stops(from, pose.Offset.Unit(), limit)
	case body.HingeJoint:
		s.line(from, to, jointInk)
		s.jointArc(to, markSize, 0, 2*math.Pi, jointInk)
		s.dial(to, w.Rotation(a).Angle, pose.Angle, limit)
	case body.SliderJoint:
		s.rail(from, to, pose.Axis, limit)
		s.cross(to, markSize/2.0, jointInk)
	case body.WheelJoint:
		s.rail(from, to, pose.Axis, limit)
		s.jointArc(to, markSize, 0, 2*math.Pi, jointInk)
	case body.PullJoint:
		s.arrow(to, from.Sub(to), jointInk)
		s.cross(from, markSize/2.0, jointInk)
	}
}

func (s *sketch) coil(from, to geom.Vec2) {
	const bends = 8
	last, side := from, to.Sub(from).Unit().Perp().Scale(markSize)
	for i := range bends {
		next := from.Lerp(to, (float64(i)+0.5)/bends).Add(side)
		s.line(last, next, jointInk)
		last, side = next, side.Neg()
	}
	s.line(last, to, jointInk)
}

// rail draws an axis from one limit to the other. Where there is none, it ends a little beyond the anchors.
func (s *sketch) rail(from, to, axis geom.Vec2, limit body.Limit) {
	travel := to.Sub(from).Dot(axis)
	low, high := min(travel, 0)-dialRadius, max(travel, 0)+dialRadius
	if isNear(limit.Min) {
		low = limit.Min
	}
	if isNear(limit.Max) {
		high = limit.Max
	}
	s.line(from.Add(axis.Scale(low)), from.Add(axis.Scale(high)), jointInk)
	s.stops(from, axis, limit)
}

// stops draws a bar across an axis at each end of a range of travel.
func (s *sketch) stops(from, axis geom.Vec2, limit body.Limit) {
	for _, end := range [...]float64{limit.Min, limit.Max} {
		if isNear(end) {
			at, across := from.Add(axis.Scale(end)), axis.Perp().Scale(markSize)
			s.line(at.Sub(across), at.Add(across), limitInk)
		}
	}
}

// dial draws a range of angles from A's own, as far as half a turn to either side of the needle that shows where the hinge stands.
func (s *sketch) dial(center geom.Vec2, base, angle float64, limit body.Limit) {
	if !limit.IsSet() {
		return
	}
	spoke := func(angle float64, ink uint32) {
		s.line(center, center.Add(geom.V(dialRadius, 0).Rotate(base+angle)), ink)
	}
	spoke(angle, jointInk)
	nearest := min(max(angle, limit.Min), limit.Max)
	low, high := limit.Min, limit.Max
	if high-low > 2*math.Pi {
		low, high = max(low, nearest-math.Pi), min(high, nearest+math.Pi)
	}
	s.jointArc(center, dialRadius, base+low, base+high, limitInk)
	if low == limit.Min {
		spoke(low, limitInk)
	}
	if high == limit.Max {
		spoke(high, limitInk)
	}
}

func (s *sketch) jointArc(center geom.Vec2, radius, from, to float64, ink uint32) {
	if !s.view.Grow(radius).Contains(center) {
		return
	}
	lines, arm := math.Ceil((to-from)/dialStep), geom.V(radius, 0).Rotate(from)
	for range int(lines) {
		next := arm.Rotate((to - from) / lines)
		s.line(center.Add(arm), center.Add(next), ink)
		arm = next
	}
}

// isNear reports whether an end of a range of travel is one that a body could reach.
func isNear(end float64) bool { return math.Abs(end) <= 2*exact.MaxPos }
