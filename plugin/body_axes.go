package plugin

import "github.com/ballast/ballast/geom"

// ToWorld returns where a point of the body, from its Pos and in its axes, is in the world.
func (b Body) ToWorld(point geom.Vec2) geom.Vec2 { return b.Pos.Add(point.Rotate(b.Angle)) }

// ToLocal returns a point of the world in the body's axes, from its Pos.
func (b Body) ToLocal(point geom.Vec2) geom.Vec2 { return point.Sub(b.Pos).Rotate(-b.Angle) }

// VelAt returns the velocity of the body at a point, both in the world.
// Give it to what is spawned aboard a ship, or fired from it.
func (b Body) VelAt(point geom.Vec2) geom.Vec2 {
	// v + ω × r
	return b.Vel.Add(point.Sub(b.CenterOfMass).Perp().Scale(b.Spin))
}
