package collide

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
)

// Most of a manifold's cost is the search for the two faces that meet. In a pile those are the same from one tick
// to the next, and the last points' ids name them. So the faces are measured where they now are, with no search.
// Nothing is reused but their names, and so no error builds up.

// Trail is where two lone shapes met on the last tick.
type Trail struct {
	Normal      geom.Vec2
	First, Last manifold.FeatureID // of the points
}

// Follow is LoneManifold for shapes that still meet where a trail says. If they may not, it reports false.
// It always gives one point, however far off; the margin is for the second.
func Follow(m *Manifold, a, b *Lone, offset geom.Vec2, margin float64, trail Trail) bool {
	vertexA, _ := trail.Last.Vertices()
	_, vertexB := trail.First.Vertices()
	switch {
	case vertexA >= a.Count || vertexB >= b.Count:
		return false
	case a.Count == 1:
		normal, distance, vertex, ok := nearestTo(b, vertexB, offset)
		separation := distance - (a.Radius + b.Radius)
		m.setOne(normal, Point{offset.Sub(normal.Scale(a.Radius + float64(0.5*separation))), separation, uint32(manifold.IDOf(0, vertex))})
		return ok
	case b.Count == 1:
		normal, distance, vertex, ok := nearestTo(a, vertexA, offset.Neg())
		separation := distance - (a.Radius + b.Radius)
		m.setOne(normal.Neg(), Point{normal.Scale(-b.Radius - float64(0.5*separation)), separation, uint32(manifold.IDOf(vertex, 0))})
		return ok
	}
	var ofA, ofB face
	ofA.set(a, vertexA, trail.Normal.Neg(), offset)
	ofB.set(b, vertexB, trail.Normal, geom.Vec2{})
	if ofA.distanceTo(&ofB) > ofB.distanceTo(&ofA)+exact.Touch { // B's wins a near tie, as in package manifold
		return ofA.clip(m, &ofB, margin, true)
	}
	return ofB.clip(m, &ofA, margin, false)
}

func (m *Manifold) setOne(normal geom.Vec2, p Point) {
	m.Normal, m.Separation, m.Points[0], m.Count = normal, p.Separation, p, 1
}

// nearestTo returns the way to a point from the nearest of c's core, if that is at one vertex or on a face beside it.
// It also returns that vertex, or where that face starts.
func nearestTo(c *Lone, vertex int, point geom.Vec2) (normal geom.Vec2, distance float64, named int, ok bool) {
	point = c.Rot.Undo(point)
	apart := point.Sub(c.Vertices[vertex])
	if c.Count > 1 {
		for i, face := range [...]int{vertex, c.Previous(vertex)} {
			normal = c.Normals[face]
			fromStart, fromEnd := normal.Cross(point.Sub(c.Vertices[face])), normal.Cross(point.Sub(c.Vertices[c.Next(face)]))
			if i == 0 && fromStart >= 0 || i == 1 && fromEnd <= 0 {
				distance = apart.Dot(normal)
				return c.Rot.Apply(normal), distance, face, distance > 0 && fromStart >= 0 && fromEnd <= 0
			}
		}
	}
	distance = apart.Len()
	return c.Rot.Apply(apart).Scale(1 / max(distance, exact.Noise)), distance, vertex, distance > exact.Noise
}

// face is one of a shape's, from B's centre.
type face struct {
	of                 *Lone
	start, end, normal geom.Vec2
	from, to           int // its vertices
}

// set takes whichever of the two faces at a vertex is nearer to facing some way.
func (f *face) set(c *Lone, vertex int, way, center geom.Vec2) {
	before := c.Previous(vertex)
	way = c.Rot.Undo(way)
	from := int(branchless.Pick(c.Normals[before].Dot(way) > c.Normals[vertex].Dot(way), int32(before), int32(vertex)))
	to := c.Next(from)
	f.of, f.from, f.to, f.normal = c, from, to, c.Rot.Apply(c.Normals[from])
	f.start, f.end = c.Rot.Apply(c.Vertices[from]).Add(center), c.Rot.Apply(c.Vertices[to]).Add(center)
}

// distanceTo returns how far all of another face is outside f.
func (f *face) distanceTo(other *face) float64 {
	return min(other.start.Sub(f.start).Dot(f.normal), other.end.Sub(f.start).Dot(f.normal))
}

// goesDeeper reports whether f's shape goes on down past the lower end of f. That is its end, and not its start, if it has a positive slope.
func (f *face) goesDeeper(up geom.Vec2, slope float64) bool {
	up = f.of.Rot.Undo(up)
	afterEnd, beforeStart := f.of.Normals[f.to].Cross(up) < 0, f.of.Normals[f.of.Previous(f.from)].Cross(up) > 0
	return afterEnd && slope >= 0 || beforeStart && slope <= 0
}

// clip makes m from the stretch of an incident face that is over f. That is the manifold if it is as deep as any of
// the incident shape, and wider than it is deep. In f's own axes, X runs along it and Y is the height above it.
func (f *face) clip(m *Manifold, in *face, margin float64, ofA bool) bool {
	up, radii := f.normal, f.of.Radius+in.of.Radius
	local := func(p geom.Vec2) geom.Vec2 { return geom.V(up.Cross(p.Sub(f.start)), up.Dot(p.Sub(f.start))) }
	low, high := local(in.end), local(in.start) // the two faces run against each other
	deepest := min(low.Y, high.Y)
	from, to := max(low.X, 0), min(high.X, local(f.end).X)
	if to-from <= seamDepth+float64(2*max(-deepest, 0)) {
		return false
	}
	slope := (high.Y - low.Y) / (high.X - low.X)
	low, high = geom.V(from, low.Y+float64(slope*(from-low.X))), geom.V(to, high.Y+float64(slope*(to-high.X)))
	least := min(low.Y, high.Y)
	if in.goesDeeper(up, slope) || least-deepest > seamDepth {
		return false
	}

	point := func(p geom.Vec2, id manifold.FeatureID) Point {
		at := f.start.Add(up.Perp().Scale(p.X)).Add(up.Scale(f.of.Radius + float64(0.5*(p.Y-radii))))
		return Point{at, p.Y - radii, uint32(id)}
	}
	m.Separation, m.Count = least-radii, 2
	if ofA {
		m.Normal, m.Points[0], m.Points[1] = up.Neg(), point(high, manifold.IDOf(f.to, in.from)), point(low, manifold.IDOf(f.from, in.to))
	} else {
		m.Normal, m.Points[0], m.Points[1] = up, point(low, manifold.IDOf(in.to, f.from)), point(high, manifold.IDOf(in.from, f.to))
	}
	if max(low.Y, high.Y)-radii > margin {
		m.Points[0], m.Count = m.Points[branchless.Count(m.Points[1].Separation < m.Points[0].Separation)], 1
	}
	return true
}
