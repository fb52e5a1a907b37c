package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// outline is the set of offsets at which two shapes, one of them a slope,
// overlap: their Minkowski difference. It is a convex polygon grown by a
// radius, so every question about the pair becomes one about a point.
type outline struct {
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

func (o *outline) build(a, b *Shape) {
	var storeA, storeB [4]geom.Vec2
	coreA, coreB := a.Core(storeA[:0]), b.Core(storeB[:0])
	add := func(n geom.Vec2) {
		ea, eb := faceOf(coreA, n.Neg()), faceOf(coreB, n)
		o.edges[o.count] = edge{n, ea.height + eb.height, ea.low + eb.low, ea.high + eb.high}
		o.count++
	}
	o.radius = a.Radius + b.Radius
	if b.Slope != NoCorner {
		add(b.InclineNormal())
	}
	if a.Slope != NoCorner {
		if n := a.InclineNormal().Neg(); o.count == 0 || n != o.edges[0].normal {
			add(n)
		}
	}
	for side := Up; side <= Right; side <<= 1 {
		add(side.Normal())
	}
}

// faceOf returns the side or the vertex of a polygon that lies farthest along n.
func faceOf(vertices []geom.Vec2, n geom.Vec2) edge {
	face := edge{normal: n, height: math.Inf(-1), low: math.Inf(1), high: math.Inf(-1)}
	for _, v := range vertices {
		face.height = max(face.height, v.Dot(n))
	}
	for _, v := range vertices {
		if rounding := float64(1e-12 * (math.Abs(v.X) + math.Abs(v.Y))); v.Dot(n) >= face.height-rounding {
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

// away returns the vector to p from the nearest point of the polygon. p must be outside.
func (o *outline) away(p geom.Vec2) geom.Vec2 {
	var best geom.Vec2
	least := math.Inf(1)
	for i := range o.count {
		e := &o.edges[i]
		if out := e.distance(p); out > 0 {
			v := e.normal.Scale(out).Add(e.normal.Perp().Scale(e.overhang(p)))
			if square := v.Dot(v); square < least {
				best, least = v, square
			}
		}
	}
	return best
}
