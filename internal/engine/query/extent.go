package query

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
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

func (e *extent) addWithin(m *manifold.Manifold, origin geom.Vec2, margin float64) {
	for _, point := range m.Points[:m.Count] {
		if point.Separation <= margin {
			e.add(origin.Add(point.Position))
		}
	}
}

// collide finds the points of two shapes, from b's centre. Two upright boxes keep to the contact's normal.
func (e *extent) collide(m *manifold.Manifold, a, b *placed, margin float64) bool {
	offset := a.center.Sub(b.center)
	if !a.IsBox() || !b.IsBox() || !shape.IsAxis(e.normal) {
		var convexA, convexB shape.Convex
		convexA.Set(&a.Shape)
		convexB.Set(&b.Shape)
		coreA := manifold.Convex{Vertices: convexA.Core(), Normals: convexA.Faces(), Radius: a.Radius}
		coreB := manifold.Convex{Vertices: convexB.Core(), Normals: convexB.Faces(), Radius: b.Radius}
		return manifold.Collide(m, &coreA, &coreB, manifold.Transform{Offset: offset, Rotation: manifold.Rotation{Cos: 1}}, margin)
	}
	low, high := commonPart(a.Half, b.Half, offset)
	face := extent{normal: e.normal}
	face.setAround(low.Add(high).Scale(0.5), high.Sub(low))
	gap := offset.Dot(e.normal) - math.Abs(a.Half.Add(b.Half).Dot(e.normal))
	m.Normal, m.Separation, m.Count = e.normal, gap, 2
	m.Points = [2]manifold.Point{{Position: face.low, Separation: gap}, {Position: face.high, Separation: gap}}
	return high.Sub(low).Dot(e.normal.Perp().Mul(e.normal.Perp())) >= 0 && gap <= margin
}
