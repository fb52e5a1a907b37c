package geom

// Rect is an upright rectangle from its top-left corner Min to its
// bottom-right corner Max. Its edges are part of it.
type Rect struct {
	Min, Max Vec2
}

// R returns the rectangle from (x0, y0) to (x1, y1).
func R(x0, y0, x1, y1 float64) Rect { return Rect{Vec2{x0, y0}, Vec2{x1, y1}} }

// Size returns the width and height of r.
func (r Rect) Size() Vec2 { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec2 { return r.Min.Add(r.Max).Scale(0.5) }

// Add returns r moved by v.
func (r Rect) Add(v Vec2) Rect {
	return Rect{Vec2{r.Min.X + v.X, r.Min.Y + v.Y}, Vec2{r.Max.X + v.X, r.Max.Y + v.Y}}
}

// Grow returns r with each edge moved outwards by margin.
func (r Rect) Grow(margin float64) Rect {
	return Rect{Vec2{r.Min.X - margin, r.Min.Y - margin}, Vec2{r.Max.X + margin, r.Max.Y + margin}}
}

// Union returns the smallest rectangle that holds both r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec2{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec2{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Contains reports whether p is inside r or on its edge.
func (r Rect) Contains(p Vec2) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Touches reports whether r and s share a point, if only on their edges.
func (r Rect) Touches(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Clamp returns the point of r that is nearest to p.
func (r Rect) Clamp(p Vec2) Vec2 {
	return Vec2{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}
