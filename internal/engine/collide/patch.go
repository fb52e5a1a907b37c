package collide

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
)

// seamDepth, in px, is how far a body may have sunk into a floor and still not feel its seams.
const seamDepth = manifold.CornerReach

// ConvexManifold is Pair.Manifolds for two lone shapes, already turned, with a's centre at offset from b's.
// It sets m's Normal, Separation and points, and reports whether there are any.
func ConvexManifold(m *Manifold, a, b *shape.Convex, offset geom.Vec2, margin float64) bool {
	k := patch{a: a, b: b, offset: offset, margin: margin}
	return k.find(m, func(geom.Vec2) bool { return false })
}

// patch finds the manifold of two convex shapes, less its ghosts.
//
// Package manifold gives the shortest way out. At the end of a face that is round a corner, and so is a
// ghost wherever the floor goes on. So a shape that is no more than seamDepth under the plane of a
// face is held by that face alone, as is one whose way out is closed by a neighbour.
type patch struct {
	a, b   *shape.Convex
	offset geom.Vec2 // of a's centre from b's
	margin float64
	oneWay bool
}

// find fills in m, with its points from b's centre. With no contact it still leaves the separation there.
func (k *patch) find(m *Manifold, closed shape.Hidden) bool {
	// The middle of a convex shape's bounds is in it, as a manifold.Convex's origin must be here.
	a := manifold.Convex{Vertices: k.a.Core(), Normals: k.a.Faces(), Radius: k.a.Radius}
	b := manifold.Convex{Vertices: k.b.Core(), Normals: k.b.Faces(), Radius: k.b.Radius}
	var raw manifold.Manifold
	near := manifold.Collide(&raw, &a, &b, manifold.Transform{Offset: k.offset, Rotation: manifold.Rotation{Cos: 1}}, k.margin)
	m.Normal, m.Separation, m.Count = raw.Normal, raw.Separation, raw.Count
	if !near {
		return false
	}
	for i, p := range raw.Points[:raw.Count] {
		m.Points[i] = Point{p.Position, p.Separation, uint32(p.ID)}
	}
	floor, other := reference{k.b, k.a, k.offset, 1}, reference{k.a, k.b, k.offset.Neg(), -1}
	if k.a.Radius == 0 && k.b.Radius > 0 { // otherwise B is the floor, since A is the one that gives way
		floor, other = other, floor
	}
	if closed(raw.Normal) {
		deepest := -seamDepth
		if !k.oneWay {
			deepest += float64(2 * min(raw.Separation, 0)) // a tilted face is shallower than the floor's, but not by much
		}
		return !raw.Curved && (floor.holdOpen(m, k.margin, deepest, closed) || other.holdOpen(m, k.margin, deepest, closed))
	}
	if floor.face.Radius > 0 || !raw.Corner && !raw.Curved && floor.face.HasFace(raw.Normal.Scale(floor.sign)) {
		return true
	}
	if raw.Curved && floor.incident.Radius == 0 {
		return false // two sharp corners that are apart
	}
	face, flat := floor.best(closed)
	switch {
	case raw.Curved && raw.Separation-flat <= seamDepth:
		floor.flatten(m, face)
		return true
	case flat < -seamDepth:
		return true
	}
	return !raw.Curved && floor.clip(m, face, k.margin, math.Inf(-1))
}

// reference is a sharp shape that may lend a manifold its face, and the incident shape that meets it.
type reference struct {
	face, incident *shape.Convex
	offset         geom.Vec2 // of the incident shape's centre from the other's
	sign           float64   // 1 if the face is B's, and -1 if it is A's
}

// normal returns a face's normal as a manifold has it, from B to A.
func (r *reference) normal(face int) geom.Vec2 {
	return geom.Vec2{}.Add(r.face.Normals[face].Scale(r.sign))
}

// best returns the open face that the incident shape is farthest outside, and how far; with none, -Inf.
func (r *reference) best(closed shape.Hidden) (face int, separation float64) {
	separation = math.Inf(-1)
	for i, n := range r.face.Faces() {
		_, reach := r.incident.Farthest(n.Neg())
		if d := r.offset.Sub(r.face.Vertices[i]).Dot(n) - reach; d > separation && !closed(r.normal(i)) {
			face, separation = i, d
		}
	}
	return face, separation
}

