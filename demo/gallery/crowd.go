package gallery

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/gallery/exhibit"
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

// slowest returns at most so many of the systems, in the order of a tick.
func (t timings) slowest(count int) timings {
	t = slices.Clone(t)
	for len(t) > max(count, 0) {
		i := slices.Index(t, slices.MinFunc(t, func(a, b plugin.Timing) int { return cmp.Compare(a.Duration, b.Duration) }))
		t = slices.Delete(t, i, i+1)
	}
	return t
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }

// shareStage gives the whole scene, the lens and the timings each a part of the stage. They stand side by side, or on
// an upright screen the scene stands over the others.
func shareStage(stage geom.Rect, upright bool) (whole, lens, table geom.Rect) {
	const gap, tableWidth = 6, 160
	whole, lens, table = stage, stage, stage
	table.Min.X = stage.Max.X - tableWidth
	if upright {
		whole.Max.Y = stage.Min.Y + min(stage.Size().X, stage.Size().Y*0.6)
		lens.Min.Y, table.Min.Y = whole.Max.Y+gap, whole.Max.Y+gap
	} else {
		whole.Max.X = stage.Min.X + min(stage.Size().Y, (stage.Size().X-tableWidth)*0.65)
		lens.Min.X = whole.Max.X + gap
	}
	lens.Max = geom.V(max(table.Min.X-gap, lens.Min.X+1), max(lens.Max.Y, lens.Min.Y+1))
	return whole, lens, table
}

// drawCrowd draws the whole scene, a lens on the pointer, and the timings.
func (g *Gallery) drawCrowd(screen *ebiten.Image, c ui.Canvas, stage geom.Rect) {
	const lensSpan = 440
	whole, port, table := shareStage(stage.Grow(-2), c.Upright())
	g.camera, port = fit(g.scene.View, scaled(whole, c.Scale)), scaled(port, c.Scale)

	if g.scene.Input.Pointing && !g.pointer.inLens {
		g.closeUp.focus = g.scene.Input.Pointer
	}
	half := port.Size().Scale(lensSpan / port.Size().Y)
	focus := geom.Rect{Min: g.scene.View.Min.Add(half), Max: g.scene.View.Max.Sub(half)}.Clamp(g.closeUp.focus)
	g.lens = fit(geom.Rect{Min: focus.Sub(half), Max: focus.Add(half)}, port)

	for _, cam := range [...]camera{g.camera, g.lens} {
		g.mesh.rect(cam.port, solid(backWall))
		g.addProps(cam)
		g.addJoints(cam, inFront)
		g.mesh.outline(cam.rect(g.lens.view), c.Scale, solid(ui.White))
		g.mesh.flush(cam.clip(screen))
	}
	g.drawTimings(c, table)
}

// drawTimed draws the scene, with the timings beside it or under it.
func (g *Gallery) drawTimed(screen *ebiten.Image, c ui.Canvas, stage geom.Rect, notes exhibit.Notes) {
	const gap, tableWidth = 6, 160
	whole, table := stage.Grow(-2), stage.Grow(-2)
	if size := g.scene.View.Size(); c.Upright() {
		whole.Max.Y = whole.Min.Y + min(whole.Size().X*size.Y/size.X, whole.Size().Y*0.6)
		table.Min.Y = whole.Max.Y + gap
	} else {
		table.Min.X = table.Max.X - tableWidth
		whole.Max.X = table.Min.X - gap
	}
	g.camera = fit(g.scene.View, scaled(whole, c.Scale))
	g.drawScene(screen, g.camera, notes)
	g.drawTimings(c, table)
}

func (g *Gallery) drawTimings(c ui.Canvas, panel geom.Rect) {
	c.Panel(panel, ui.Slate)
	in, total := panel.Grow(-8), g.timings.total()
	big := atScale(c, 2*c.Scale)
	big.Text(milliseconds(total), in.Min.Scale(0.5), ui.Gold)
	c.Text(fmt.Sprintf("a tick (workers: %d)", g.scene.Physics.Config().Workers), in.Min.Add(geom.V(0, 22)), ui.Grey)

	const leastPitch, mostPitch = 15, 24
	y := in.Min.Y + 40
	rows := g.timings.slowest(int((in.Max.Y - y) / leastPitch))
	pitch := min((in.Max.Y-y)/float64(max(len(rows), 1)), mostPitch)
	for _, system := range rows {
		c.Text(system.Name, geom.V(in.Min.X, y), ui.Grey)
		drawRight(c, milliseconds(system.Duration), geom.V(in.Max.X, y), ui.White)
		bar := geom.R(in.Min.X, y+10, in.Max.X, y+13)
		c.Fill(bar, ui.Navy)
		bar.Max.X = bar.Min.X + bar.Size().X*float64(system.Duration)/float64(max(total, 1))
		c.Fill(bar, ui.Cyan)
		y += pitch
	}
}
