package main

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func joints() []panel {
	return []panel{
		{"Hinge, with limits", []int{1, 8, 12, 30}, hinge},
		{"Slider, with limits", []int{1, 18, 26}, slider},
		{"Wheel", []int{50}, car},
		{"Distance, and Rope", []int{1, 12}, rodAndRope},
		{"Spring, and Pull", []int{1, 14}, springAndPull},
		{"Chain", []int{240}, bridge},
	}
}

func hinge(world donburi.World, physics *plugin.Physics) {
	post, leaf := wall(world, geom.R(22, 10, 30, 90)), turning(world, geom.V(64, 30), components.Box(60, 6))
	joint := physics.Join(post, leaf).Hinge(geom.V(37, 30))
	components.JointLimit.SetValue(joint, components.JointLimitData{Min: -0.4, Max: 0.9})
}

func slider(world donburi.World, physics *plugin.Physics) {
	post, block := wall(world, geom.R(10, 14, 18, 22)), turning(world, geom.V(32, 28), components.Box(16, 12))
	joint := physics.Join(post, block).Slider(geom.V(32, 28), geom.V(2, 1).Unit())
	components.JointLimit.SetValue(joint, components.JointLimitData{Min: -12, Max: 84})
}

func car(world donburi.World, physics *plugin.Physics) {
	components.SpawnStatic(world, geom.Vec2{}, components.Polyline(geom.V(4, 80), geom.V(64, 80), geom.V(124, 56)))
	chassis := turning(world, geom.V(40, 46), components.Box(56, 12))
	for _, hub := range []geom.Vec2{geom.V(20, 70), geom.V(60, 70)} {
		axle := physics.Join(chassis, turning(world, hub, components.Circle(10))).Wheel(hub, geom.V(0, 1), 300, 20)
		components.JointLimit.SetValue(axle, components.JointLimitData{Min: -12, Max: 4})
		components.Motor.SetValue(axle, components.MotorData{Speed: 3, MaxForce: 30000})
	}
}

func rodAndRope(world donburi.World, physics *plugin.Physics) {
	beam := wall(world, geom.R(6, 6, 122, 12))
	physics.Join(beam, turning(world, geom.V(14, 48), components.Circle(7))).Distance(geom.V(52, 12), geom.V(14, 48))
	crate := turning(world, geom.V(96, 76), components.Box(16, 16))
	physics.Join(beam, crate).Rope(geom.V(90, 12), geom.V(90, 68))
	components.Vel.SetValue(crate, geom.V(20, -220))
}

func springAndPull(world donburi.World, physics *plugin.Physics) {
	beam := wall(world, geom.R(6, 6, 60, 12))
	physics.Join(beam, turning(world, geom.V(33, 48), components.Box(16, 16))).Spring(geom.V(33, 12), geom.V(33, 40), 40, 1)
	grip := physics.Join(nil, turning(world, geom.V(80, 76), components.Box(16, 16))).Pull(geom.V(86, 70))
	pull := components.Joint.Get(grip)
	pull.AnchorA, pull.Stiffness, pull.Damping = geom.V(112, 14), 40, 6
}

func bridge(world donburi.World, physics *plugin.Physics) {
	west, east := wall(world, geom.R(6, 36, 14, 90)), wall(world, geom.R(114, 36, 122, 90))
	physics.Join(west, east).Chain(geom.V(14, 38), geom.V(114, 38), plugin.ChainConfig{Links: 9, Length: 114, Width: 4, Shape: components.Box})
	turning(world, geom.V(64, 40), components.Circle(9))
}
