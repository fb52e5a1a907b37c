package components

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Collider gives a body its shapes.
var Collider = named("Collider", ColliderData{})

// ColliderData is one or more shapes, called parts, each centred on the body's
// [Pos] unless it has an offset. It is a value: methods return a changed copy,
// and == compares contents in constant time.
//
// Sides run from 1/256 to 2²⁷ px, and there are at most 1,024 parts. A body
// with any other collider, such as the zero value, is set aside and reported.
type ColliderData shape.Collider

// Corner names the corner of its bounds that a slope fills.
type Corner uint8

// The corners. A floor that rises to the right, /, fills the BottomRight.
const (
	BottomLeft  = Corner(shape.BottomLeft)
	BottomRight = Corner(shape.BottomRight)
	TopLeft     = Corner(shape.TopLeft)
	TopRight    = Corner(shape.TopRight)
)

// Box returns an upright box.
func Box(width, height float64) ColliderData { return RoundedBox(width, height, 0) }

// Circle returns a circle.
func Circle(radius float64) ColliderData {
	diameter := float64(2 * float64(radius))
	return Capsule(diameter, diameter)
}

// Capsule returns a box whose two shorter sides are half circles: upright if
// it is taller than wide, and level otherwise.
func Capsule(width, height float64) ColliderData {
	return RoundedBox(width, height, float64(min(width, height)/2))
}

// RoundedBox returns a box whose corners have a radius of up to half its shorter side.
func RoundedBox(width, height, radius float64) ColliderData {
	return single(shape.Shape{Half: halved(width, height), Radius: exact.Round(radius)})
}

// Slope returns the right triangle that fills one corner of a box.
func Slope(width, height float64, solid Corner) ColliderData {
	return single(shape.Shape{Half: halved(width, height), Slope: slopeCorner(solid)})
}

// slopeCorner keeps a missing corner wrong, so that it is reported and does not become a box.
func slopeCorner(c Corner) shape.Corner {
	if c == 0 {
		return shape.TopRight + 1
	}
	return shape.Corner(c)
}

func halved(width, height float64) geom.Vec2 {
	return exact.RoundVec(geom.V(width, height).Scale(0.5))
}

func single(s shape.Shape) ColliderData {
	return ColliderData(shape.NewCollider(shape.Part{Shape: s}))
}

// Polygon returns the shape inside an outline, whose points are measured from
// the body's origin. It may run either way round, repeat a point, and be concave.
//
// It takes up to 256 points. A body with more, or with an outline that crosses
// or touches itself or has no area, is set aside and reported.
func Polygon(points ...geom.Vec2) ColliderData {
	return ColliderData(shape.NewCollider(shape.Part{}.WithOutline(points, true)))
}

// Polyline returns terrain: a line of no thickness through 2 to 16,384 points, which are
// measured from the body's origin. It blocks from both sides, and nothing catches
// on its corners. It is a loop if it ends where it starts.
func Polyline(points ...geom.Vec2) ColliderData {
	return ColliderData(shape.NewCollider(shape.Part{}.WithOutline(points, false)))
}

// Compound returns a collider with the parts of all the given ones, in order,
// less any that is the zero value.
func Compound(colliders ...ColliderData) ColliderData {
	var parts []shape.Part
	for _, c := range colliders {
		if c != (ColliderData{}) {
			parts = slices.AppendSeq(parts, shape.Collider(c).Parts())
		}
	}
	return ColliderData(shape.NewCollider(parts...))
}

func (c ColliderData) edited(edit func(shape.Part) shape.Part) ColliderData {
	parts := make([]shape.Part, 0, 4)
	for part := range shape.Collider(c).Parts() {
		parts = append(parts, edit(part))
	}
	return ColliderData(shape.NewCollider(parts...))
}

// Moved returns c with every part moved by offset.
func (c ColliderData) Moved(offset geom.Vec2) ColliderData {
	return c.edited(func(p shape.Part) shape.Part {
		p.Offset = exact.RoundVec(p.Offset.Add(offset))
		return p
	})
}

// Turned returns c turned about the body's origin by an angle in radians,
// clockwise on the screen. A box that is turned by quarters is still an upright box.
// Its one-way faces, its conveyors and its flows turn with it.
func (c ColliderData) Turned(angle float64) ColliderData {
	return c.edited(func(p shape.Part) shape.Part {
		p.Offset = exact.RoundVec(p.Offset.Rotate(angle))
		return p.WithSurfaceTurned(angle).WithAngle(p.Angle + angle)
	})
}

// AsSensor returns c with parts that report overlaps and block nothing.
func (c ColliderData) AsSensor() ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.Sensor = true; return p })
}

// AsFluid returns c with parts that are sensors, and full of a fluid. The zero FluidData goes back to the body's [Fluid].
func (c ColliderData) AsFluid(fluid FluidData) ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.Sensor, p.Fluid = true, shape.Fluid(fluid); return p })
}

// OneWay returns c with parts that block on the given faces only, as a one-way [Tile] does. The faces are
// in the body's axes: one that is slanted counts as the side to which it looks most nearly.
func (c ColliderData) OneWay(faces Direction) ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.Blocks = faces.blocking(); return p })
}

// WithSurfaceVel returns c with parts that are conveyors. Their surface moves
// at vel, in px/s and in the body's axes, besides the body's own [SurfaceVel].
func (c ColliderData) WithSurfaceVel(vel geom.Vec2) ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.SurfaceVel = vel; return p })
}

// AsHull returns c with parts that stand in for the body's own [Tilemap]
// against other tilemaps, and meet nothing else. So a ship is tiles to its crew
// and a few boxes to other ships. Hull parts weigh nothing, and queries skip them.
// In a fluid they displace it instead of the tiles, so a hollow boat floats.
func (c ColliderData) AsHull() ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.Proxy = true; return p })
}

// WithMaterial returns c with parts that have their own material.
func (c ColliderData) WithMaterial(material MaterialData) ColliderData {
	return c.edited(func(p shape.Part) shape.Part {
		p.Material, p.OwnMaterial = shape.Material(material), true
		return p
	})
}

// WithLayers returns c with parts that have their own layers. The zero
// LayersData goes back to the body's.
func (c ColliderData) WithLayers(layers LayersData) ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.Layers = shape.Layers(layers); return p })
}

// WithValue returns c with parts that carry a value for the game, which
// contacts, events and queries report.
func (c ColliderData) WithValue(value int32) ColliderData {
	return c.edited(func(p shape.Part) shape.Part { p.Value = value; return p })
}

// Parts returns each of c's parts as a collider of its own.
func (c ColliderData) Parts() []ColliderData {
	var parts []ColliderData
	for part := range shape.Collider(c).Parts() {
		parts = append(parts, ColliderData(shape.NewCollider(part)))
	}
	return parts
}

// Bounds returns the bounds of all of c's parts, from the body's origin.
func (c ColliderData) Bounds() geom.Rect {
	if c := (*shape.Collider)(&c); c.IsPrimitive() {
		half, _ := c.PrimitiveSize()
		return geom.Rect{Min: geom.Vec2{}.Sub(half), Max: half}
	}
	var bounds geom.Rect
	first := true
	for part := range shape.Collider(c).Parts() {
		if first {
			bounds, first = part.Extent(), false
		}
		bounds = bounds.Union(part.Extent())
	}
	return bounds
}
