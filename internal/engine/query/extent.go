package query

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// extent keeps the outermost two of a contact's points, across its normal.
type extent struct {
	normal    geom.Vec2
	low, high geom.Vec2
	found     bool
}

func (e *extent) add(point geom.Vec2) {
	switch tangent := e.normal.Perp(); {
	case !e.found:
		e.low, e.high, e.found = point, point, true
	case point.Sub(e.low).Dot(tangent) < 0:
		e.low = point
	case point.Sub(e.high).Dot(tangent) > 0:
		e.high = point
	}
}

// setAround sets the ends for two boxes, given the middle and the size of what they share.
func (e *extent) setAround(middle, size geom.Vec2) {
	tangent := e.normal.Perp()
	half := tangent.Scale(float64(max(size.Dot(tangent.Mul(tangent)), 0) / 2))
	e.low, e.high, e.found = middle.Sub(half), middle.Add(half), true
}

// isWide reports whether the two ends differ.
func (e *extent) isWide() bool { return e.high.Sub(e.low).Dot(e.normal.Perp()) > exact.Touch }

// addNearest adds the points at which two shapes are nearest, however far apart and whichever way they now face.
func (e *extent) addNearest(a, b *placed) {
	var m collide.Manifold
	if e.manifold(&m, a, b, exact.MaxSize) {
		e.addWithin(&m, b.center, max(m.Separation, 0)+exact.ManifoldMargin)
	}
}

// addTouching adds the points at which two shapes touch along the normal, if they do.
func (e *extent) addTouching(a, b *placed) {
	var m collide.Manifold
	if e.manifold(&m, a, b, exact.ManifoldMargin) && m.Normal.Dot(e.normal) > exact.SameNormal {
		e.addWithin(&m, b.center, exact.ManifoldMargin)
	}
}

func (e *extent) addWithin(m *collide.Manifold, origin geom.Vec2, margin float64) {
	for _, point := range m.Points[:m.Count] {
		if point.Separation <= margin {
			e.add(origin.Add(point.At))
		}
	}
}

// manifold finds the points of two shapes, from b's centre. Two upright boxes keep to the contact's normal.
func (e *extent) manifold(m *collide.Manifold, a, b *placed, margin float64) bool {
	offset := a.center.Sub(b.center)
	if !a.IsBox() || !b.IsBox() || !shape.IsAxis(e.normal) {
		var convexA, convexB shape.Convex
		convexA.Set(&a.Shape)
		convexB.Set(&b.Shape)
		return collide.ConvexManifold(m, &convexA, &convexB, offset, margin)
	}
	low, high := commonPart(a.Half, b.Half, offset)
	face := extent{normal: e.normal}
	face.setAround(low.Add(high).Scale(0.5), high.Sub(low))
	gap := offset.Dot(e.normal) - math.Abs(a.Half.Add(b.Half).Dot(e.normal))
	m.Normal, m.Separation, m.Count = e.normal, gap, 2
	m.Points = [2]collide.Point{{At: face.low, Separation: gap}, {At: face.high, Separation: gap}}
	return face.isWide() && gap <= margin
}
