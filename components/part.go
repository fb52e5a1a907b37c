package components

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// ShapeKind says what shape a part of a collider is.
type ShapeKind uint8

// The kinds of shape. The zero ColliderData has the kind 0.
const (
	BoxShape ShapeKind = iota + 1
	CircleShape
	CapsuleShape
	RoundedBoxShape
	SlopeShape
	PolygonShape
	PolylineShape
)

func (c ColliderData) first() (first shape.Part) {
	for first = range shape.Collider(c).Parts() {
		break
	}
	return first
}

// Kind returns the shape of c's first part. The other methods that read a
// part back do likewise; [ColliderData.Parts] gives each part of a compound in turn.
func (c ColliderData) Kind() ShapeKind {
	switch p := c.first(); {
	case c == ColliderData{}:
		return 0
	case p.Outline.Closed():
		return PolygonShape
	case p.Outline.Exists():
		return PolylineShape
	case p.Slope != shape.NoCorner:
		return SlopeShape
	case p.Radius == 0:
		return BoxShape
	case p.IsDisc():
		return CircleShape
	case p.Radius == min(p.Half.X, p.Half.Y):
		return CapsuleShape
	}
	return RoundedBoxShape
}

// Size returns the width and height of c's first part, before its [ColliderData.Angle] turns it.
func (c ColliderData) Size() geom.Vec2 { return c.first().Half.Scale(2) }

// Radius returns the radius of the round corners of c's first part, or 0 if they are sharp.
func (c ColliderData) Radius() float64 { return c.first().Radius }

// Angle returns how far c's first part is turned. It is 0 for a circle, and for a
// part that has become another upright shape, as a box does after a quarter turn.
func (c ColliderData) Angle() float64 { return c.first().Angle }

// Value returns the value that c's first part carries for the game.
func (c ColliderData) Value() int32 { return c.first().Value }

// IsSensor reports whether c's first part blocks nothing and reports overlaps.
func (c ColliderData) IsSensor() bool { return c.first().Sensor }

// Fluid returns the fluid of c's first part, which is zero unless it has one of its own.
func (c ColliderData) Fluid() FluidData { return FluidData(c.first().Fluid) }

// OneWayFaces returns the faces on which c's first part blocks if it is one-way, and otherwise 0.
func (c ColliderData) OneWayFaces() Direction { return Direction(c.first().Blocks) }

// Outline returns the corners of c's first part from the body's origin, clockwise on the screen; a
// polyline's come in their given order. Points that were repeated, or in a straight stretch, are left out.
//
// A round shape is all that is within its radius of these, so a circle has one and a capsule two. The zero ColliderData has none.
func (c ColliderData) Outline() []geom.Vec2 {
	if c == (ColliderData{}) {
		return nil
	}
	p := c.first()
	upright, rot := p.Upright()
	corners := p.Outline.Points()
	if corners == nil {
		var convex shape.Convex
		convex.Set(&upright)
		corners = convex.Core()
	}
	for i, corner := range corners {
		corners[i] = p.Offset.Add(rot.Apply(corner))
	}
	return corners
}
