package collide

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Lone is a convex shape with no neighbours, and how it is turned. Most questions
// about two of them need a vertex or two, so those are turned as they are needed.
type Lone struct {
	*shape.Convex
	Rot manifold.Rotation
}

// LoneManifold is ConvexManifold for shapes that are yet to be turned.
func LoneManifold(m *Manifold, a, b *Lone, offset geom.Vec2, margin float64) bool {
	var turnedA, turnedB shape.Convex
	turnedA.SetTurned(a.Convex, shape.Rot(a.Rot))
	turnedB.SetTurned(b.Convex, shape.Rot(b.Rot))
	return ConvexManifold(m, &turnedA, &turnedB, offset, margin)
}

// Gap is how far apart two shapes are along an axis. They are no nearer than that.
type Gap struct {
	Axis  geom.Vec2 // from B to A
	Width float64
	OfA   bool // the axis is a face of A's, and not of B's
}

// GapBetween returns the better of two guesses: for each shape, the face that the other's centre is furthest outside.
// If they are apart, that mostly shows it.
func GapBetween(a, b *Lone, offset geom.Vec2) Gap {
	axisB, overB := gapOver(b, a, offset)
	axisA, overA := gapOver(a, b, offset.Neg())
	if overA > overB {
		return Gap{axisA.Neg(), overA - (a.Radius + b.Radius), true}
	}
	return Gap{axisB, overB - (a.Radius + b.Radius), false}
}

// gapOver is one of those guesses, for the cores. A circle has no face, and looks straight at the other's centre.
// No branch depends on the numbers, since none could be predicted.
func gapOver(l, other *Lone, offset geom.Vec2) (axis geom.Vec2, width float64) {
	if l.Count == 1 {
		axis = cmp.Or(offset.Unit(), geom.V(0, -1))
		return axis, offset.Dot(axis) + other.lowest(axis)
	}
	center, best := l.Rot.Undo(offset), int64(math.MinInt64) // a height on the number grid, and then its face
	for i, n := range l.Normals[:l.Count] {
		best = max(best, int64(n.Dot(center.Sub(l.Vertices[i]))/exact.Quantum)*shape.MaxVertices+int64(i))
	}
	face := best & (shape.MaxVertices - 1)
	axis = l.Rot.Apply(l.Normals[face])
	return axis, l.Normals[face].Dot(center.Sub(l.Vertices[face])) + other.lowest(axis)
}

// lowest returns the least height of the core along an axis, from its centre.
func (l *Lone) lowest(axis geom.Vec2) float64 {
	axis = l.Rot.Undo(axis)
	least := l.Vertices[0].Dot(axis)
	for _, v := range l.Core()[1:] {
		least = min(least, v.Dot(axis))
	}
	return least
}
