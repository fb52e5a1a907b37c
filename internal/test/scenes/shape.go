package scenes

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Shape is all that lies within Radius of a convex outline, in a body's own
// axes. One vertex makes a circle and two a capsule. More make a polygon, which
// runs anticlockwise and has no radius.
type Shape struct {
	Vertices []geom.Vec2
	Radius   float64
}

// rectangle starts at its lower left.
func rectangle(low, high geom.Vec2) Shape {
	return Shape{Vertices: []geom.Vec2{low, geom.V(high.X, low.Y), high, geom.V(low.X, high.Y)}}
}

func disc(radius float64) Shape { return Shape{Vertices: []geom.Vec2{{}}, Radius: radius} }

// regular returns a polygon of equal sides, as nearly as whole units allow.
func regular(sides, radius int) Shape {
	var s Shape
	for j := range sides {
		angle := 2 * math.Pi * float64(j) / float64(sides)
		cos, sin := int(math.Round(metre*geom.Cos(angle))), int(math.Round(metre*geom.Sin(angle)))
		s.Vertices = append(s.Vertices, metres(radius*cos/metre, radius*sin/metre))
	}
	return s
}

// Shapes returns b's Parts, or else its box or its circle.
func (b *Body) Shapes() []Shape {
	switch {
	case b.Parts != nil:
		return b.Parts
	case b.Round:
		return []Shape{disc(b.Half.X)}
	}
	return []Shape{rectangle(b.Half.Neg(), b.Half)}
}

// Inertia returns the moment of inertia about the origin, in kg·m², of a body that is evenly filled.
func (b *Body) Inertia() float64 {
	m := b.moments()
	return b.Mass * m.second / m.area
}

// moments are the integrals of 1, r and r² over a shape, with r measured from the body's origin.
type moments struct {
	area   float64
	first  geom.Vec2
	second float64
}

func (m moments) add(n moments) moments {
	return moments{m.area + n.area, m.first.Add(n.first), m.second + n.second}
}

func (b *Body) moments() (sum moments) {
	for _, s := range b.Shapes() {
		if len(s.Vertices) > 2 {
			sum = sum.add(polygonMoments(s.Vertices))
		} else {
			sum = sum.add(capsuleMoments(s.Vertices[0], s.Vertices[len(s.Vertices)-1], s.Radius))
		}
	}
	return sum
}

// polygonMoments sums the triangles that the edges make with the origin.
func polygonMoments(vertices []geom.Vec2) (sum moments) {
	for i, p := range vertices {
		q := vertices[(i+1)%len(vertices)]
		area := float64(p.Cross(q) / 2)
		sum = sum.add(moments{area, p.Add(q).Scale(area / 3), area * (p.Dot(p) + p.Dot(q) + q.Dot(q)) / 6})
	}
	return sum
}

// capsuleMoments sums a bar of length l and two half discs, whose centroids lie 4r/3π beyond its ends:
//
//	second = bar·(l² + 4r²)/12 + discs·(r²/2 + l²/4 + l·4r/3π) + area·|centre|²
func capsuleMoments(from, to geom.Vec2, r float64) moments {
	l, centre := to.Sub(from).Len(), from.Lerp(to, 0.5)
	bar, discs := float64(2*r*l), float64(math.Pi*r*r)
	ofBar := (float64(l*l) + float64(4*r*r)) / 12
	ofDiscs := float64(r*r/2) + float64(l*l/4) + l*4*r/(3*math.Pi)
	area := bar + discs
	return moments{area, centre.Scale(area), float64(bar*ofBar) + float64(discs*ofDiscs) + float64(area*centre.Dot(centre))}
}
