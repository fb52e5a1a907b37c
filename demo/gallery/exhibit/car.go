package exhibit

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

const (
	trackLength = 2640
	finishLine  = 2480
)

func car() *Exhibit {
	e := empty(600)
	e.Title, e.About = "Car", "Two sprung wheels with motors. It drives itself until you take over; if it rolls, pick it up."
	e.Backdrop, e.ballsRoll = Dusk, true
	e.View = geom.R(0, 60, 480, 276)
	e.track()
	axles := e.buggy(geom.V(110, 198))
	e.before("Drive", func() { e.drive(axles) })
	e.after("Camera", e.followVehicle)
	e.annotate(func(n *Notes) {
		body, _ := e.Physics.Body(e.Vehicle.Entity())
		n.read("px/s", int(body.Vel.Len()))
		n.read("to go", int(max(finishLine-body.Pos.X, 0)))
	})
	return e
}

func (e *Exhibit) track() {
	e.fence(geom.R(0, -600, trackLength, 320))
	ground := e.scenery(geom.Vec2{}, land(360,
		geom.V(-12, 220), geom.V(200, 220), geom.V(330, 186), geom.V(450, 226), geom.V(610, 168), geom.V(740, 215),
		geom.V(900, 215), geom.V(1060, 160), geom.V(1100, 160), geom.V(1150, 250), geom.V(1250, 250), geom.V(1300, 160),
		geom.V(1360, 160), geom.V(1540, 232), geom.V(1780, 232), geom.V(1920, 184), geom.V(2020, 212),
		geom.V(2200, 140), geom.V(2380, 222), geom.V(trackLength+12, 222),
	), Earth)
	for _, foot := range [...]geom.Vec2{{X: 30, Y: 220}, {X: 54, Y: 220}, {X: 330, Y: 186}, {X: 770, Y: 215}, {X: 1075, Y: 160}, {X: 1335, Y: 160}, {X: 1920, Y: 184}, {X: 2580, Y: 222}} {
		e.tree(foot, 0)
	}
	e.ornament(geom.V(finishLine, 222), flag(48), White)
	e.lake(geom.R(1112, 206, 1288, 252))

	// The bridge's ends lie in the banks, so it and the ground must not meet.
	components.Layers.SetValue(ground, apart())
	planks, _ := e.Physics.Join(ground, ground).Chain(geom.V(1100, 162.5), geom.V(1300, 162.5), plugin.ChainConfig{
		Links: 12, Length: 202, Width: 5, Mass: 1, Extra: []donburi.IComponentType{components.Layers},
	})
	for _, plank := range planks {
		components.Layers.SetValue(e.show(plank, Rust), apart())
	}

	post := e.scenery(geom.V(1660, 232), components.Polygon(geom.V(-9, 0), geom.V(0, -16), geom.V(9, 0)), White)
	seesaw := e.turning(geom.V(1660, 216), components.Capsule(130, 4).Turned(-0.2), Gold)
	components.Joint.Get(e.Physics.Join(post, seesaw).Hinge(posOf(seesaw))).Stiffness = 3000

	for row := range 4 {
		for i := range 4 - row {
			components.Mass.SetValue(e.crate(cell(geom.V(2540, 216), geom.V(6.5, -12), 2*i+row, row), 12, Rust), 0.1)
		}
	}
}

// buggy builds the exhibit's Vehicle, and returns the joints of its wheels.
func (e *Exhibit) buggy(pos geom.Vec2) (axles []*donburi.Entry) {
	const stiffness, damping = 300, 22
	e.Vehicle = e.turning(pos, components.Compound(
		components.Circle(4.5).Moved(geom.V(-3, -9)).WithValue(Helmet).AsSensor(),
		components.Polygon(geom.V(-15, -5), geom.V(-11, -16), geom.V(4, -16), geom.V(14, -5)).WithValue(Glass),
		components.Polygon(geom.V(-29, 4), geom.V(-30, -8), geom.V(-20, -5), geom.V(15, -5), geom.V(30, -1), geom.V(29, 4)),
	), Orange)
	components.Add(e.Vehicle, components.CenterOfMass)
	components.CenterOfMass.SetValue(e.Vehicle, geom.V(2, 8)) // low, so that it is slow to roll
	for _, x := range [...]float64{-20, 20} {
		hub := pos.Add(geom.V(x, 13))
		wheel := e.turning(hub, components.Circle(9).WithValue(Tyre), White)
		components.Material.SetValue(wheel, components.MaterialData{Friction: 3})
		axle := e.Physics.Join(e.Vehicle, wheel).Wheel(hub, geom.V(0, 1), stiffness, damping)
		components.JointLimit.SetValue(axle, components.JointLimitData{Min: -6, Max: 3})
		axles = append(axles, axle)
	}
	return axles
}

// drive sets the motors. With the stick at rest they are a light brake, and with the jump button a hard one.
func (e *Exhibit) drive(axles []*donburi.Entry) {
	const topSpin, torque = 24, 9000
	throttle := e.Input.Move.X
	if !e.steered && posOf(e.Vehicle).X < finishLine {
		throttle = 0.75
	}
	motor := components.MotorData{Speed: throttle * topSpin, MaxForce: torque}
	switch {
	case e.Input.Jump:
		motor = components.MotorData{MaxForce: 2 * torque}
	case throttle == 0:
		motor.MaxForce = torque / 10
	}
	for _, axle := range axles {
		components.Motor.SetValue(axle, motor)
	}
}

// followVehicle eases the view along. It waits while the pointer holds something, which would otherwise run away.
func (e *Exhibit) followVehicle() {
	if _, holding := e.Held(); holding {
		return
	}
	half := e.View.Size().Scale(0.5)
	goal := geom.R(half.X, -400, trackLength-half.X, 170).Clamp(posOf(e.Vehicle).Add(geom.V(80, 10)))
	e.View = e.View.Add(goal.Sub(e.View.Center()).Mul(geom.V(0.1, 0.03)))
}
