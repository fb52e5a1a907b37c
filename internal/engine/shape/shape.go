// Package shape is the geometry of single convex shapes: what they are made
// of, how far apart two are, and when one that moves first meets another.
package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// Shape is a box around the origin whose corners are rounded, or of which one corner is cut off. That
// covers boxes, circles, capsules and slopes; with no size at all it is a point. Those are upright, and
// have quick and exact code of their own. A general shape is one of them turned, or a piece of an Outline.
type Shape struct {
	Half      geom.Vec2 // half the size of its bounds, before it is turned
	Radius    float64   // of the corners; zero on a slope
	LowHeight float64   // a slope's height at its low end
	Slope     Corner    // a slope's solid corner

	general bool // it has a rot or a piece
	rot     Rot
	piece   piece
}

// Corner names a corner of a box, or none.
type Corner uint8

// The corners.
const (
	NoCorner Corner = iota
	BottomLeft
	BottomRight
	TopLeft
	TopRight
)

// Sign points from a box's centre towards the corner.
func (c Corner) Sign() geom.Vec2 {
	sign := geom.V(-1, 1)
	if c == BottomRight || c == TopRight {
		sign.X = 1
	}
	if c == TopLeft || c == TopRight {
		sign.Y = -1
	}
	return sign
}

// Mirrored returns the corner after flipping the box along each chosen axis.
func (c Corner) Mirrored(x, y bool) Corner {
	if c > TopRight {
		return c // it is reported when a body has it
	}
	if x {
		c = [...]Corner{BottomLeft: BottomRight, BottomRight: BottomLeft, TopLeft: TopRight, TopRight: TopLeft}[c]
	}
	if y {
		c = [...]Corner{BottomLeft: TopLeft, TopLeft: BottomLeft, BottomRight: TopRight, TopRight: BottomRight}[c]
	}
	return c
}

// IsBox reports whether s is a plain upright box.
func (s *Shape) IsBox() bool { return s.Radius == 0 && s.Slope == NoCorner && !s.general }

// IsGeneral reports whether s is turned, or a piece of an outline.
func (s *Shape) IsGeneral() bool { return s.general }

// Bounds returns the bounds of s when centred on a point.
func (s *Shape) Bounds(center geom.Vec2) geom.Rect {
	if s.general && !s.rot.IsUpright() {
		return s.turnedBounds().Add(center)
	}
	return s.UprightBounds(center)
}

// UprightBounds is Bounds for a shape that is not turned. Unlike Bounds it is inlined.
func (s *Shape) UprightBounds(center geom.Vec2) geom.Rect {
	return geom.Rect{Min: center.Sub(s.Half), Max: center.Add(s.Half)}
}

func (s *Shape) turnedBounds() geom.Rect {
	if s.Slope == NoCorner && !s.IsPiece() {
		half := s.rot.extent(s.Half.Sub(geom.V(s.Radius, s.Radius)))
		return geom.Rect{Min: half.Neg(), Max: half}.Grow(s.Radius)
	}
	var c Convex
	c.Set(s)
	return boundsOf(c.Core())
}

// Area returns the area of s, which must not be a piece.
func (s *Shape) Area() float64 {
	if s.Slope != NoCorner {
		return float64(s.Half.X * (float64(2*s.Half.Y) + s.LowHeight))
	}
	return float64(4*s.Half.X*s.Half.Y) - float64((4-math.Pi)*s.Radius*s.Radius)
}

// Incline returns the ends of an upright slope's slanted face.
func (s *Shape) Incline() (low, high geom.Vec2) {
	sign := s.Slope.Sign()
	return geom.V(-s.Half.X, s.Half.Y-s.LowHeight).Mul(sign), geom.V(s.Half.X, -s.Half.Y).Mul(sign)
}

// InclineNormal returns the outward normal of an upright slope's slanted face.
func (s *Shape) InclineNormal() geom.Vec2 {
	rise := float64(2*s.Half.Y) - s.LowHeight
	return geom.V(-rise, float64(-2*s.Half.X)).Mul(s.Slope.Sign()).Unit()
}

// Core appends the vertices of s without its radius, in order round its edge.
func (s *Shape) Core(dst []geom.Vec2) []geom.Vec2 {
	if !s.general {
		return s.uprightCore(dst)
	}
	var c Convex
	c.Set(s)
	return append(dst, c.Core()...)
}

func (s *Shape) uprightCore(dst []geom.Vec2) []geom.Vec2 {
	if s.Slope == NoCorner {
		x, y := s.Half.X-s.Radius, s.Half.Y-s.Radius
		return append(dst, geom.V(-x, -y), geom.V(x, -y), geom.V(x, y), geom.V(-x, y))
	}
	sign := s.Slope.Sign()
	low, high := s.Incline()
	dst = append(dst, low, high, s.Half.Mul(sign))
	if s.LowHeight > 0 {
		dst = append(dst, geom.V(-s.Half.X, s.Half.Y).Mul(sign))
	}
	return dst
}

// IsIncline reports whether n is the outward normal of a slanted face of s.
func (s *Shape) IsIncline(n geom.Vec2) bool {
	if !s.general {
		return s.Slope != NoCorner && n == s.InclineNormal()
	}
	var c Convex
	c.Set(s)
	return !IsAxis(n) && c.HasFace(n)
}
