package plugin_test

import (
	"fmt"
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// A crate that is struck near its top tips over, and comes to rest on its side.
func ExamplePhysics_ImpulseAt() {
	world, physics := playground()

	crate := components.SpawnDynamic(world, geom.V(0, -8), components.Box(16, 16), components.Angle, components.Spin)
	physics.ImpulseAt(crate.Entity(), geom.V(90, 0), geom.V(-8, -16))

	play(physics, 120)
	fmt.Printf("%.2f quarter turns, at y = %.2f\n", components.Angle.GetValue(crate)/(math.Pi/2), components.Pos.Get(crate).Y)
	// Output: 1.00 quarter turns, at y = -8.00
}

// A paddle turns about one end, because that is where its centre of mass is put.
func ExamplePhysics_InterpolateAngle() {
	world, physics := playground()

	paddle := components.SpawnKinematic(world, geom.V(0, -100), geom.Vec2{}, components.Box(48, 4),
		components.Angle, components.Spin, components.CenterOfMass)
	components.CenterOfMass.SetValue(paddle, geom.V(-24, 0))
	components.Spin.SetValue(paddle, math.Pi/2)

	play(physics, 60)
	pos := components.Pos.GetValue(paddle)
	fmt.Printf("(%.0f, %.0f) at %.3f\n", pos.X, pos.Y, physics.InterpolateAngle(paddle.Entity(), 0.5))
	// Output: (-24, -76) at 1.558
}
