package gallery

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// timings is the time that each system takes, smoothed so that it can be read.
type timings []plugin.Timing

func (t *timings) add(physics *plugin.Physics) {
	const warmup, smoothing = 3, 20 // the first ticks allocate, and would linger in the average
	tick := physics.Diagnostics().Systems
	if physics.Tick() <= warmup {
		*t = append((*t)[:0], tick...)
	}
	for i, system := range tick {
		(*t)[i].Duration += (system.Duration - (*t)[i].Duration) / smoothing
	}
}

func (t timings) total() (sum time.Duration) {
	for _, system := range t {
		sum += system.Duration
	}
	return sum
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// drawCrowd draws the whole scene, a lens on the pointer, and the timings, side by side.
func (g *Gallery) drawCrowd(screen *ebiten.Image, c ui.Canvas, stage geom.Rect) {
	const gap, tableWidth, lensSpan = 6, 160, 440
	stage = stage.Grow(-2)
	side := min(stage.Size().Y, (stage.Size().X-tableWidth)*0.65)
	whole := geom.R(stage.Min.X, stage.Min.Y, stage.Min.X+side, stage.Max.Y)
	g.camera = fit(g.scene.View, scaled(whole, c.Scale))
	table := scaled(g.camera.port, 1/c.Scale)
	table.Min.X, table.Max.X = stage.Max.X-tableWidth, stage.Max.X
	port := scaled(geom.R(whole.Max.X+gap, table.Min.Y, max(table.Min.X-gap, whole.Max.X+gap+1), table.Max.Y), c.Scale)

	focus := g.scene.View.Center()
	if g.scene.Input.Pointing {
		focus = g.scene.Input.Pointer
	}
	half := port.Size().Scale(lensSpan / port.Size().Y)
	focus = geom.Rect{Min: g.scene.View.Min.Add(half), Max: g.scene.View.Max.Sub(half)}.Clamp(focus)
	lens := fit(geom.Rect{Min: focus.Sub(half), Max: focus.Add(half)}, port)

	for _, cam := range [...]camera{g.camera, lens} {
		g.mesh.rect(cam.port, solid(backWall))
		g.addProps(cam)
		g.mesh.outline(cam.rect(lens.view), c.Scale, solid(ui.White))
		g.mesh.flush(cam.clip(screen))
	}
	g.drawOverlay(screen, lens)
	g.drawTimings(c, table)
}

func (g *Gallery) drawTimings(c ui.Canvas, panel geom.Rect) {
	c.Panel(panel, ui.Slate)
	in, total := panel.Grow(-8), g.timings.total()
	big := atScale(c, 2*c.Scale)
	big.Text(milliseconds(total), in.Min.Scale(0.5), ui.Gold)
	c.Text(fmt.Sprintf("a tick (workers: %d)", g.scene.Physics.Config().Workers), in.Min.Add(geom.V(0, 22)), ui.Grey)

	y := in.Min.Y + 44
	pitch := min((in.Max.Y-y)/float64(max(len(g.timings), 1)), 24)
	for _, system := range g.timings {
		c.Text(system.Name, geom.V(in.Min.X, y), ui.Grey)
		drawRight(c, milliseconds(system.Duration), geom.V(in.Max.X, y), ui.White)
		bar := geom.R(in.Min.X, y+10, in.Max.X, y+13)
		c.Fill(bar, ui.Navy)
		bar.Max.X = bar.Min.X + bar.Size().X*float64(system.Duration)/float64(max(total, 1))
		c.Fill(bar, ui.Cyan)
		y += pitch
	}
}
