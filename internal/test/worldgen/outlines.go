package worldgen

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Angle returns any angle. Some are whole eighths of a turn, and some are all but upright.
func (r *Rand) Angle() float64 {
	return Pick(r, r.Float(-7, 7), r.Float(-7, 7), r.Float(-7, 7), float64(r.Whole(-8, 8)*math.Pi/4), r.Float(-1e-4, 1e-4))
}

// Star returns an outline that never crosses itself, with its corners from least to most px from the origin.
func (r *Rand) Star(corners, least, most int) []geom.Vec2 {
	points, start := make([]geom.Vec2, corners), r.Angle()
	for i := range points {
		points[i] = geom.V(r.Pixels(least, most), 0).Rotate(start + 2*math.Pi*(float64(i)+r.Float(0, 0.4))/float64(corners))
	}
	return points
}

// Hills returns terrain that runs rightwards from the origin, and rises or falls by up to a share of its run.
func (r *Rand) Hills(points int, steepest float64) []geom.Vec2 {
	hills := make([]geom.Vec2, points)
	for i := 1; i < points; i++ {
		hills[i] = hills[i-1].Add(geom.V(1, Pick(r, 0, r.Float(-steepest, steepest), r.Float(-steepest, steepest))).Scale(r.Pixels(4, 40)))
	}
	return hills
}

// General returns any collider of [Rand.Collider], or a polygon; turned or not.
func (r *Rand) General(least, most int) components.ColliderData {
	collider := Pick(r, r.Collider(least, most), components.Polygon(r.Star(r.Int(3, 9), max(least/2, 1), most/2)...))
	return Pick(r, collider, collider.Turned(r.Angle()))
}
