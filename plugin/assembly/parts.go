package assembly

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// partsOf returns a collider's hull parts, and the rest.
func partsOf(collider shape.Collider) (hull, rest []shape.Part) {
	if collider == (shape.Collider{}) {
		return nil, nil
	}
	for part := range collider.Parts() {
		if part.Proxy {
			hull = append(hull, part)
		} else {
			rest = append(rest, part)
		}
	}
	return hull, rest
}

// refitted returns hull boxes for a map, with the surface of an old hull. It returns none if there was none.
func refitted(old []shape.Part, m tiles.Map) []shape.Part {
	if len(old) == 0 {
		return nil
	}
	boxes, _ := partsOf(m.Hull())
	for i, box := range boxes {
		boxes[i] = old[0]
		boxes[i].Shape, boxes[i].Offset, boxes[i].Outline, boxes[i].Angle = box.Shape, box.Offset, shape.Outline{}, 0
	}
	return boxes
}

// setCollider gives an entity some parts. It adds no component for none.
func (y yard) setCollider(entity donburi.Entity, parts ...[]shape.Part) {
	if all := slices.Concat(parts...); len(all) > 0 || y.has(entity, components.Collider) {
		set(y, entity, components.Collider, components.ColliderData(shape.NewCollider(all...)))
	}
}

// massOf returns what some shapes weigh by their own materials, or else by the body's.
func massOf(m tiles.Map, parts []shape.Part, material shape.Material) shape.Mass {
	var compound collide.Compound
	compound.Set(shape.NewCollider(parts...), m.Grids())
	return compound.Mass(material, new([]tiles.Use))
}
