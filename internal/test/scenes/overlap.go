package scenes

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
)

// Overlap returns the deepest overlap, in metres, from positions and angles
// alone: the shortest move that would part two shapes. It counts two dynamic
// bodies, and a dynamic body that turns against any other, but no ghost.
//
// It shares no geometry with the engine, so that it can judge it.
func Overlap(bodies []Body) float64 {
	var shapes []placed
	for i := range bodies {
		if bodies[i].Ghost {
			continue
		}
		for _, s := range bodies[i].Shapes() {
			shapes = append(shapes, place(s, &bodies[i]))
		}
	}
	slices.SortFunc(shapes, func(a, b placed) int { return cmp.Compare(a.bounds.Min.X, b.bounds.Min.X) })
	deepest := 0.0
	for i := range shapes {
		a := &shapes[i]
		for j := i + 1; j < len(shapes) && shapes[j].bounds.Min.X < a.bounds.Max.X; j++ {
			b := &shapes[j]
			if b.bounds.Min.Y < a.bounds.Max.Y && a.bounds.Min.Y < b.bounds.Max.Y && counted(a.body, b.body) {
				deepest = max(deepest, depth(a.Shape, b.Shape))
			}
		}
	}
	return deepest
}

func counted(a, b *Body) bool {
	return a != b && (a.Dynamic() && (b.Dynamic() || a.Turns) || b.Dynamic() && b.Turns)
}

// placed is a shape in the world.
type placed struct {
	Shape
	bounds geom.Rect
	body   *Body
}

func place(s Shape, b *Body) placed {
	p := placed{Shape: Shape{Radius: s.Radius}, bounds: nowhere(), body: b}
	for _, v := range s.Vertices {
		v = b.Pos.Add(v.Rotate(b.Angle))
		p.Vertices = append(p.Vertices, v)
		p.bounds = p.bounds.Union(geom.Rect{Min: v, Max: v}.Grow(s.Radius))
	}
	return p
}

// depth is how far two shapes overlap, and is not positive if they are apart.
// The shortest way out is across an edge or, between round corners, along the
// line from one vertex to another.
func depth(a, b Shape) float64 {
	least := depthAlong(geom.V(1, 0), a, b) // circles with one centre have no other axis
	for _, outline := range [][]geom.Vec2{a.Vertices, b.Vertices} {
		for i, p := range outline {
			edge := outline[(i+1)%len(outline)].Sub(p)
			least = min(least, depthAlong(edge.Perp(), a, b))
		}
	}
	for _, p := range a.Vertices {
		for _, q := range b.Vertices {
			least = min(least, depthAlong(q.Sub(p), a, b))
		}
	}
	return least
}

// depthAlong is the shorter of the two moves along an axis that part the shapes.
func depthAlong(axis geom.Vec2, a, b Shape) float64 {
	if axis.IsZero() {
		return math.Inf(1)
	}
	axis = axis.Unit()
	return min(a.reach(axis)+b.reach(axis.Neg()), a.reach(axis.Neg())+b.reach(axis))
}

// reach is how far s extends in a direction.
func (s Shape) reach(direction geom.Vec2) float64 {
	farthest := math.Inf(-1)
	for _, v := range s.Vertices {
		farthest = max(farthest, v.Dot(direction))
	}
	return farthest + s.Radius
}
