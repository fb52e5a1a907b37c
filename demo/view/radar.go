package view

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

const radarScale = 1.0 / 48

// drawRadar maps the space around the hauler, turned as the screen is. A ship that is out of range shows at its edge.
func (v *View) drawRadar(c ui.Canvas, e *ecs.ECS, panel geom.Rect) {
	w, inside := v.world, panel.Grow(-3)
	c.Panel(panel, ui.Slate)
	onRadar := func(point geom.Vec2) geom.Vec2 {
		return point.Sub(w.Centre(w.Hauler)).Rotate(-v.camera.Angle).Scale(radarScale).Add(panel.Center())
	}
	blip := func(at geom.Vec2, side float64, tint ui.Color) {
		c.Fill(geom.Rect{Min: at, Max: at}.Grow(side/2), tint)
	}
	for entry := range game.Rock.Iter(e.World) {
		if at := onRadar(components.Pos.GetValue(entry)); inside.Contains(at) {
			blip(at, 1.5, ui.Stone)
		}
	}
	for _, ship := range [...]components.ID{w.Derelict, w.Outpost, w.Hauler} {
		tint := ui.Grey
		switch ship {
		case w.Hauler:
			tint = ui.Cyan
		case v.destination():
			tint = ui.Gold
		}
		at := towardsEdge(inside.Grow(-3), onRadar(w.Centre(ship)))
		half := geom.V(game.Ship.Get(w.Entry(ship)).Size.X*radarScale/2-1.5, 0).Rotate(w.Angle(ship) - v.camera.Angle)
		for along := -1.0; along <= 1; along += 0.25 {
			blip(at.Add(half.Scale(along)), 3, tint)
		}
	}
}

// towardsEdge returns a point if it is in an area, and otherwise where the line to it from the middle leaves that.
func towardsEdge(area geom.Rect, point geom.Vec2) geom.Vec2 {
	way, half := point.Sub(area.Center()), area.Size().Scale(0.5)
	beyond := max(1, way.X/half.X, -way.X/half.X, way.Y/half.Y, -way.Y/half.Y)
	return area.Center().Add(way.Scale(1 / beyond))
}
