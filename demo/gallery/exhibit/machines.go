package exhibit

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// A workshop is machines, all mounted on one static body.
type workshop struct {
	*Exhibit
	frame *donburi.Entry
}

func machines() *Exhibit {
	e := empty(500)
	e.Title, e.About = "Machines", "Motors, servos and sliders. Only the first gear is driven: the rest turn by their teeth. Jam them."
	e.Focus, e.ballsRoll = geom.V(125, 0), true
	e.room()
	// Jointed bodies do not collide, so the frame is a body of its own and not the floor.
	w := workshop{e, components.SpawnStatic(e.world, geom.V(4, 4), components.Box(2, 2))}
	w.press(w.gearTrain(geom.V(52, 84)))
	w.arm(geom.V(312, 262))
	w.juggler(geom.V(520, 254))
	return e
}

// toothPitch is a gear's radius for each tooth, at the circle on which it meshes.
const toothPitch = 2.5

func gear(teeth int) components.ColliderData {
	radius := float64(toothPitch * float64(teeth))
	var outline []geom.Vec2
	for tooth := range teeth {
		for _, corner := range [...]geom.Vec2{{X: -5, Y: -4}, {X: 4, Y: -1.6}, {X: 4, Y: 1.6}, {X: -5, Y: 4}} {
			outline = append(outline, corner.Add(geom.V(radius, 0)).Rotate(turn*float64(tooth)/float64(teeth)))
		}
	}
	return components.Polygon(outline...)
}

// gearTrain meshes three gears in a row, and returns the last.
func (w workshop) gearTrain(hub geom.Vec2) (last *donburi.Entry) {
	const play = 0.75
	w.caption("gears", 104, 28)
	teeth, tints := [...]int{12, 8, 16}, [...]Tint{Orange, Gold, Cyan}
	for i := range teeth {
		shape := gear(teeth[i])
		if i > 0 {
			hub.X += float64(toothPitch*float64(teeth[i-1]+teeth[i])) + play
		}
		if i%2 == 1 {
			shape = shape.Turned(math.Pi / float64(teeth[i])) // a gap faces each neighbour's tooth
		}
		last = w.turning(hub, shape, tints[i])
		components.Material.SetValue(last, components.MaterialData{Friction: 0.05})
		axle := w.Physics.Join(w.frame, last).Hinge(hub)
		if i == 0 {
			components.Motor.SetValue(axle, components.MotorData{Speed: 2.4, MaxForce: 200_000})
		}
	}
	w.annotate(func(n *Notes) { n.read("strokes", int(components.Angle.GetValue(last)/turn)) })
	return last
}

// press turns a crank into the strokes of a piston, which beats on a sprung table.
func (w workshop) press(crank *donburi.Entry) {
	const throw, rodLength = 22, 104
	down := geom.V(0, 1)
	pin := posOf(crank).Sub(down.Scale(throw))
	wrist := pin.Add(down.Scale(rodLength))
	w.caption("crank", wrist.X-50, 170)
	w.caption("spring", wrist.X-50, 250)

	piston := w.turning(wrist.Add(down.Scale(6)), components.RoundedBox(28, 26, 3), Green)
	components.JointLimit.SetValue(w.Physics.Join(w.frame, piston).Slider(wrist, down), components.JointLimitData{Min: -8, Max: 2*throw + 8})
	rod := w.turning(pin.Lerp(wrist, 0.5), components.Capsule(8, rodLength+8), White)
	w.Physics.Join(crank, rod).Hinge(pin)
	w.Physics.Join(rod, piston).Hinge(wrist)

	table := w.turning(geom.V(wrist.X, 220), components.Box(44, 6).WithValue(Timber), Rust)
	w.Physics.Join(w.frame, table).Slider(posOf(table), down)
	w.Physics.Join(w.frame, table).Spring(geom.V(wrist.X, 280), posOf(table), 120, 2)
}

// arm is three servos, each of which follows a wave of its own. It swings a lamp.
func (w workshop) arm(shoulder geom.Vec2) {
	w.caption("servos", shoulder.X, 60)
	last, at := w.scenery(shoulder, components.Polygon(geom.V(-22, 18), geom.V(-8, -2), geom.V(8, -2), geom.V(22, 18)), Steel), shoulder
	for i, length := range [...]float64{70, 56, 36} {
		tip := at.Sub(geom.V(0, length))
		link := w.turning(at.Lerp(tip, 0.5), components.Capsule(float64(14-3*i), length+10), [...]Tint{Orange, Gold, Orange}[i])
		servo := w.Physics.Join(last, link).Hinge(at)
		w.before("Servo", func() {
			target := w.wave(uint64(420-70*i)) * float64(2+3*i) / 8
			components.Motor.SetValue(servo, components.MotorData{Target: target, Gain: 8, Speed: 3, MaxForce: 600_000})
		})
		last, at = link, tip
	}
	lamp := w.turning(at.Add(geom.V(36, 0)), components.Circle(7), Cyan)
	components.JointCollision.SetValue(w.Physics.Join(last, lamp).Rope(at, posOf(lamp)), components.NeverCollide)
}

// juggler is a ram at the bottom of a funnel, which throws balls up among pinwheels.
func (w workshop) juggler(mouth geom.Vec2) {
	const period, stroke = 70, 22
	w.caption("ram", mouth.X+60, 266)
	w.wall(geom.R(404, 120, 410, 280), Steel)
	for _, side := range [...]float64{-1, 1} {
		bank := components.Polygon(geom.V(20*side, 0), geom.V(112*side, -44), geom.V(112*side, 26), geom.V(20*side, 26))
		w.scenery(mouth, bank, Steel)
	}
	ram := w.turning(mouth.Add(geom.V(0, 13)), components.RoundedBox(39, 26, 2), Green)
	slide := w.Physics.Join(w.frame, ram).Slider(posOf(ram), geom.V(0, -1))
	components.JointLimit.SetValue(slide, components.JointLimitData{Max: stroke})
	w.before("Ram", func() {
		motor := components.MotorData{Speed: -80, MaxForce: 5000}
		if w.Physics.Tick()%period >= period-6 {
			motor = components.MotorData{Speed: 440, MaxForce: 150_000}
		}
		components.Motor.SetValue(slide, motor)
	})
	for _, offset := range [...]geom.Vec2{{X: -52, Y: -110}, {X: 52, Y: -110}, {Y: -176}} {
		hub := mouth.Add(offset)
		pinwheel := w.turning(hub, cross(52, 4, 3), White)
		components.Motor.SetValue(w.Physics.Join(w.frame, pinwheel).Hinge(hub), components.MotorData{MaxForce: 40})
	}
	for i := range 12 {
		w.turning(cell(mouth.Add(geom.V(-70, -66)), geom.V(13, 0), i, 0), components.Circle(5.5), [...]Tint{Gold, Cyan, Orange}[i%3])
	}
}

// cross returns bars that are spread evenly about their middles.
func cross(length, width float64, bars int) components.ColliderData {
	var parts []components.ColliderData
	for i := range bars {
		parts = append(parts, components.Capsule(length, width).Turned(math.Pi*float64(i)/float64(bars)))
	}
	return components.Compound(parts...)
}
