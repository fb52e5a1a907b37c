package manifold

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Manifold is how two shapes meet, in B's axes.
type Manifold struct {
	// Normal points from B to A. With no points, it is a direction that separates them.
	Normal geom.Vec2
	// Separation, in px, is negative for an overlap. With no points, it is the gap
	// along Normal, which is no more than the distance.
	Separation float64
	Points     [2]Point // in order along Normal.Perp()
	Count      int      // of Points
	// Corner says that two sharp shapes face each other only corner to corner, to within CornerReach.
	// Neither stands in the other's way yet: a box on a floor meets the floor's next box so.
	Corner bool
	// Curved says that Normal belongs to no face, so that it turns as the shapes slide.
	Curved bool
	// OverB, of two shapes that are not circles, is how far A's core is outside the best face of B's.
	OverB float64
	// OfB says that such a pair was clipped to that face.
	OfB bool
}

// Point is one point of contact.
type Point struct {
	Position   geom.Vec2 // halfway between the two surfaces, from B's origin
	Separation float64
	ID         FeatureID
}

// FeatureID names a point from one tick to the next: it holds the vertex of A
// and that of B at the point's end of the contact. So it does not depend on which
// shape's face gave the normal, nor on which of the two reaches further.
type FeatureID uint16

// IDOf returns that of two vertices.
func IDOf(vertexA, vertexB int) FeatureID { return FeatureID(vertexA*256 + vertexB) }

// Vertices undoes IDOf.
func (id FeatureID) Vertices() (ofA, ofB int) { return int(id / 256), int(id % 256) }

func (id FeatureID) swapped() FeatureID {
	ofA, ofB := id.Vertices()
	return IDOf(ofB, ofA)
}

// CornerReach is how far, in px, past its corner a sharp shape may be met and still
// count as met at the corner. It is more than a resting body sinks into its floor.
const CornerReach = 1.0 / 64

// Collide sets m to the manifold of a, placed by t, and b. It keeps the points whose
// separation is no more than margin, and reports whether there are any.
func Collide(m *Manifold, a, b *Convex, t Transform, margin float64) bool {
	m.Count, m.Corner, m.Curved, m.OverB, m.OfB = 0, false, false, 0, false
	switch {
	case len(a.Vertices) == 1:
		m.collideCircle(a, b, t, margin)
	case len(b.Vertices) == 1:
		m.collideCircle(b, a, t.Inverse(), margin)
		m.swap(t)
	default:
		m.collidePolygons(a, b, t, margin)
	}
	return m.Count > 0
}

// swap turns the manifold of B against A, in A's axes, into that of A against B.
func (m *Manifold) swap(t Transform) {
	m.Normal = t.Rotation.Apply(m.Normal).Neg()
	for i := range m.Points[:m.Count] {
		p := &m.Points[i]
		p.Position, p.ID = t.Apply(p.Position), p.ID.swapped()
	}
	if m.Count == 2 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
	}
}

// add takes a point of A's core, which is some distance along Normal from B's core, if it is within the margin.
func (m *Manifold) add(a, b *Convex, onCore geom.Vec2, distance, margin float64, id FeatureID) {
	separation := distance - (a.Radius + b.Radius)
	if separation <= margin {
		p := &m.Points[m.Count]
		p.Position, p.Separation, p.ID = onCore.Sub(m.Normal.Scale(a.Radius+float64(0.5*separation))), separation, id
		m.Count++
	}
}

// collideCircle finds the face of b that the circle's centre is furthest outside.
// The nearest point of b's core is on that face, or at an end of it.
func (m *Manifold) collideCircle(circle, b *Convex, t Transform, margin float64) {
	center := t.Apply(circle.Vertices[0])
	vertex, distance := 0, math.Inf(-1)
	for i, n := range b.Normals {
		if d := n.Dot(center.Sub(b.Vertices[i])); d > distance {
			vertex, distance = i, d
		}
	}
	m.Normal, m.Curved = geom.V(0, -1), true // for circles with one centre
	if len(b.Normals) > 0 {
		m.Normal = b.Normals[vertex]
		along, end := m.Normal.Perp(), b.next(vertex)
		if along.Dot(center.Sub(b.Vertices[end])) > 0 {
			vertex = end
		} else {
			m.Curved = along.Dot(center.Sub(b.Vertices[vertex])) < 0
		}
	}
	if m.Curved {
		apart := center.Sub(b.Vertices[vertex])
		distance = apart.Len()
		if distance > exact.Noise {
			m.Normal = geom.V(apart.X/distance, apart.Y/distance)
		}
	}
	m.Separation = distance - (circle.Radius + b.Radius)
	m.add(circle, b, center, distance, margin, IDOf(0, vertex))
}
