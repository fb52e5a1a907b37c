package plugin_test

import (
	"fmt"
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A hatch falls open as far as its limit, and a servo then shuts it.
func ExamplePhysics_Join() {
	world, physics := playground()
	wall := components.SpawnStatic(world, geom.V(-8, -100), components.Box(16, 16))

	hatch := components.SpawnDynamic(world, geom.V(16, -100), components.Box(32, 4), components.Angle, components.Spin)
	hinge := physics.Join(wall, hatch).Hinge(geom.V(0, -100))
	components.JointLimit.SetValue(hinge, components.JointLimitData{Min: 0, Max: math.Pi / 4})

	play(physics, 60)
	if joint, ok := physics.Joint(hinge.Entity()); ok {
		fmt.Printf("at %.2f rad it bears %.0f, and a torque of %.0f\n", joint.Angle, joint.Force.Len(), joint.Torque)
	}

	components.Motor.SetValue(hinge, components.MotorData{Target: 0, Gain: 10, Speed: 2, MaxForce: 20000})
	play(physics, 120)
	fmt.Printf("%.2f\n", components.Angle.GetValue(hatch))
	// Output:
	// at 0.79 rad it bears 450, and a torque of -5091
	// 0.00
}

// A car with driven wheels.
func ExampleJoiner_Wheel() {
	world, physics := playground()

	chassis := components.SpawnDynamic(world, geom.V(0, -24), components.Box(48, 12), components.Angle, components.Spin)
	for _, hub := range []geom.Vec2{geom.V(-16, -8), geom.V(16, -8)} {
		tyre := components.SpawnDynamic(world, hub, components.Circle(8), components.Angle, components.Spin)
		axle := physics.Join(chassis, tyre).Wheel(hub, geom.V(0, 1), 200, 20)
		components.Motor.SetValue(axle, components.MotorData{Speed: 15, MaxForce: 3000})
	}

	play(physics, 120)
	fmt.Printf("%.0f px/s\n", components.Vel.Get(chassis).X)
	// Output: 120 px/s
}

// A bridge of planks between two cliffs.
func ExampleJoiner_Chain() {
	world, physics := playground()
	west := components.SpawnStatic(world, geom.V(-20, -50), components.Box(40, 100))
	east := components.SpawnStatic(world, geom.V(180, -50), components.Box(40, 100))

	planks, hinges := physics.Join(west, east).Chain(geom.V(0, -98), geom.V(160, -98), plugin.ChainConfig{
		Links: 10, Length: 164, Width: 4, Shape: components.Box,
	})

	play(physics, 60)
	middle, _ := physics.Joint(hinges[5].Entity())
	fmt.Printf("%d planks sag by %.0f px\n", len(planks), middle.PointA.Y+98)
	// Output: 10 planks sag by 16 px
}

// The pointer drags a crate along the floor.
func ExampleJoiner_Pull() {
	world, physics := playground()
	crate := components.SpawnDynamic(world, geom.V(0, -8), components.Box(16, 16))
	pointer := geom.V(0, -8)

	grip := physics.Join(nil, crate).Pull(pointer)
	for range 60 {
		pointer.X = min(pointer.X+2, 50)
		components.Joint.Get(grip).AnchorA = pointer
		physics.Step()
	}
	grip.Remove()

	fmt.Printf("%.0f\n", components.Pos.GetValue(crate))
	// Output: {50 -8}
}

// A hammer of two parts is moved and turned as one.
func ExamplePhysics_Teleport() {
	world, physics := playground()
	handle := components.SpawnDynamic(world, geom.V(0, -50), components.Box(32, 8), components.Angle, components.Spin)
	head := components.SpawnDynamic(world, geom.V(24, -50), components.Box(16, 48), components.Angle, components.Spin)

	physics.Join(handle, head).Fixed()
	physics.Teleport(handle.Entity(), geom.V(200, -50), math.Pi/2)
	group, _ := physics.Group(head.Entity())

	fmt.Printf("%.0f, and a mass of %.0f at %.0f\n", components.Pos.GetValue(head), group.Mass, group.CenterOfMass)
	// Output: {200 -26}, and a mass of 4 at {200 -32}
}
