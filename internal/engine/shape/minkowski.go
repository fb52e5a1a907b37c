package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// minkowski is the Minkowski difference B − A of two shapes: the offsets at which they overlap. It is
// a convex polygon grown by a radius, so every question about the pair becomes one about a point.
type minkowski struct {
	edges  []edge
	radius float64
}

// edge is a side of a polygon, or a vertex if low equals high.
type edge struct {
	normal    geom.Vec2
	height    float64 // of its line, along normal
	low, high float64 // its ends, along normal.Perp()
}

// slopeDifference returns B − A for two upright shapes, one of them a slope. Inclines come first, so that they win ties.
func slopeDifference(a, b *Shape, store *[6]edge) minkowski {
	var storeA, storeB [4]geom.Vec2
	coreA, coreB := a.uprightCore(storeA[:0]), b.uprightCore(storeB[:0])
	edges := store[:0]
	if b.Slope != NoCorner {
		edges = append(edges, edgeAlong(b.InclineNormal(), coreA, coreB))
	}
	if a.Slope != NoCorner && (len(edges) == 0 || a.InclineNormal().Neg() != edges[0].normal) {
		edges = append(edges, edgeAlong(a.InclineNormal().Neg(), coreA, coreB))
	}
	for _, side := range EachSide() {
		edges = append(edges, edgeAlong(side.Normal(), coreA, coreB))
	}
	return minkowski{edges: edges, radius: a.Radius + b.Radius}
}

// edgeAlong returns the edge of B − A that looks along n: B's face along n plus A's along −n.
func edgeAlong(n geom.Vec2, coreA, coreB []geom.Vec2) edge {
	a, b := faceOf(coreA, n.Neg()), faceOf(coreB, n)
	return edge{n, a.height + b.height, a.low + b.low, a.high + b.high}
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
	for i := range m.edges {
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
