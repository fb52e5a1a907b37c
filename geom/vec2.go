package geom

import (
	"math"

	"github.com/ballast/ballast/internal/base/trig"
)

// Vec2 is a point, a displacement or a velocity.
type Vec2 struct {
	X, Y float64
}

// V returns the vector (x, y).
func V(x, y float64) Vec2 { return Vec2{x, y} }

// Add returns v + w.
func (v Vec2) Add(w Vec2) Vec2 { return Vec2{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec2) Sub(w Vec2) Vec2 { return Vec2{v.X - w.X, v.Y - w.Y} }

// Neg returns -v.
func (v Vec2) Neg() Vec2 { return Vec2{-v.X, -v.Y} }

// Scale returns v times s.
func (v Vec2) Scale(s float64) Vec2 { return Vec2{float64(v.X * s), float64(v.Y * s)} }

// Mul returns v times w, axis by axis.
func (v Vec2) Mul(w Vec2) Vec2 { return Vec2{float64(v.X * w.X), float64(v.Y * w.Y)} }

// Dot returns the dot product of v and w.
func (v Vec2) Dot(w Vec2) float64 { return float64(v.X*w.X) + float64(v.Y*w.Y) }

// Cross returns the cross product of v and w. It is positive if w points clockwise of v on the screen.
func (v Vec2) Cross(w Vec2) float64 { return float64(v.X*w.Y) - float64(v.Y*w.X) }

// Rotate returns v turned by an angle in radians, clockwise on the screen, just as the
// physics turns a body. Whole quarter turns, such as math.Pi/2, are exact.
func (v Vec2) Rotate(angle float64) Vec2 {
	sin, cos := trig.SinCos(angle)
	return Vec2{float64(cos*v.X) - float64(sin*v.Y), float64(sin*v.X) + float64(cos*v.Y)}
}

// Angle returns the angle from the x axis to v, clockwise on the screen, from -π to π. The zero vector's is 0.
func (v Vec2) Angle() float64 { return Atan2(v.Y, v.X) }

// Perp returns v turned a quarter turn, clockwise on the screen: up becomes right.
func (v Vec2) Perp() Vec2 { return Vec2{-v.Y, v.X} }

// Len returns the length of v.
func (v Vec2) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v scaled to length 1, or the zero vector if v has no length.
func (v Vec2) Unit() Vec2 {
	length := v.Len()
	if length == 0 {
		return Vec2{}
	}
	return Vec2{v.X / length, v.Y / length}
}

// IsZero reports whether both of v's coordinates are zero.
func (v Vec2) IsZero() bool { return v.X == 0 && v.Y == 0 }

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec2) Lerp(w Vec2, t float64) Vec2 { return v.Add(w.Sub(v).Scale(t)) }
