package components

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// CenterOfMass returns the point, from the body's origin, that a body of these tiles turns about
// if it has no [Material] or [CenterOfMass] of its own. Hull boxes weigh nothing.
func (t TilemapData) CenterOfMass() geom.Vec2 {
	compound := collide.Compound{Grids: tiles.Map(t).Grids()}
	return compound.Mass(shape.Material(Wood()), new([]tiles.Use)).Center
}
