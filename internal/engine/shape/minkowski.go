package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// minkowski is the Minkowski difference B − A of two shapes, one of them a slope: the offsets at which they
// overlap. It is a convex polygon grown by a radius, so every question about the pair becomes one about a point.
type minkowski struct {
	edges  [6]edge // inclines first, so that they win ties
	count  int
	radius float64
}

// edge is a side of a polygon, or a vertex if low equals high.
type edge struct {
	normal    geom.Vec2
	height    float64 // of its line, along normal
	low, high float64 // its ends, along normal.Perp()
}

// build adds supports: the edge of B − A along n is B's face along n plus A's along −n.
func (m *minkowski) build(a, b *Shape) {
	var storeA, storeB [4]geom.Vec2
	coreA, coreB := a.Core(storeA[:0]), b.Core(storeB[:0])
	add := func(n geom.Vec2) {
		ea, eb := faceOf(coreA, n.Neg()), faceOf(coreB, n)
		m.edges[m.count] = edge{n, ea.height + eb.height, ea.low + eb.low, ea.high + eb.high}
		m.count++
	}
	m.radius = a.Radius + b.Radius
	if b.Slope != NoCorner {
		add(b.InclineNormal())
	}
	if a.Slope != NoCorner && (m.count == 0 || a.InclineNormal().Neg() != m.edges[0].normal) {
		add(a.InclineNormal().Neg())
	}
	for _, side := range EachSide() {
		add(side.Normal())
	}
}

// dotError bounds the rounding of a dot product with a unit normal, as a share of the vertex's size.
const dotError = 1e-12

// faceOf returns the side or the vertex of a polygon that lies farthest along n.
func faceOf(vertices []geom.Vec2, n geom.Vec2) edge {
	face := edge{normal: n, height: math.Inf(-1), low: math.Inf(1), high: math.Inf(-1)}
	for _, v := range vertices {
		face.height = max(face.height, v.Dot(n))
	}
	for _, v := range vertices {
		if rounding := float64(dotError * (math.Abs(v.X) + math.Abs(v.Y))); v.Dot(n) >= face.height-rounding {
			along := v.Dot(n.Perp())
			face.low, face.high = min(face.low, along), max(face.high, along)
		}
	}
	return face
}

func (e *edge) distance(p geom.Vec2) float64 { return p.Dot(e.normal) - e.height }

// overhang returns how far p lies past the nearer end of e, with its sign, or 0 if beside it.
func (e *edge) overhang(p geom.Vec2) float64 {
	along := p.Dot(e.normal.Perp())
	return along - min(max(along, e.low), e.high)
}

// nearEnd reports whether p is past an end of e, or within slack of one.
func (e *edge) nearEnd(p geom.Vec2, slack float64) bool {
	along := p.Dot(e.normal.Perp())
	return along <= e.low+slack || along >= e.high-slack
}

// fromNearest returns the vector to p from the nearest point of the polygon. p must be outside.
func (m *minkowski) fromNearest(p geom.Vec2) geom.Vec2 {
	var best geom.Vec2
	least := math.Inf(1)
	for i := range m.count {
		e := &m.edges[i]
		if out := e.distance(p); out > 0 {
			v := e.normal.Scale(out).Add(e.normal.Perp().Scale(e.overhang(p)))
			if square := v.Dot(v); square < least {
				best, least = v, square
			}
		}
	}
	return best
}
