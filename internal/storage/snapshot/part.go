package snapshot

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/storage/format1"
)

// Colliders returns the codec of a column of colliders, which are lists of parts.
func Colliders(name string) *Codec[shape.Collider] {
	lists := Lists(name, storedPart, livePart)
	return &Codec[shape.Collider]{
		Schema: lists.Schema,
		Put: func(s *Snapshot, c *shape.Collider) Ref {
			return remembered(&s.written.colliders, *c, func() Ref {
				parts := slices.Collect(c.Parts())
				return lists.Put(s, &parts)
			})
		},
		Get: func(s *Snapshot, ref Ref, c *shape.Collider) (err error) {
			*c = remembered(&s.read.colliders, ref, func() shape.Collider {
				var parts []shape.Part
				err = lists.Get(s, ref, &parts)
				return shape.NewCollider(parts...)
			})
			return err
		},
	}
}

func storedPart(p *shape.Part) format1.Part {
	return format1.Part{
		Shape:  format1.Shape{Half: format1.Vec2(p.Half), Radius: p.Radius, Lip: p.LowHeight, Slope: uint8(p.Slope)},
		Offset: format1.Vec2(p.Offset), Material: format1.Material(p.Material), Layers: format1.Layers(p.Layers),
		SurfaceVel: format1.Vec2(p.SurfaceVel), Value: p.Value, Blocks: uint8(p.Blocks),
		OwnMaterial: p.OwnMaterial, Sensor: p.Sensor, Hull: p.Proxy,
	}
}

func livePart(p *format1.Part) shape.Part {
	return shape.Part{
		Shape:  shape.Shape{Half: geom.Vec2(p.Shape.Half), Radius: p.Shape.Radius, LowHeight: p.Shape.Lip, Slope: shape.Corner(p.Shape.Slope)},
		Offset: geom.Vec2(p.Offset), Material: shape.Material(p.Material), Layers: shape.Layers(p.Layers),
		SurfaceVel: geom.Vec2(p.SurfaceVel), Value: p.Value, Blocks: shape.Sides(p.Blocks),
		OwnMaterial: p.OwnMaterial, Sensor: p.Sensor, Proxy: p.Hull,
	}
}
