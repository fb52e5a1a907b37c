package render

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Pose is where a body is in the world, and how it is turned about that point. The zero Pose is the world's own.
type Pose struct {
	Pos   geom.Vec2
	Angle float64
}

// ToWorld returns where a point in the body's axes is in the world.
func (p Pose) ToWorld(point geom.Vec2) geom.Vec2 { return p.Pos.Add(point.Rotate(p.Angle)) }

// ToLocal returns a point of the world in the body's axes.
func (p Pose) ToLocal(point geom.Vec2) geom.Vec2 { return point.Sub(p.Pos).Rotate(-p.Angle) }

// tilemapSite returns the site of a tilemap's art. One that stands still and upright lies in the world itself,
// as its neighbours do; see placement.
func tilemapSite(body *donburi.Entry, pose Pose) site {
	if pose.Angle == 0 && isStatic(body) {
		corner := valueOf(body, components.Pos)
		return site{Pose: Pose{Pos: pose.Pos.Sub(corner)}, corner: corner}
	}
	return site{Pose: pose}
}

func isStatic(body *donburi.Entry) bool {
	return !body.HasComponent(components.Vel) && !body.HasComponent(components.Mount)
}

// valueOf returns a component's value, or zero if the entry lacks it.
func valueOf[T any](entry *donburi.Entry, component *donburi.ComponentType[T]) (value T) {
	if entry.HasComponent(component) {
		value = component.GetValue(entry)
	}
	return value
}
