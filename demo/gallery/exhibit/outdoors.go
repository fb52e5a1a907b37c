package exhibit

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// land returns ground that rolls smoothly through some points, from left to right, and is solid down to a depth.
func land(bottom float64, through ...geom.Vec2) components.ColliderData {
	const pitch = 12
	outline := []geom.Vec2{{X: through[0].X, Y: bottom}, through[0]}
	for i, to := range through[1:] {
		from := through[i]
		steps := math.Ceil((to.X - from.X) / pitch)
		for step := 1.0; step <= steps; step++ {
			t := step / steps
			eased := t * t * (3 - float64(2*t))
			outline = append(outline, geom.V(from.Lerp(to, t).X, from.Lerp(to, eased).Y))
		}
	}
	return components.Polygon(append(outline, geom.V(through[len(through)-1].X, bottom))...)
}

// tree plants a fir that bodies pass in front of.
func (e *Exhibit) tree(foot geom.Vec2, angle float64) {
	bough := components.Polygon(geom.V(-10, 0), geom.V(0, -16), geom.V(10, 0))
	e.ornament(foot, components.Compound(
		components.Box(4, 9).Moved(geom.V(0, -4)).WithValue(Timber),
		bough.Moved(geom.V(0, -7)), bough.Scaled(geom.V(0.75, 0.9)).Moved(geom.V(0, -16)),
	).Turned(angle), Green)
}

// flag returns a pole that stands on the origin, and its pennant. They are sensors, so they weigh and block nothing.
func flag(height float64) components.ColliderData {
	return components.Compound(
		components.Box(1.5, height).Moved(geom.V(0, -height/2)).WithValue(Timber),
		components.Polygon(geom.V(1, 0), geom.V(15, 4), geom.V(1, 8)).Moved(geom.V(0, -height)).WithValue(Cloth),
	).AsSensor()
}

// pool fills an area with a fluid.
func (e *Exhibit) pool(area geom.Rect, fluid components.FluidData) *donburi.Entry {
	return e.scenery(area.Center(), components.Box(area.Size().X, area.Size().Y).AsFluid(fluid), Cyan)
}

// lake fills an area with water, which splashes as bodies fall in.
func (e *Exhibit) lake(area geom.Rect) {
	lake := e.pool(area, components.Water()).Entity()
	e.after("Splashes", func() {
		for _, event := range e.Physics.Events() {
			event, mine := event.For(lake)
			if body, _ := e.Physics.Body(event.B.Entity); mine && event.Kind == plugin.SensorEntered && body.Vel.Y > 60 {
				speed := min(body.Vel.Y, 300)
				drop := Puff{Radius: 1.4, Tint: Cyan, vel: geom.V(0, -0.7*speed), life: 0.7, weight: 1}
				e.burst(geom.V(body.Pos.X, area.Min.Y), int(speed/16), drop, speed/2)
			}
		}
	})
}
