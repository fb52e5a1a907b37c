package view

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// destination returns the ship that the hauler should be docked with.
func (v *View) destination() components.ID {
	if game.Mission.Get(v.world.Entry(v.world.Hauler)).Goal >= game.ReachHome {
		return v.world.Outpost
	}
	return v.world.Derelict
}

// drawBerth marks where to bring the hauler, and joins the hatches while it docks.
func (v *View) drawBerth(_ *ecs.ECS, screen *ebiten.Image) {
	w := v.world
	helm := game.Helm.Get(w.Entry(w.Hauler))
	if helm.Port != 0 {
		v.drawBeam(screen, w.Hatch(w.Hauler), w.Hatch(helm.Port), helm.Docked)
	}
	if helm.Port == v.destination() && helm.Docked {
		return
	}
	tint := ui.Gold
	if w.PortInRange() == v.destination() {
		tint = ui.Green
	}
	berth := w.Berth(v.destination()).Grow(8)
	for _, way := range [...]geom.Vec2{geom.V(-1, -1), geom.V(1, -1), geom.V(-1, 1), geom.V(1, 1)} {
		corner := berth.Center().Add(berth.Size().Scale(0.5).Mul(way))
		for along := 0.0; along <= 32; along += 2 {
			v.fill(screen, corner.Sub(geom.V(way.X*along, 0)), 2, tint, 1)
			v.fill(screen, corner.Sub(geom.V(0, way.Y*along)), 2, tint, 1)
		}
	}
}

func (v *View) drawBeam(screen *ebiten.Image, from, to geom.Vec2, docked bool) {
	const spacing = 8
	tint := ui.Cyan
	if docked {
		tint = ui.Green
	}
	crawl := to.Sub(from).Unit().Scale(float64(v.frame(3) % spacing))
	for _, edge := range [...]geom.Vec2{geom.V(0, -27), geom.V(0, 27)} {
		v.drawDots(screen, from.Add(edge), to.Add(edge), 1, ui.Slate)
		v.drawDots(screen, from.Add(edge).Add(crawl), to.Add(edge), spacing, tint)
	}
}
