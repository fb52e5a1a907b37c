// Package reference is slow, plain geometry for tests to hold the engine
// against. It shares no code with the engine and knows no tolerance.
package reference

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Convex is the points within Radius of a convex polygon, whose vertices may coincide.
type Convex struct {
	Vertices []geom.Vec2
	Radius   float64
}

// Point returns the shape that is one point.
func Point(p geom.Vec2) Convex { return Convex{Vertices: []geom.Vec2{p}} }

// Moved returns c moved by d.
func (c Convex) Moved(d geom.Vec2) Convex {
	moved := Convex{make([]geom.Vec2, len(c.Vertices)), c.Radius}
	for i, v := range c.Vertices {
		moved.Vertices[i] = v.Add(d)
	}
	return moved
}

// Turned returns c turned about the origin.
func (c Convex) Turned(angle float64) Convex {
	sin, cos := geom.Sin(angle), geom.Cos(angle)
	turned := Convex{make([]geom.Vec2, len(c.Vertices)), c.Radius}
	for i, v := range c.Vertices {
		turned.Vertices[i] = v.Scale(cos).Add(v.Perp().Scale(sin))
	}
	return turned
}

// Inside reports whether an outline, which may be concave, holds a point: a ray from it crosses an odd number of sides.
func Inside(outline []geom.Vec2, p geom.Vec2) (inside bool) {
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		if (from.Y > p.Y) != (to.Y > p.Y) && p.X < from.Lerp(to, (p.Y-from.Y)/(to.Y-from.Y)).X {
			inside = !inside
		}
	}
	return inside
}

// Bounds returns the bounds of c.
func (c Convex) Bounds() geom.Rect {
	bounds := geom.Rect{Min: c.Vertices[0], Max: c.Vertices[0]}
	for _, v := range c.Vertices {
		bounds = bounds.Union(geom.Rect{Min: v, Max: v})
	}
	return bounds.Grow(c.Radius)
}

func (c Convex) edge(i int) (from, along geom.Vec2) {
	return c.Vertices[i], c.Vertices[(i+1)%len(c.Vertices)].Sub(c.Vertices[i])
}

func (c Convex) reach(n geom.Vec2) float64 {
	reach := math.Inf(-1)
	for _, v := range c.Vertices {
		reach = max(reach, v.Dot(n))
	}
	return reach + c.Radius
}

// GapAlong returns the room between b and a along the unit vector n. It equals
// [Distance] just when n is a shortest way out of b, and is otherwise less.
func GapAlong(a, b Convex, n geom.Vec2) float64 { return -a.reach(n.Neg()) - b.reach(n) }

// Distance returns how far apart two shapes are, or minus the depth of their
// overlap. The way out is along an axis, an edge's normal, or the line through
// two vertices, so it tries them all.
func Distance(a, b Convex) float64 {
	best := math.Inf(-1)
	try := func(direction geom.Vec2) {
		if n := direction.Unit(); !n.IsZero() {
			best = max(best, GapAlong(a, b, n), GapAlong(a, b, n.Neg()))
		}
	}
	try(geom.V(1, 0))
	try(geom.V(0, 1))
	for _, c := range [...]Convex{a, b} {
		for i := range c.Vertices {
			_, along := c.edge(i)
			try(along.Perp())
		}
	}
	var nearest geom.Vec2
	least := math.Inf(1)
	for _, v := range a.Vertices {
		for _, w := range b.Vertices {
			if d := v.Sub(w); d.Dot(d) < least {
				nearest, least = d, d.Dot(d)
			}
		}
	}
	try(nearest)
	return best
}

const searchSteps = 64

// Closest returns the least [Distance] as a moves by d, and the fraction of d at
// which that is. The distance is convex along a line, so a ternary search finds it.
func Closest(a, b Convex, d geom.Vec2) (distance, time float64) {
	at := func(time float64) float64 { return Distance(a.Moved(d.Scale(time)), b) }
	low, high := 0.0, 1.0
	for range searchSteps {
		if third := (high - low) / 3; at(low+third) < at(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return at(low), low
}

// Reaches returns the first fraction of d at which a is within a distance of b, if there is one.
func Reaches(a, b Convex, d geom.Vec2, distance float64) (time float64, ok bool) {
	if !a.Bounds().Union(a.Bounds().Add(d)).Grow(max(distance, 0)).Touches(b.Bounds()) {
		return 0, false
	}
	if starts := Distance(a, b) <= distance; starts || d.IsZero() {
		return 0, starts
	}
	least, high := Closest(a, b, d)
	if least > distance {
		return 0, false
	}
	low := 0.0
	for range searchSteps {
		if middle := (low + high) / 2; Distance(a.Moved(d.Scale(middle)), b) > distance {
			low = middle
		} else {
			high = middle
		}
	}
	return high, true
}
