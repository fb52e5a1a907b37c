package determinism

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// NewMachines returns a world with every kind of joint and every setting, which motors keep moving: a car that
// shuttles over a bridge, a crank with a piston, a lift, and a flail that a pull swings about.
func NewMachines() *plugin.Physics {
	world := donburi.NewWorld()
	p := plugin.Add(ecs.NewECS(world), plugin.Config{Gravity: geom.V(0, 900.1)})
	part := func(x, y float64, collider components.ColliderData) *donburi.Entry {
		return components.SpawnDynamic(world, geom.V(x, y), collider, components.Angle, components.Spin)
	}
	at := components.Pos.GetValue
	west := components.SpawnStatic(world, geom.Vec2{}, components.Polyline(geom.V(-200, -200), geom.V(-200, 0), geom.V(-130.3, -7.1), geom.V(-61, 0)))
	east := components.SpawnStatic(world, geom.Vec2{}, components.Polyline(geom.V(61, 0), geom.V(200, -3.3), geom.V(200, -200)))
	p.Join(west, east).Chain(geom.V(-60.7, 2), geom.V(60.7, 2), plugin.ChainConfig{Links: 8, Length: 122.9, Width: 4, Shape: components.Box})

	chassis := part(-160, -36, components.Box(48, 12))
	p.Join(chassis, part(-163, -46, components.Circle(4))).Fixed()
	var axles [2]*donburi.Entry
	for i, x := range [...]float64{-176.1, -143.9} {
		axles[i] = p.Join(chassis, part(x, -20, components.Circle(8))).Wheel(geom.V(x, -20), geom.V(0.1, 1), 210.3, 19.7)
		components.JointLimit.SetValue(axles[i], components.JointLimitData{Min: -8.3, Max: 2.1})
	}

	beam := components.SpawnStatic(world, geom.V(0, -210), components.Box(400, 4))
	crank, piston := part(-150, -160, components.Circle(14)), part(-100.3, -160, components.Box(16, 10))
	components.Motor.SetValue(p.Join(beam, crank).Hinge(at(crank)), components.MotorData{Speed: 7.3, MaxForce: 1e5})
	p.Join(crank, piston).Distance(geom.V(-150, -170.1), geom.V(-106, -160))
	p.Join(beam, piston).Slider(at(piston), geom.V(1, 0))
	p.Join(piston, part(-100, -120, components.Box(8, 8))).Spring(geom.V(-100, -156), geom.V(-97.7, -123), 30.1, 0.3)

	lift, flap := part(-10, -170, components.Box(30, 6)), part(15, -170, components.Box(20, 3))
	servo, sprung := p.Join(beam, lift).Slider(at(lift), geom.V(0.3, 1)), p.Join(lift, flap).Hinge(geom.V(5, -170))
	components.JointLimit.SetValue(servo, components.JointLimitData{Min: -20, Max: 41.3})
	components.JointLimit.SetValue(sprung, components.JointLimitData{Min: -0.4, Max: 0.9})
	components.Joint.Get(sprung).Stiffness, components.Joint.Get(sprung).Damping = 4000.7, 11.1

	handle, ball := part(110, -170, components.Capsule(6, 20)), part(150, -160, components.Circle(6))
	links, _ := p.Join(handle, nil).Chain(geom.V(110, -160), geom.V(140, -160), plugin.ChainConfig{})
	components.JointCollision.SetValue(p.Join(links[len(links)-1], ball).Rope(geom.V(140, -160), geom.V(146, -160)), components.NeverCollide)
	pull := p.Join(nil, handle).Pull(geom.V(110, -177))

	p.AddSystem(plugin.Drive, "machines", func(*ecs.ECS) {
		time := float64(p.Tick()) / 60
		for _, axle := range axles {
			components.Motor.SetValue(axle, components.MotorData{Speed: 16 * geom.Sin(0.7*time), MaxForce: 6000})
		}
		components.Motor.SetValue(servo, components.MotorData{Target: 50 * geom.Sin(2*time), Gain: 12, Speed: 90, MaxForce: 1e4})
		components.Joint.Get(pull).AnchorA = geom.V(110, -157).Add(geom.V(0, -20).Rotate(5 * time))
	})
	return p
}