// holdOpen makes m from the best open face, unless a point would be deeper than a limit.
func (r *reference) holdOpen(m *Manifold, margin, deepest float64, closed shape.Hidden) bool {
	face, separation := r.best(closed)
	return r.face.Radius == 0 && !math.IsInf(separation, -1) && r.clip(m, face, margin, deepest)
}

// flatten gives the one point of a round shape on a corner the normal of a face beside that.
func (r *reference) flatten(m *Manifold, face int) {
	normal, point := r.normal(face), &m.Points[0]
	toCore := float64(r.sign * (r.incident.Radius + float64(point.Separation/2)))
	point.At = point.At.Add(m.Normal.Sub(normal).Scale(toCore))
	m.Normal, m.Count = normal, 1
}

// clip makes m from the stretch of the incident edge that is over a face. It leaves m alone, and reports
// false, if the two meet only corner to corner, or no point is within margin, or one is under deepest.
// It works in the face's own axes: X runs along it from 0 to its length, and Y is the height above it.
func (r *reference) clip(m *Manifold, face int, margin, deepest float64) bool {
	in, up, end := r.incident, r.face.Normals[face], r.face.Next(face)
	along, origin := up.Perp(), r.face.Vertices[face]
	length, center := r.face.Vertices[end].Sub(origin).Dot(along), r.offset.Sub(origin)
	_, ahead := in.Farthest(along)
	_, behind := in.Farthest(along.Neg())
	if x := center.Dot(along); min(x+ahead, length-x+behind) <= min(seamDepth, float64(length/4)) {
		return false
	}
	last := r.incidentEdge(up)
	vertices, corners := [2]int{in.Next(last), last}, [2]int{face, end}
	var ends [2]geom.Vec2
	for i, vertex := range vertices {
		v := center.Add(in.Vertices[vertex])
		ends[i] = geom.V(v.Dot(along), v.Dot(up)-in.Radius)
	}
	if ends[1].X < -exact.Touch || ends[0].X > length+exact.Touch {
		return false
	}
	var store [2]Point
	points, width := store[:0], ends[1].X-ends[0].X
	for i, p := range ends {
		if x := min(max(p.X, 0), length); x != p.X && width > exact.Touch {
			p = ends[0].Lerp(ends[1], min(max((x-ends[0].X)/width, 0), 1))
		}
		at := origin.Add(along.Scale(p.X)).Add(up.Scale(float64(p.Y / 2)))
		if p.Y < deepest {
			return false
		}
		if p.Y <= margin && (len(points) == 0 || at.Sub(points[0].At).Dot(along) > exact.Touch) {
			points = append(points, r.point(at, p.Y, vertices[i], corners[i]))
		}
	}
	if len(points) == 0 {
		return false
	}
	if r.sign < 0 {
		slices.Reverse(points)
	}
	m.Normal, m.Separation, m.Points, m.Count = r.normal(face), min(points[0].Separation, points[len(points)-1].Separation), store, len(points)
	return true
}

// incidentEdge returns the edge at the incident shape's deepest vertex that faces against n more squarely.
func (r *reference) incidentEdge(n geom.Vec2) int {
	in := r.incident
	deepest, _ := in.Farthest(n.Neg())
	if before := (deepest + in.Count - 1) % in.Count; in.Normals[before].Dot(n) < in.Normals[deepest].Dot(n) {
		return before
	}
	return deepest
}

// point turns a point that is measured from the face's shape into one from B. Its id is made as package manifold makes it.
func (r *reference) point(at geom.Vec2, separation float64, vertex, corner int) Point {
	const perVertex = manifold.MaxVertices + 1
	if r.sign < 0 {
		return Point{at.Sub(r.offset), separation, uint32(corner*perVertex + vertex)}
	}
	return Point{at, separation, uint32(vertex*perVertex + corner)}
}
