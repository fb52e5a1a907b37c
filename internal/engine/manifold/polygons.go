package manifold

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// axis is a face of one core, with the other core's deepest vertex and how far outside the face that is.
type axis struct {
	face, vertex int
	distance     float64
}

// collidePolygons takes the face that separates the cores best as the reference, and clips the other's edge to it.
func (m *Manifold) collidePolygons(a, b *Convex, t Transform, margin float64) {
	radii := a.Radius + b.Radius
	ofB := bestAxis(a, b, t, math.Inf(-1))
	m.OverB = ofB.distance
	if ofB.distance-radii > margin {
		m.Normal, m.Separation = b.Normals[ofB.face], ofB.distance-radii
		return
	}
	// B's face wins a near tie, so that rounding does not swap the two on every tick.
	inverse, toBeat := t.Inverse(), ofB.distance+exact.Touch
	ofA := bestAxis(b, a, inverse, toBeat)
	switch {
	case ofA.distance <= toBeat:
		m.OfB = true
		m.clip(a, b, t, ofB, margin)
	case ofA.distance-radii > margin:
		m.Normal, m.Separation = t.Rotation.Apply(a.Normals[ofA.face]).Neg(), ofA.distance-radii
	default:
		m.clip(b, a, inverse, ofA, margin)
		m.swap(t)
	}
}

// bestAxis returns the face of b that a's core is furthest outside, if that is by more than floor:
//
//	distance(face) = min over a's vertices of normal·(vertex - face's vertex)
//
// The circle inside a bounds that from above. So the face with the highest bound
// is measured first, and then only the faces whose bounds could beat it.
func bestAxis(a, b *Convex, t Transform, floor float64) axis {
	center, normals := t.Apply(a.center), b.Normals
	vertices := b.Vertices[:len(normals)]
	first, highest, second := 0, math.Inf(-1), math.Inf(-1)
	for i, n := range normals {
		if bound := n.Dot(center.Sub(vertices[i])); bound > highest {
			first, highest, second = i, bound, highest
		} else if bound > second {
			second = bound
		}
	}
	if highest-a.Inradius <= floor {
		return axis{distance: floor}
	}
	best := measure(a, b, t, first)
	if second-a.Inradius <= best.distance {
		return best
	}
	for i, n := range normals {
		if i == first || n.Dot(center.Sub(vertices[i]))-a.Inradius <= best.distance {
			continue
		}
		if other := measure(a, b, t, i); other.distance > best.distance {
			best = other
		}
	}
	return best
}

func measure(a, b *Convex, t Transform, face int) axis {
	normal := b.Normals[face]
	inA, deepest, least := t.Rotation.Undo(normal), 0, math.Inf(1)
	for i, v := range a.Vertices {
		if d := inA.Dot(v); d < least {
			deepest, least = i, d
		}
	}
	return axis{face, deepest, least + normal.Dot(t.Offset.Sub(b.Vertices[face]))}
}

// clip makes the points from b's reference face and a's incident edge. It works in
// the face's own axes: X runs along it from 0 to its length, and Y is the height above it.
func (m *Manifold) clip(a, b *Convex, t Transform, reference axis, margin float64) {
	start, end := reference.face, b.next(reference.face)
	normal, origin := b.Normals[start], b.Vertices[start]
	along := normal.Perp()
	length := along.Dot(b.Vertices[end].Sub(origin))

	// Of the two edges at the deepest vertex, the incident one faces the reference more squarely. It runs against it.
	up, offset := t.Rotation.Undo(normal), t.Offset.Sub(origin)
	last := reference.vertex
	if before := a.previous(last); up.Dot(a.Normals[before]) < up.Dot(a.Normals[last]) {
		last = before
	}
	first, shift := a.next(last), geom.V(along.Dot(offset), normal.Dot(offset))
	low := geom.V(up.Perp().Dot(a.Vertices[first]), up.Dot(a.Vertices[first])).Add(shift)
	high := geom.V(up.Perp().Dot(a.Vertices[last]), up.Dot(a.Vertices[last])).Add(shift)
	lowID, highID := IDOf(first, start), IDOf(last, end)
	inB := func(p geom.Vec2) geom.Vec2 { return along.Scale(p.X).Add(normal.Scale(p.Y)) }

	radii := a.Radius + b.Radius
	if radii == 0 && (high.X <= CornerReach || low.X >= length-CornerReach) {
		reach := min(CornerReach, float64(0.25*length))
		m.Corner = high.X <= reach || low.X >= length-reach
	}

	// Past an end of the face, the nearest points may be two vertices.
	deepest := low
	if high.Y < low.Y {
		deepest = high
	}
	if deepest.X < 0 || deepest.X > length {
		corner, vertex := geom.Vec2{}, start
		if deepest.X > length {
			corner, vertex = geom.V(length, 0), end
		}
		if apart, atLow, ok := pastCorner(low.Sub(corner), high.Sub(corner), deepest.X-corner.X); ok {
			id, distance := IDOf(last, vertex), apart.Len()
			if atLow {
				id = IDOf(first, vertex)
			}
			m.Normal, m.Separation = inB(geom.V(apart.X/distance, apart.Y/distance)), distance-radii
			m.Corner, m.Curved = radii == 0, true
			m.add(a, b, b.Vertices[vertex].Add(inB(apart)), distance, margin, id)
			return
		}
	}

	if span := high.X - low.X; span > exact.Noise {
		slope := (high.Y - low.Y) / span
		spare := faceSpare(deepest.Y)
		from, to := clamp(-spare, low.X, high.X), clamp(length+spare, low.X, high.X)
		low, high = geom.V(from, low.Y+float64(slope*(from-low.X))), geom.V(to, high.Y+float64(slope*(to-high.X)))
	}
	if high.Y < low.Y {
		m.Separation = high.Y - radii
	} else {
		m.Separation = low.Y - radii
	}
	m.Normal = normal
	distinct := high.X-low.X > exact.Touch
	if distinct || low.Y <= high.Y {
		m.add(a, b, origin.Add(inB(low)), low.Y, margin, lowID)
	}
	if distinct || low.Y > high.Y {
		m.add(a, b, origin.Add(inB(high)), high.Y, margin, highID)
	}
	if m.Count == 0 {
		m.Separation = reference.distance - radii // clipping may have cut off the deepest vertex
	}
}

// pastCorner returns the point of an edge nearest to the reference face's corner, which is the origin, and which
// end it is nearer. It reports whether that point is clearly beyond the face, on the side whose sign is given.
func pastCorner(low, high geom.Vec2, side float64) (nearest geom.Vec2, atLow, ok bool) {
	edge := high.Sub(low)
	share := clamp(-low.Dot(edge)/edge.Dot(edge), 0, 1)
	nearest = low.Add(edge.Scale(share))
	beyond := nearest.X
	if side < 0 {
		beyond = -beyond
	}
	return nearest, share < 0.5, nearest.Y > -exact.Touch && beyond > faceSpare(nearest.Y)
}

// faceSpare returns how far past its ends a face's normal still serves, at some height
// above it: a hundredth of a radian, so that equal shapes in a stack keep two points.
func faceSpare(height float64) float64 {
	if height <= 0 {
		return exact.Touch
	}
	return exact.Touch + float64(0.01*height)
}

// clamp is quicker than min and max, which must allow for NaN.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
