package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/storage/format1"
)

// MaxOutlinePoints is the most points that the outlines of a snapshot's distinct colliders may have in all.
const MaxOutlinePoints = 1 << 21

// colliderCodec stores a collider as a list of parts, with their angles, outlines and fluids as its annex.
type colliderCodec struct {
	parts  *Codec[[]shape.Part]
	angles *Codec[[]format1.PartAngle]
	points *Codec[[]format1.OutlinePoint]
	traits traitCodec
}

// Colliders returns the codec of a column of colliders.
func Colliders(name string) *Codec[shape.Collider] {
	codec := colliderCodec{Lists(name, storedPart, livePart), plainLists[format1.PartAngle](), plainLists[format1.OutlinePoint](), newTraitCodec()}
	return &Codec[shape.Collider]{
		Schema: codec.parts.Schema,
		Put: func(s *Snapshot, c *shape.Collider) Ref {
			return remembered(&s.written.colliders, *c, func() Ref { return codec.put(s, slices.Collect(c.Parts())) })
		},
		Get: func(s *Snapshot, ref Ref, c *shape.Collider) (err error) {
			*c = remembered(&s.read.colliders, ref, func() shape.Collider {
				var parts []shape.Part
				parts, err = codec.get(s, ref)
				return shape.NewCollider(parts...)
			})
			return err
		},
	}
}

func plainLists[T any]() *Codec[[]T] {
	same := func(value *T) T { return *value }
	return Lists("", same, same)
}

func (c colliderCodec) put(s *Snapshot, parts []shape.Part) Ref {
	var angles []format1.PartAngle
	var points []format1.OutlinePoint
	var traits traits
	for i := range parts {
		p := &parts[i]
		traits.add(p)
		if p.Angle != 0 {
			angles = append(angles, format1.PartAngle{Part: uint32(i), Angle: p.Angle})
		}
		for _, at := range p.Outline.Points() {
			points = append(points, format1.OutlinePoint{Part: uint32(i), Closed: p.Outline.Closed(), At: format1.Vec2(at)})
		}
	}
	extra := c.traits.put(s, &traits)
	if angles != nil {
		extra[anglesAnnex] = optionalRef{c.angles.Put(s, &angles), true}
	}
	if points != nil {
		extra[outlinesAnnex] = optionalRef{c.points.Put(s, &points), true}
	}
	return s.withAnnex(c.parts.Put(s, &parts), extra)
}

var errAnnexOrder = errors.New("it is corrupt: its angles or outlines are out of order, or for a part that it does not have")

func (c colliderCodec) get(s *Snapshot, ref Ref) (parts []shape.Part, err error) {
	var angles []format1.PartAngle
	var points []format1.OutlinePoint
	var traits traits
	extra := s.annexes[ref]
	if err := cmp.Or(c.parts.Get(s, ref, &parts), getOptional(s, c.angles, extra[anglesAnnex], &angles),
		getOptional(s, c.points, extra[outlinesAnnex], &points), c.traits.get(s, ref, &traits)); err != nil {
		return nil, err
	}
	s.read.points += len(points)
	if s.read.points > MaxOutlinePoints {
		return nil, fmt.Errorf("it is too large: its outlines have more than %d points", MaxOutlinePoints)
	}
	for i := range parts {
		p := &parts[i]
		traits.take(p)
		if len(angles) > 0 && angles[0].Part == uint32(i) {
			p.Angle, angles = angles[0].Angle, angles[1:]
		}
		var outline []geom.Vec2
		for len(outline) < len(points) && points[len(outline)].Part == uint32(i) && points[len(outline)].Closed == points[0].Closed {
			outline = append(outline, geom.Vec2(points[len(outline)].At))
		}
		if outline != nil {
			*p, points = p.WithOutline(outline, points[0].Closed), points[len(outline):]
		} else {
			*p = p.WithAngle(p.Angle)
		}
	}
	if len(angles) > 0 || len(points) > 0 {
		return nil, errAnnexOrder
	}
	return parts, traits.close()
}

func getOptional[T any](s *Snapshot, codec *Codec[T], ref optionalRef, value *T) error {
	if !ref.present {
		return nil
	}
	return codec.Get(s, ref.Ref, value)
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
