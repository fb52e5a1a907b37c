package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Separation is the signed distance between two shapes, and its direction.
type Separation struct {
	Normal geom.Vec2 // the shortest way out, from the second shape to the first
	Dist   float64   // negative where they overlap
	Corner bool      // they face each other corner to corner, so either may slide past
}

// Separate returns the separation of a and b when a's centre is offset from b's.
//
// Where two ways out are equally short an incline wins, then the upright one; of two shapes with equal centres, a
// leaves upwards. Between sharp corners that are under exact.BreakingThreshold apart, Dist is measured along Normal.
func Separate(a, b *Shape, offset geom.Vec2) Separation {
	if a.general || b.general {
		return generalSeparation(a, b, offset)
	}
	if a.Slope != NoCorner || b.Slope != NoCorner {
		return slopeSeparation(a, b, offset)
	}
	return SeparateRounded(a.Half.Add(b.Half), a.Radius+b.Radius, offset)
}

// SeparateRounded is Separate for two upright shapes that are not slopes, given
// the sums of their half-sizes and of their radii. Their Minkowski difference is a rounded box:
// with (x, y) = |offset| − half, the distance is max(x, y) beside a face and |(x, y) + radius| − radius beside an arc.
func SeparateRounded(half geom.Vec2, radius float64, offset geom.Vec2) Separation {
	x, y := math.Abs(offset.X)-half.X, math.Abs(offset.Y)-half.Y
	gap := Separation{Normal: geom.V(0, sign(offset.Y)), Dist: y, Corner: radius == 0 && x >= -exact.Touch && y >= -exact.Touch}
	if x > y {
		gap.Normal, gap.Dist = geom.V(sign(offset.X), 0), x
	}
	if x+radius <= 0 || y+radius <= 0 || radius == 0 && gap.Dist <= exact.BreakingThreshold {
		return gap
	}
	return gap.orArc(geom.V(x+radius, y+radius).Mul(signs(offset)), radius)
}

// sign returns 1 for a positive number and otherwise -1. It has no branch, for a crowd would mispredict it.
func sign(x float64) float64 { return -math.Copysign(1, 0-x) }

func signs(v geom.Vec2) geom.Vec2 { return geom.V(sign(v.X), sign(v.Y)) }

// orArc returns the separation from the arc round a vertex, unless the flat face
// beside it is as good. That keeps a ball from feeling the seams of a floor.
func (flat Separation) orArc(fromVertex geom.Vec2, radius float64) Separation {
	length := fromVertex.Len()
	if length-radius-flat.Dist <= exact.Touch {
		return flat
	}
	return Separation{Normal: geom.V(fromVertex.X/length, fromVertex.Y/length), Dist: snapToZero(length - radius)}
}

// snapToZero drops what rounding to the number grid leaves on a slope or an arc.
func snapToZero(dist float64) float64 {
	if math.Abs(dist) < exact.Noise {
		return 0
	}
	return dist
}

func slopeSeparation(a, b *Shape, offset geom.Vec2) Separation {
	var store [6]edge
	m := slopeDifference(a, b, &store)
	face := &m.edges[0]
	out := face.distance(offset)
	for i := 1; i < len(m.edges); i++ {
		bias := 0.0
		if !IsAxis(face.normal) {
			bias = exact.Noise
		}
		if d := m.edges[i].distance(offset); d > out+bias {
			face, out = &m.edges[i], d
		}
	}
	gap := Separation{Normal: face.normal, Dist: out - m.radius}
	if !IsAxis(face.normal) {
		gap.Dist = snapToZero(gap.Dist)
	}
	if m.radius == 0 && out <= exact.BreakingThreshold {
		gap.Corner = out >= -exact.Touch && face.nearEnd(offset, exact.Touch)
		return gap
	}
	if out <= 0 {
		return gap
	}
	return gap.orArc(m.fromNearest(offset), m.radius)
}

// ContactPoint returns the middle of where a meets b, measured from b's centre.
func ContactPoint(a, b *Shape, offset, normal geom.Vec2) geom.Vec2 {
	if a.IsBox() && b.IsBox() && IsAxis(normal) {
		low, high := offset.Sub(a.Half), offset.Add(a.Half)
		return geom.V(max(low.X, -b.Half.X)+min(high.X, b.Half.X), max(low.Y, -b.Half.Y)+min(high.Y, b.Half.Y)).Scale(0.5)
	}
	var storeA, storeB [MaxVertices]geom.Vec2
	faceA, faceB := faceOf(a.Core(storeA[:0]), normal.Neg()), faceOf(b.Core(storeB[:0]), normal)
	tangent := normal.Perp()
	shift := offset.Dot(tangent)
	along := max(faceB.low, shift-faceA.high) + min(faceB.high, shift-faceA.low)
	if a.general || b.general { // of two faces that are all but parallel, the tip of one may be past the end of the other
		if faceA.low == faceA.high && faceB.low < faceB.high {
			along = float64(2 * min(max(shift-faceA.low, faceB.low), faceB.high))
		} else if faceB.low == faceB.high && faceA.low < faceA.high {
			along = float64(2 * min(max(faceB.low, shift-faceA.high), shift-faceA.low))
		}
	}
	height := faceB.height + b.Radius + offset.Dot(normal) - faceA.height - a.Radius
	return normal.Scale(height).Add(tangent.Scale(along)).Scale(0.5)
}

// Distance returns the true separation of a shape and a point at offset from its
// centre, with none of the tolerances that contacts need.
func Distance(s *Shape, offset geom.Vec2) Separation {
	gap := Separate(&Shape{}, s, offset)
	core := s.Half.Sub(geom.V(s.Radius, s.Radius))
	away := offset.Sub(geom.Rect{Min: core.Neg(), Max: core}.Clamp(offset))
	if s.general {
		var whole difference
		whole.build(&Shape{}, s)
		away = whole.fromNearest(offset)
	} else if s.Slope != NoCorner {
		var store [6]edge
		m := slopeDifference(&Shape{}, s, &store)
		away = m.fromNearest(offset)
	}
	if away.IsZero() {
		return gap
	}
	return Separation{Normal: away.Unit(), Dist: away.Len() - s.Radius}
}
