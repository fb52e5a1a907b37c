package exhibit

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const waterLevel = 156

func water() *Exhibit {
	e := empty(500)
	e.Title, e.About = "Water", "A body is lifted by what it displaces, so it finds its own depth and rights itself. Sink the boat."
	e.Backdrop, e.Focus, e.ballsRoll = Dusk, geom.V(330, 0), true
	e.Ammo.Mass, e.Ammo.Bounce = 1.5, 0.2
	e.fence(geom.R(0, -600, 640, 288))
	bed := e.scenery(geom.Vec2{}, land(320,
		geom.V(-12, 140), geom.V(20, 140), geom.V(130, 256), geom.V(230, 270), geom.V(340, 260), geom.V(470, 272),
		geom.V(600, 144), geom.V(652, 140),
	), Earth)
	e.tree(geom.V(622, 143), 0)
	e.lake(geom.R(30, waterLevel, 590, 280))

	e.mill(geom.V(82, 110))
	e.samples(geom.V(160, 96))
	e.boat(geom.V(372, 146))
	e.buoy(bed, geom.V(470, 272))
	for i := range 2 {
		log := e.turning(cell(geom.V(500, 60), geom.V(34, -70), i, i), components.Capsule(9, 44).Turned(0.3), Rust)
		components.Spin.SetValue(log, 1)
	}
	e.annotate(e.countAfloat)
	return e
}

// relativeDensity returns a material that is some times as dense as water.
func relativeDensity(share float64) components.MaterialData {
	return components.MaterialData{Friction: 0.6, Density: share * components.Water().Density}
}

// samples drops crates of one size, each labelled with its density.
func (e *Exhibit) samples(first geom.Vec2) {
	for i, sample := range [...]struct {
		name  string
		share float64
		tint  Tint
	}{{"0.15", 0.15, Gold}, {"0.5", 0.5, Rust}, {"0.9", 0.9, Orange}, {"2", 2, Stone}} {
		crate := e.crate(cell(first, geom.V(38, -22), i, i), 22, sample.tint)
		components.Material.SetValue(crate, relativeDensity(sample.share))
		components.Spin.SetValue(crate, 0.6)
		e.annotate(func(n *Notes) {
			n.Labels = append(n.Labels, Label{sample.name, posOf(crate).Sub(geom.V(0, 23)), White})
		})
	}
}

// boat is a light hull with a heavy keel, and loose cargo.
func (e *Exhibit) boat(pos geom.Vec2) {
	hull := components.Polygon(geom.V(-54, -8), geom.V(-46, -8), geom.V(-44, 0), geom.V(44, 0), geom.V(48, -9), geom.V(60, -11), geom.V(42, 20), geom.V(-46, 20))
	e.turning(pos, components.Compound(
		components.Box(3, 76).Moved(geom.V(4, -38)).WithValue(Timber).AsSensor(),
		components.Polygon(geom.V(1, -74), geom.V(1, -22), geom.V(-40, -22)).WithValue(Cloth).AsSensor(),
		components.Polygon(geom.V(7, -66), geom.V(40, -22), geom.V(7, -22)).WithValue(Cloth).AsSensor(),
		components.Polygon(geom.V(-12, 20), geom.V(12, 20), geom.V(4, 32), geom.V(-12, 32)).WithMaterial(relativeDensity(2.5)),
		hull.WithMaterial(relativeDensity(0.2)).WithValue(Timber),
	), White)
	for _, x := range [...]float64{-30, -15, 24} {
		e.crate(pos.Add(geom.V(x, -6.5)), 13, Gold)
	}
}

// buoy is held under by a rope that is too short.
func (e *Exhibit) buoy(bed *donburi.Entry, anchor geom.Vec2) {
	float := e.turning(anchor.Add(geom.V(-30, -64)), components.Circle(10), Green)
	components.Material.SetValue(float, relativeDensity(0.3))
	e.Physics.Join(bed, float).Rope(anchor, posOf(float).Add(geom.V(0, 10)))
}

// mill is a wheel under a waterfall, which is a fluid that drags and does not lift.
func (e *Exhibit) mill(hub geom.Vec2) {
	post := e.ornament(hub, components.Polygon(geom.V(-3, 0), geom.V(3, 0), geom.V(-26, 72), geom.V(-36, 60)), Steel)
	e.wall(geom.R(0, 42, hub.X+16, 50), Rust)
	e.pool(geom.R(0, 36, hub.X+16, 42), components.FluidData{Drag: 6, Flow: geom.V(120, 0)})
	e.pool(geom.R(hub.X+16, 36, hub.X+34, waterLevel), components.FluidData{Drag: 6, Flow: geom.V(0, 220)})
	wheel := e.turning(hub, cross(76, 6, 4), Rust)
	components.Motor.SetValue(e.Physics.Join(post, wheel).Hinge(hub), components.MotorData{MaxForce: 6000})
}

func (e *Exhibit) countAfloat(n *Notes) {
	afloat, under := 0, 0
	for _, prop := range e.Props {
		switch body, _ := e.Physics.Body(prop.Entity); {
		case body.Fluid.Density == 0:
		case body.Submerged < 1:
			afloat++
		default:
			under++
		}
	}
	n.read("afloat", afloat)
	n.read("under", under)
}
