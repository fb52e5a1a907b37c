package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Mass is how much something weighs, and how that is spread.
type Mass struct {
	Mass    float64
	Center  geom.Vec2
	Inertia float64 // about Center
}

// Add returns the two together. By the parallel axis theorem, with d between their centres:
//
//	I = I₁ + I₂ + d²·m₁m₂/(m₁ + m₂)
func (m Mass) Add(other Mass) Mass {
	total := m.Mass + other.Mass
	switch {
	case other.Mass == 0:
		return m
	case m.Mass == 0:
		return other
	}
	d, share := other.Center.Sub(m.Center), other.Mass/total
	return Mass{total, m.Center.Add(d.Scale(share)), m.Inertia + other.Inertia + float64(d.Dot(d)*m.Mass*share)}
}

// Area returns the area of p. A polyline counts as a wire that is 1 px thick.
func (p *Part) Area() float64 {
	if p.Outline.Exists() {
		return p.Outline.data.Value().unit.Mass
	}
	return p.Shape.Area()
}

// Mass returns the mass of p, with its centre measured as p's offset is. p must not be a piece.
func (p *Part) Mass(body Material) Mass {
	var unit Mass
	switch {
	case p.Outline.Exists():
		unit = p.Outline.data.Value().unit
	case p.Slope != NoCorner:
		var store [4]geom.Vec2
		unit = polygonMass(p.uprightCore(store[:0]))
	default:
		unit.Inertia = roundedBoxMoment(p.Half.X-p.Radius, p.Half.Y-p.Radius, p.Radius)
	}
	material := p.MaterialOr(body)
	return Mass{material.MassOf(p.Area()), p.Offset.Add(p.rot.Apply(unit.Center)), material.MassOf(math.Abs(unit.Inertia))}
}

// roundedBoxMoment returns the polar moment of area of a box with the half-size (a, b) that is grown by r.
// It is the sum for the box, the strips along its sides, and the quarter discs at its corners.
func roundedBoxMoment(a, b, r float64) float64 {
	square := func(x float64) float64 { return float64(x * x) }
	strips := func(length, out float64) float64 {
		return float64(4 * length * r * (square(length)/3 + square(r)/12 + square(out+float64(r/2))))
	}
	diagonal := square(a) + square(b)
	discs := float64(math.Pi*square(r)*(float64(square(r)/2)+diagonal)) + float64(8.0/3*square(r)*r*(a+b))
	return 4*a*b*diagonal/3 + strips(a, b) + strips(b, a) + discs
}

// polygonMass returns the mass of a polygon at a density of 1; the mass and the inertia are
// negative if it runs anticlockwise. It sums the triangles (0, p, q) from its first corner:
//
//	area = p×q/2,  centroid = (p + q)/3,  moment about 0 = area·(p·p + p·q + q·q)/6
func polygonMass(corners []geom.Vec2) Mass {
	var area, moment float64
	var weighted geom.Vec2
	for i := 2; i < len(corners); i++ {
		p, q := corners[i-1].Sub(corners[0]), corners[i].Sub(corners[0])
		triangle := float64(p.Cross(q) / 2)
		area, weighted = area+triangle, weighted.Add(p.Add(q).Scale(triangle))
		moment += triangle * (p.Dot(p) + p.Dot(q) + q.Dot(q)) / 6
	}
	if area == 0 {
		return Mass{}
	}
	center := geom.V(weighted.X/(3*area), weighted.Y/(3*area))
	return Mass{area, corners[0].Add(center), moment - float64(area*center.Dot(center))}
}

// wireMass returns the mass of a polyline at 1 for each px. A rod's inertia is its mass times length²/12.
func wireMass(points []geom.Vec2) (total Mass) {
	for i, to := range points[1:] {
		length := to.Sub(points[i]).Len()
		total = total.Add(Mass{length, points[i].Lerp(to, 0.5), length * length * length / 12})
	}
	return total
}
