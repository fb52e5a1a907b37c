package shape

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
)

// MaxVertices is the most vertices that one convex shape has.
const MaxVertices = 8

// Convex is any Shape written out: all the points within Radius of a core. A
// core of one vertex makes a circle, of two a capsule or a segment, and of more a polygon.
type Convex struct {
	Count    int
	Radius   float64
	Inradius float64                // of a circle about the centre that is inside the core; 0 unless MeasureInradius has found it
	Vertices [MaxVertices]geom.Vec2 // from the shape's centre, clockwise on the screen
	Normals  [MaxVertices]geom.Vec2 // outwards, of the face from each vertex to the next
}

// Set makes c the shape s, as it is turned.
func (c *Convex) Set(s *Shape) {
	switch {
	case s.IsPiece():
		*c = s.piece.convex.Value()
	case s.Slope != NoCorner:
		c.Count = len(s.uprightCore(c.Vertices[:0]))
		if s.Slope == BottomLeft || s.Slope == TopRight {
			slices.Reverse(c.Core())
		}
		c.findNormals()
	default:
		c.setBox(s.Half.X-s.Radius, s.Half.Y-s.Radius)
	}
	c.Radius, c.Inradius = s.Radius, 0
	c.Turn(s.rot)
}

// Turn turns c about its centre.
func (c *Convex) Turn(r Rot) {
	if r.IsUpright() {
		return
	}
	for i := range c.Count {
		c.Vertices[i], c.Normals[i] = r.Apply(c.Vertices[i]), r.Apply(c.Normals[i])
	}
}

// SetTurned makes c a copy of another, turned about its centre.
func (c *Convex) SetTurned(from *Convex, r Rot) {
	c.Count, c.Radius, c.Inradius = from.Count, from.Radius, from.Inradius
	for i := range from.Core() {
		c.Vertices[i], c.Normals[i] = r.Apply(from.Vertices[i]), r.Apply(from.Normals[i])
	}
}

// MeasureInradius sets Inradius, which lets the narrowphase rule out most faces without a look at the vertices.
func (c *Convex) MeasureInradius() {
	c.Inradius = math.Inf(1)
	for i := range c.Faces() {
		c.Inradius = min(c.Inradius, c.height(i))
	}
	if c.Count <= 2 {
		c.Inradius = 0
	}
}

func (c *Convex) setBox(x, y float64) {
	switch {
	case x == 0 && y == 0:
		c.Count, c.Vertices[0] = 1, geom.Vec2{}
	case x == 0 || y == 0:
		c.Count, c.Vertices[0], c.Vertices[1] = 2, geom.V(-x, -y), geom.V(x, y)
		c.findNormals()
	default:
		c.Count = 4
		c.Vertices[0], c.Vertices[1], c.Vertices[2], c.Vertices[3] = geom.V(-x, -y), geom.V(x, -y), geom.V(x, y), geom.V(-x, y)
		c.Normals[0], c.Normals[1], c.Normals[2], c.Normals[3] = geom.V(0, -1), geom.V(1, 0), geom.V(0, 1), geom.V(-1, 0)
	}
}

func (c *Convex) findNormals() {
	for i, v := range c.Core() {
		c.Normals[i] = geom.Vec2{}.Add(v.Sub(c.Vertices[c.Next(i)]).Perp().Unit()) // the sum turns −0 into 0
	}
}

// Core returns the vertices.
func (c *Convex) Core() []geom.Vec2 { return c.Vertices[:c.Count] }

// Faces returns the normals. A circle has none.
func (c *Convex) Faces() []geom.Vec2 {
	if c.Count == 1 {
		return nil
	}
	return c.Normals[:c.Count]
}

// HasFace reports whether n is the normal of one of c's faces.
func (c *Convex) HasFace(n geom.Vec2) bool {
	return slices.ContainsFunc(c.Faces(), func(face geom.Vec2) bool { return Parallel(face, n) })
}

// Next returns the vertex after one.
func (c *Convex) Next(vertex int) int { return (vertex + 1) * branchless.Count(vertex+1 != c.Count) }

// Previous returns the vertex before one.
func (c *Convex) Previous(vertex int) int { return vertex - 1 + c.Count*branchless.Count(vertex == 0) }

// Farthest returns the vertex that lies farthest along the unit vector n, and how far c reaches that way.
func (c *Convex) Farthest(n geom.Vec2) (vertex int, reach float64) {
	reach = math.Inf(-1)
	for i, v := range c.Core() {
		if along := v.Dot(n); along > reach {
			vertex, reach = i, along
		}
	}
	return vertex, reach + c.Radius
}

// height returns how far a face is from the centre. Both faces of a segment
// are measured at one end, or rounding could make it thinner than nothing.
func (c *Convex) height(face int) float64 {
	if c.Count == 2 {
		return c.Vertices[0].Dot(c.Normals[face])
	}
	return c.Vertices[face].Dot(c.Normals[face])
}

// extent returns how far c's core extends along n.
func (c *Convex) extent(n geom.Vec2) float64 {
	reach := c.Vertices[0].Dot(n)
	for _, v := range c.Vertices[1:c.Count] {
		if along := v.Dot(n); along > reach {
			reach = along
		}
	}
	return reach
}

// Support returns the point of s that lies farthest along the unit vector n.
func (s *Shape) Support(n geom.Vec2) geom.Vec2 {
	var c Convex
	c.Set(s)
	vertex, _ := c.Farthest(n)
	return c.Vertices[vertex].Add(n.Scale(s.Radius))
}

// CoreReach returns the distance from a point to the farthest vertex of s's core.
// Turning about that point moves s as it moves a vertex: the radius adds nothing.
func (s *Shape) CoreReach(point geom.Vec2) float64 {
	var c Convex
	c.Set(s)
	square := 0.0
	for _, v := range c.Core() {
		square = max(square, v.Sub(point).Dot(v.Sub(point)))
	}
	return math.Sqrt(square)
}

// sameDirection is the sine of the angle under which two unit vectors differ only by rounding.
const sameDirection = 1e-9

// Parallel reports whether two unit vectors point the same way, but for rounding.
func Parallel(n, m geom.Vec2) bool { return math.Abs(n.Cross(m)) <= sameDirection && n.Dot(m) > 0 }

// Straightened returns the unit vector n, or the axis from which it differs only by rounding.
func Straightened(n geom.Vec2) geom.Vec2 {
	switch {
	case math.Abs(n.X) <= sameDirection:
		return geom.V(0, sign(n.Y))
	case math.Abs(n.Y) <= sameDirection:
		return geom.V(sign(n.X), 0)
	}
	return n
}

func boundsOf(points []geom.Vec2) geom.Rect {
	bounds := geom.Rect{Min: points[0], Max: points[0]}
	for _, p := range points[1:] {
		bounds = bounds.Union(geom.Rect{Min: p, Max: p})
	}
	return bounds
}
