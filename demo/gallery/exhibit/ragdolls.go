package exhibit

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// A doll is ten bodies, and the nine hinges between them.
type doll struct {
	parts, hinges []*donburi.Entry
}

func ragdolls() *Exhibit {
	const most, interval = 5, 70
	e := empty(500)
	e.Title, e.About = "Ragdolls", "Ten bodies each, on hinges that have limits and a little friction. Take one by the foot."
	e.Focus, e.ballsRoll = geom.V(290, 0), true
	e.room()
	e.stairs()
	e.fan(geom.R(296, 130, 430, 280))

	hook := e.scenery(geom.V(556, 8), components.Circle(4), White)
	jumper := e.doll(geom.V(500, 54), Green)
	foot := jumper.parts[len(jumper.parts)-1]
	e.Physics.Join(hook, foot).Spring(posOf(hook), posOf(foot).Add(geom.V(0, 8)), 80, 0.2)

	// Each new doll takes the place of the oldest.
	var dolls [most]doll
	tints, dropped := [...]Tint{Orange, Cyan, Gold}, 0
	drop := func(pos geom.Vec2) {
		old := &dolls[dropped%most]
		if held, ok := e.Held(); ok && slices.ContainsFunc(old.parts, func(p *donburi.Entry) bool { return p.Entity() == held }) {
			return
		}
		for _, part := range old.parts {
			e.burst(posOf(part), 2, Puff{Radius: 4, Tint: White, life: 0.5, growth: 10}, 30)
		}
		for _, entry := range slices.Concat(old.hinges, old.parts) {
			e.remove(entry.Entity())
		}
		*old = e.doll(pos, tints[dropped%len(tints)])
		for _, part := range old.parts {
			components.Vel.SetValue(part, geom.V(190+float64(dropped%3*60)-float64(2*(posOf(part).Y-pos.Y)), -40))
		}
		dropped++
	}
	drop(geom.V(200, 60))
	e.before("Dolls", func() {
		if e.Physics.Tick()%interval == 0 {
			drop(geom.V(40, 54))
		}
	})
	e.annotate(func(n *Notes) { n.read("dropped", dropped) })
	return e
}

// stairs go down to the right, and are slippery, so that nobody rests on them for long.
func (e *Exhibit) stairs() {
	outline := []geom.Vec2{{X: 8, Y: 280}, {X: 8, Y: 100}}
	for step := range 9 {
		nose := cell(geom.V(100, 104), geom.V(24, 20), step, step)
		outline = append(outline, nose, geom.V(nose.X, min(nose.Y+16, 280)))
	}
	e.scenery(geom.Vec2{}, components.Polygon(outline...).WithMaterial(components.MaterialData{Friction: 0.02}), Steel)
}

// fan blows up through an area, and a little to the right.
func (e *Exhibit) fan(area geom.Rect) {
	wind := components.FluidData{Drag: 4, Flow: geom.V(30, -260)}
	e.scenery(area.Center(), components.Box(area.Size().X, area.Size().Y).AsFluid(wind), White)
	for x := area.Min.X + 7; x < area.Max.X; x += 10 {
		e.ornament(geom.V(x, area.Max.Y+3), components.Box(7, 6), Gold)
	}
	e.caption("wind", area.Center().X, area.Max.Y-14)
}

// doll builds a figure that faces right, about its waist. Its parts pass through each other, as limbs seen from the
// side must. So do the dolls: a heap of them would be one mechanism, which is too much work for a phone.
func (e *Exhibit) doll(waist geom.Vec2, suit Tint) doll {
	const size, friction = 1.3, 80
	var d doll
	part := func(y float64, shape components.ColliderData, tint Tint) *donburi.Entry {
		entry := e.turning(waist.Add(geom.V(0, y).Scale(size)), shape.Scaled(geom.V(size, size)), tint)
		components.Layers.SetValue(entry, apart())
		d.parts = append(d.parts, entry)
		return entry
	}
	hinge := func(a, b *donburi.Entry, y, least, most float64) {
		joint := e.Physics.Join(a, b).Hinge(waist.Add(geom.V(0, y).Scale(size)))
		components.JointLimit.SetValue(joint, components.JointLimitData{Min: least, Max: most})
		components.Motor.SetValue(joint, components.MotorData{MaxForce: friction})
		d.hinges = append(d.hinges, joint)
	}
	// A limb is two parts, from the height of its shoulder or its hip.
	limb := func(top, length, width float64) (upper, lower *donburi.Entry) {
		half := float64(length / 2)
		upper = part(top+half, components.Capsule(width, length+width), suit)
		return upper, part(top+length+half, components.Capsule(width-1, length+width-1), White)
	}

	// The far arm and leg come first, so that they are drawn behind.
	var arms, legs [2][2]*donburi.Entry
	arms[0][0], arms[0][1] = limb(-13, 10, 5)
	legs[0][0], legs[0][1] = limb(5, 12, 6.5)
	trunk := part(-5, components.Capsule(11, 26), suit)
	head := part(-23, components.Circle(6.5).WithValue(Helmet), White)
	arms[1][0], arms[1][1] = limb(-13, 10, 5)
	legs[1][0], legs[1][1] = limb(5, 12, 6.5)

	hinge(trunk, head, -18, -0.5, 0.6)
	for side := range 2 {
		hinge(trunk, arms[side][0], -13, -3, 1)
		hinge(arms[side][0], arms[side][1], -3, -2.3, 0)
		hinge(trunk, legs[side][0], 5, -1.8, 0.6)
		hinge(legs[side][0], legs[side][1], 17, 0, 2.2)
	}
	// A stride, so that the two sides do not fall as one.
	components.Spin.SetValue(arms[0][0], -25)
	components.Spin.SetValue(legs[1][0], -20)
	return d
}
