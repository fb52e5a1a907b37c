package body

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// FixedGroup returns a present body and those that fixed joints hold to it, in the order of their ids. A static body
// that it reaches is left out, with what lies beyond. The group is anchored if it has or reaches any that is not dynamic.
func (s *Store) FixedGroup(b *Body) (members []*Body, anchored bool) {
	held := map[ID][]*Body{}
	for _, slot := range s.Joints {
		if j := &s.Bodies[slot].options.Joint; j.Kind == FixedJoint {
			if first, second, holds := s.JointEnds(j); holds {
				held[first.ID], held[second.ID] = append(held[first.ID], second), append(held[second.ID], first)
			}
		}
	}
	members, anchored = []*Body{b}, b.Kind != Dynamic
	seen := map[ID]bool{b.ID: true}
	for i := 0; i < len(members); i++ {
		for _, other := range held[members[i].ID] {
			anchored = anchored || other.Kind != Dynamic
			if other.Movable() && !seen[other.ID] {
				seen[other.ID], members = true, append(members, other)
			}
		}
	}
	slices.SortFunc(members, func(a, b *Body) int { return cmp.Compare(a.ID, b.ID) })
	return members, anchored
}

// MassOf returns a present body's mass and how that is spread, in its own axes. For one with no Angle it goes through the shapes.
func MassOf(b *Body) shape.Mass {
	if b.Has(HasAngle) {
		return shape.Mass{Mass: b.Mass, Center: b.Compound.Center, Inertia: b.Compound.Inertia}
	}
	var shapes shape.Mass
	if b.Compound != nil {
		shapes = b.Compound.Mass(b.options.Material, new([]tiles.Use))
	} else {
		shapes = (&shape.Part{Shape: b.Collider.Primitive()}).Mass(b.options.Material)
	}
	if shapes.Mass == 0 {
		return shape.Mass{Mass: b.Mass}
	}
	return shape.Mass{Mass: b.Mass, Center: shapes.Center, Inertia: float64(shapes.Inertia / shapes.Mass * b.Mass)}
}
