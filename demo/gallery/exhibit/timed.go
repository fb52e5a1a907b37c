package exhibit

import (
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// These two are classic benchmarks, at sizes that a browser can keep up with.
const (
	pyramidRows  = 30
	tumblerBoxes = 400
)

// timed returns a world in which nothing sleeps, so that the timings are of all its bodies.
func timed(view geom.Rect) *Exhibit {
	e := configured(plugin.Config{Gravity: geom.V(0, 320), NoSleep: true})
	e.View, e.Timed, e.ballsRoll = view, true, true
	e.fence(view)
	e.annotate(e.countBodies)
	return e
}

func pyramid() *Exhibit {
	const side = 16
	e := timed(geom.R(-400, -528, 400, 16))
	e.Title, e.About = "Pyramid", "465 boxes that are free to topple, and never put to sleep. Pull one out of the bottom row."
	e.Ammo = Ammo{Radius: 18, Mass: 60, Bounce: 0.1, Speed: 600}
	e.wall(geom.R(-400, 0, 400, 16), Steel)
	tints := [...]Tint{Cyan, Green, Gold, Orange, Red}
	for row := range pyramidRows {
		for i := range pyramidRows - row {
			pos := cell(geom.V(0, -side/2), geom.V(side/2, -side), 2*i+row-pyramidRows+1, row)
			e.turning(pos, components.Box(side, side), tints[row*len(tints)/pyramidRows])
		}
	}
	return e
}

func tumbler() *Exhibit {
	const hollow, thickness, columns = 300, 12, 20
	e := timed(geom.R(-350, -238, 350, 238))
	e.Title, e.About = "Tumbler", "400 boxes in a drum that turns, so that their contacts never settle."
	e.Ammo = Ammo{Radius: 14, Mass: 12, Bounce: 0.2, Speed: 400}
	var sides []components.ColliderData
	for i := range 4 {
		side := components.Box(hollow+thickness, thickness).Moved(geom.V(thickness/2, (hollow+thickness)/2))
		sides = append(sides, side.Turned(float64(i)*turn/4))
	}
	drum := components.SpawnKinematic(e.world, geom.Vec2{}, geom.Vec2{}, components.Compound(sides...), components.Angle, components.Spin)
	components.Spin.SetValue(e.show(drum, White), 0.5)
	tints := [...]Tint{Cyan, Green, Gold, Orange}
	for i := range tumblerBoxes {
		col, row := i%columns, i/columns
		pos := cell(geom.V(float64(row%2*3)-125, 130), geom.V(13, -12), col, row)
		e.turning(pos, components.Box(10, 10), tints[col*len(tints)/columns])
	}
	return e
}
