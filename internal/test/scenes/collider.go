package scenes

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

func (b *Body) collider() components.ColliderData {
	if b.Sensor {
		return b.solidCollider().AsSensor()
	}
	return b.solidCollider()
}

func (b *Body) solidCollider() components.ColliderData {
	size := b.Half.Scale(2 * PixelsPerMetre)
	switch {
	case b.Parts != nil:
		parts := make([]components.ColliderData, len(b.Parts))
		for i, s := range b.Parts {
			parts[i] = s.collider()
		}
		return components.Compound(parts...)
	case b.Round:
		return components.Circle(size.X / 2)
	}
	return components.Box(size.X, size.Y)
}

// collider takes a capsule to be level, as all are in the scenes.
func (s Shape) collider() components.ColliderData {
	radius := float64(s.Radius * PixelsPerMetre)
	points := make([]geom.Vec2, len(s.Vertices))
	for i, v := range s.Vertices {
		points[i] = ToPixels(v)
	}
	switch len(points) {
	case 1:
		return components.Circle(radius).Moved(points[0])
	case 2:
		length := points[1].X - points[0].X
		return components.Capsule(length+float64(2*radius), 2*radius).Moved(points[0].Lerp(points[1], 0.5))
	}
	return components.Polygon(points...)
}
