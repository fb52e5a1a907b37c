package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/trig"
)

// MaxAngle is the largest angle, in radians either way, that anything may have.
const MaxAngle = trig.MaxAngle

// Rot is a rotation, clockwise on the screen. The zero Rot is upright, as {Cos: 1} is.
type Rot struct{ Cos, Sin float64 }

// RotOf returns the rotation by an angle. It is exact at whole quarter turns.
func RotOf(angle float64) Rot {
	if angle == 0 {
		return Rot{Cos: 1}
	}
	sin, cos := trig.SinCos(angle)
	return Rot{cos, sin}
}

// IsUpright reports whether r turns nothing.
func (r Rot) IsUpright() bool { return r.Sin == 0 && r.Cos >= 0 }

// Apply returns v turned by r.
func (r Rot) Apply(v geom.Vec2) geom.Vec2 {
	if r.IsUpright() {
		return v
	}
	return geom.Vec2{X: float64(r.Cos*v.X) - float64(r.Sin*v.Y), Y: float64(r.Sin*v.X) + float64(r.Cos*v.Y)}
}

// Unapply returns v turned back by r, which is v in the axes of a body that r turns.
func (r Rot) Unapply(v geom.Vec2) geom.Vec2 {
	if r.IsUpright() {
		return v
	}
	return geom.Vec2{X: float64(r.Cos*v.X) + float64(r.Sin*v.Y), Y: float64(r.Cos*v.Y) - float64(r.Sin*v.X)}
}

// Inverse returns the rotation that undoes r.
func (r Rot) Inverse() Rot { return Rot{r.Cos, 0 - r.Sin} }

// Mul returns the rotation by the sum of two angles. A rotation and its inverse cancel exactly.
// The result is never the zero Rot.
func (r Rot) Mul(other Rot) Rot {
	v := geom.V(other.Cos, other.Sin)
	if other.IsUpright() {
		v.X = 1
	}
	v = r.Apply(v)
	if v.Y == 0 {
		v.X = math.Copysign(1, v.X)
	}
	return Rot{v.X, v.Y}
}

// Bounds returns the bounds of a rectangle that is turned about the origin.
func (r Rot) Bounds(rect geom.Rect) geom.Rect {
	if r.IsUpright() {
		return rect
	}
	center, half := r.Apply(rect.Center()), r.extent(rect.Size().Scale(0.5))
	return geom.Rect{Min: center.Sub(half), Max: center.Add(half)}
}

// extent returns the half-size of the bounds of a turned box. r must not be the zero Rot.
func (r Rot) extent(half geom.Vec2) geom.Vec2 {
	cos, sin := math.Abs(r.Cos), math.Abs(r.Sin)
	return geom.V(half.Dot(geom.V(cos, sin)), half.Dot(geom.V(sin, cos)))
}

// Turned returns s turned about its centre. A circle stays as it is, and so far
// as it can a shape that is turned by quarters becomes an upright one, which is exact.
func (s Shape) Turned(r Rot) Shape {
	if r.IsUpright() || s.IsDisc() {
		return s
	}
	r = r.Mul(s.rot)
	s, _ = s.Upright()
	sideways := r.Cos == 0
	switch {
	case r.IsUpright():
	case s.general || s.Slope > TopRight || r.Sin != 0 && !sideways || sideways && s.LowHeight != 0:
		s.rot, s.general = r, true
	default:
		if sideways {
			s.Half = geom.V(s.Half.Y, s.Half.X)
		}
		if s.Slope != NoCorner {
			sign := r.Apply(s.Slope.Sign())
			s.Slope = BottomRight.Mirrored(sign.X < 0, sign.Y < 0)
		}
	}
	return s
}

// Upright returns s before it was turned, and the rotation that turns it.
func (s Shape) Upright() (Shape, Rot) {
	r := s.rot
	s.rot, s.general = Rot{}, s.IsPiece()
	return s, r
}

// IsDisc reports whether s is a circle or a point, which look the same at every angle.
func (s *Shape) IsDisc() bool { return s.Half.X == s.Radius && s.Half.Y == s.Radius }
