// Package manifold finds where two convex shapes touch, at any angle. It sees only
// the place of one shape in the other's axes, so a pair gives the same bits wherever it is.
package manifold

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
)

// MaxVertices is the most that a Convex may have.
const MaxVertices = 255

// Convex is all the points within Radius of a core. A core of one vertex makes
// a circle, of two a capsule or a segment, and of more a polygon. Make one with
// NewConvex or Box, and do not change its slices.
type Convex struct {
	Vertices []geom.Vec2 // clockwise on the screen
	Normals  []geom.Vec2 // outwards, of the edge from each vertex to the next; a circle has none
	Radius   float64

	// A circle inside the core, which rules out most faces without a look at the vertices. It may be a mere point.
	center   geom.Vec2
	Inradius float64
}

// NewConvex returns the shape with a copy of some vertices, in either winding,
// as its core. They must be distinct, and the corners of a convex outline.
func NewConvex(vertices []geom.Vec2, radius float64) Convex {
	count := len(vertices)
	if count == 0 || count > MaxVertices {
		panic("manifold: a convex shape needs from 1 to 255 vertices")
	}
	both := make([]geom.Vec2, 2*count) // one block, for the cache
	c := Convex{Vertices: both[:count:count], Radius: radius, center: vertices[0]}
	copy(c.Vertices, vertices)
	if count == 1 {
		return c
	}
	area, sum := 0.0, geom.Vec2{}
	for i, v := range vertices {
		area += v.Sub(vertices[0]).Perp().Dot(vertices[c.next(i)].Sub(vertices[0]))
		sum = sum.Add(v)
	}
	if area < 0 {
		slices.Reverse(c.Vertices)
	}
	c.Normals, c.center, c.Inradius = both[count:], sum.Scale(1/float64(count)), math.Inf(1)
	for i, v := range c.Vertices {
		c.Normals[i] = v.Sub(c.Vertices[c.next(i)]).Perp().Unit()
		c.Inradius = min(c.Inradius, c.Normals[i].Dot(v.Sub(c.center)))
	}
	return c
}

// Box returns the shape whose core is a rectangle about the origin, of half sizes above zero.
func Box(half geom.Vec2, radius float64) Convex {
	return NewConvex([]geom.Vec2{half.Neg(), {X: half.X, Y: -half.Y}, half, {X: -half.X, Y: half.Y}}, radius)
}

func (c *Convex) next(vertex int) int {
	if vertex+1 == len(c.Vertices) {
		return 0
	}
	return vertex + 1
}

func (c *Convex) previous(vertex int) int {
	if vertex == 0 {
		return len(c.Vertices) - 1
	}
	return vertex - 1
}

// Rotation is an angle, clockwise on the screen. No rotation is {Cos: 1}.
type Rotation struct{ Cos, Sin float64 }

// Apply returns v turned by r.
func (r Rotation) Apply(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: float64(r.Cos*v.X) - float64(r.Sin*v.Y), Y: float64(r.Sin*v.X) + float64(r.Cos*v.Y)}
}

// Undo returns v turned back by r.
func (r Rotation) Undo(v geom.Vec2) geom.Vec2 {
	return geom.Vec2{X: float64(r.Cos*v.X) + float64(r.Sin*v.Y), Y: float64(r.Cos*v.Y) - float64(r.Sin*v.X)}
}

// Transform places shape A in the axes of shape B: it turns A about its origin, and puts that at Offset.
type Transform struct {
	Offset   geom.Vec2
	Rotation Rotation
}

// Relative returns the transform of a pair, from A's origin less B's and the rotation of each, all in common axes.
func Relative(offset geom.Vec2, a, b Rotation) Transform {
	turn := b.Undo(geom.Vec2{X: a.Cos, Y: a.Sin})
	return Transform{b.Undo(offset), Rotation{turn.X, turn.Y}}
}

// Apply returns a point of A in B's axes.
func (t Transform) Apply(p geom.Vec2) geom.Vec2 { return t.Rotation.Apply(p).Add(t.Offset) }

// Inverse returns the transform that places B in A's axes.
func (t Transform) Inverse() Transform {
	return Transform{t.Rotation.Undo(t.Offset).Neg(), Rotation{t.Rotation.Cos, -t.Rotation.Sin}}
}
