package view

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

const radarWidth = 96

// drawRadar maps the whole field in a corner. A ship that has left the field shows at its edge.
func (v *View) drawRadar(c ui.Canvas, e *ecs.ECS) {
	field := game.Field()
	scale := radarWidth / field.Size().X
	radar := geom.Rect{Max: field.Size().Scale(scale)}.Add(geom.V(c.Size.X-radarWidth-hudMargin-2, hudMargin+2))
	c.Panel(radar.Grow(2), ui.Slate)
	blip := func(entry *donburi.Entry, tint ui.Color) {
		bounds := components.Tilemap.Get(entry).Bounds()
		size, at := bounds.Size().Scale(scale), components.Pos.Get(entry).Sub(field.Min).Scale(scale).Add(radar.Min)
		c.Fill(geom.Rect{Max: size}.Add(geom.Rect{Min: radar.Min, Max: radar.Max.Sub(size)}.Clamp(at)), tint)
	}
	for entry := range game.Rock.Iter(e.World) {
		blip(entry, 0x584b61)
	}
	for entry := range game.Ship.Iter(e.World) {
		switch v.world.Physics.ID(entry.Entity()) {
		case v.world.Hauler:
			blip(entry, ui.Cyan)
		case v.destination():
			blip(entry, ui.Gold)
		default:
			blip(entry, ui.Grey)
		}
	}
}
