package components

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Scaled returns c stretched from the body's origin by a factor above 0 along each axis.
//
// Each part keeps its surface. Round corners stay round: their radius goes by the larger factor, as far
// as it fits, so a squashed circle is a capsule. A turned box keeps its right angles.
func (c ColliderData) Scaled(factor geom.Vec2) ColliderData {
	if !(factor.X > 0 && factor.Y > 0) {
		return ColliderData{} // which is reported when a body has it
	}
	return c.edited(func(p shape.Part) shape.Part {
		upright, rot := p.Upright()
		p.Offset = exact.RoundVec(p.Offset.Mul(factor))
		if p.Outline.Exists() {
			points := p.Outline.Points()
			for i := range points {
				points[i] = rot.Apply(points[i]).Mul(factor)
			}
			p.Angle = 0
			return p.WithOutline(points, p.Outline.Closed())
		}
		own := geom.V(rot.Apply(geom.V(1, 0)).Mul(factor).Len(), rot.Apply(geom.V(0, 1)).Mul(factor).Len())
		upright.Half, upright.LowHeight = exact.RoundVec(upright.Half.Mul(own)), exact.Round(float64(upright.LowHeight*own.Y))
		upright.Radius = min(exact.Round(float64(upright.Radius*max(own.X, own.Y))), upright.Half.X, upright.Half.Y)
		p.Shape = upright
		return p.WithAngle(p.Angle)
	})
}

// SolidBounds is [ColliderData.Bounds] without the sensors, unless c has nothing else.
func (c ColliderData) SolidBounds() geom.Rect {
	if (*shape.Collider)(&c).IsPrimitive() {
		return c.Bounds()
	}
	var bounds geom.Rect
	found := false
	for part := range shape.Collider(c).Parts() {
		switch {
		case part.Sensor:
		case found:
			bounds = bounds.Union(part.Extent())
		default:
			bounds, found = part.Extent(), true
		}
	}
	if !found {
		return c.Bounds()
	}
	return bounds
}

// SolidArea returns the summed area, in px², of the parts that give c its mass: all but the sensors, unless it has nothing else.
func (c ColliderData) SolidArea() float64 {
	var solid, sensors float64
	for part := range shape.Collider(c).Parts() {
		if part.Sensor {
			sensors += part.Area()
		} else if !part.Proxy {
			solid += part.Area()
		}
	}
	return cmp.Or(solid, sensors)
}
