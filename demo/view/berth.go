package view

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk/render"
)

// destination returns the ship that the hauler should be docked with.
func (v *View) destination() components.ID {
	if game.Mission.Get(v.world.Entry(v.world.Hauler)).Goal >= game.ReachHome {
		return v.world.Outpost
	}
	return v.world.Derelict
}

// drawBerth draws the hauler's ghost where it should be, and joins the hatches while it docks.
func (v *View) drawBerth(_ *ecs.ECS, screen *ebiten.Image) {
	w, port := v.world, v.destination()
	helm := game.Helm.Get(w.Entry(w.Hauler))
	if helm.Port != 0 {
		v.drawGangway(screen, helm)
	}
	if helm.Port == port && helm.Docked {
		return
	}
	tint := ui.Gold
	if w.PortInRange() == port || helm.Port == port {
		tint = ui.Green
	}
	berth, size := render.Pose{Pos: w.Berth(port).Min, Angle: w.Angle(port)}, w.Berth(port).Size()
	v.drawOutline(screen, berth, tint, geom.V(-6, 76), geom.V(30, 40), geom.V(186, 40), geom.V(202, 24),
		geom.V(size.X-52, 24), geom.V(size.X+6, 82), size.Add(geom.V(6, -8)), geom.V(26, size.Y-8), geom.V(-6, size.Y-40))

	// Chevrons run up the way in.
	const spacing, count = 90, 8
	for i := range count {
		along := float64(i*spacing+v.frame(1)%spacing) / (count * spacing)
		tip := geom.V(size.X-60-(1-along)*count*spacing, size.Y*0.55)
		for back := 0.0; back < 20; back += 2 {
			v.fill(screen, berth.ToWorld(tip.Sub(geom.V(back, back))), 3, tint, 0.8*along)
			v.fill(screen, berth.ToWorld(tip.Sub(geom.V(back, -back))), 3, tint, 0.8*along)
		}
	}
}

func (v *View) drawGangway(screen *ebiten.Image, helm *game.HelmData) {
	const spacing = 8
	w, tint := v.world, ui.Cyan
	if helm.Docked {
		tint = ui.Green
	}
	for _, edge := range [...]geom.Vec2{geom.V(0, -27), geom.V(0, 27)} {
		from, to := w.Hatch(w.Hauler).Add(edge.Rotate(w.Angle(w.Hauler))), w.Hatch(helm.Port).Add(edge.Rotate(w.Angle(helm.Port)))
		v.drawDots(screen, from, to, 1, 1, ui.Slate)
		v.drawDots(screen, from.Add(to.Sub(from).Unit().Scale(float64(v.frame(3)%spacing))), to, spacing, 1, tint)
	}
}

// drawOutline draws a dotted polygon whose corners are in a pose's axes.
func (v *View) drawOutline(screen *ebiten.Image, pose render.Pose, tint ui.Color, corners ...geom.Vec2) {
	side := 1.5 * v.kit.Canvas(screen).Scale / v.camera.Zoom // as bold in a wide shot as in a close one
	for i, corner := range corners {
		v.drawDots(screen, pose.ToWorld(corner), pose.ToWorld(corners[(i+1)%len(corners)]), 3*side, side, tint)
	}
}
