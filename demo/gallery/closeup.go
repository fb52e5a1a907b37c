package gallery

import (
	"cmp"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// closeUp is how a wide scene fills an upright screen: all of it in an overview, and under that a part of it, enlarged.
// The part follows the hero or the vehicle, or goes where the overview is touched.
type closeUp struct {
	overview camera    // of the last frame; zero if the whole scene had the stage
	focus    geom.Vec2 // in the world
	dragging bool
}

func (g *Gallery) dragCloseUp(hand ui.Pointer) {
	c := &g.closeUp
	if c.overview.zoom == 0 {
		return
	}
	if c.dragging = hand.Clicked(c.overview.port) || c.dragging && hand.Held; c.dragging {
		c.focus = c.overview.toWorld(hand.Pos)
	}
}

// followPlayer waits while the pointer holds a body, with which the close-up would run away.
func (g *Gallery) followPlayer() {
	const ease = 0.12
	player := cmp.Or(g.scene.Hero, g.scene.Vehicle)
	if _, holding := g.scene.Held(); player != nil && !holding && !g.closeUp.dragging {
		g.closeUp.focus = g.closeUp.focus.Lerp(components.Pos.GetValue(player), ease)
	}
}

// drawOverview draws the overview if there is room for both it and a close-up, and returns the camera for what is
// left of the stage.
func (g *Gallery) drawOverview(screen *ebiten.Image, c ui.Canvas, stage geom.Rect, notes exhibit.Notes) camera {
	const gap = 3
	view, top, rest := g.scene.View, scaled(stage, c.Scale), scaled(stage, c.Scale)
	height := top.Size().X * view.Size().Y / view.Size().X
	if 2*height > top.Size().Y {
		g.closeUp.overview = camera{}
		return fit(view, rest)
	}
	top.Max.Y = top.Min.Y + height
	rest.Min.Y = top.Max.Y + gap*c.Scale

	// The close-up has the scene's whole height, and as much of its width as fits.
	half := rest.Size().Scale(view.Size().Y / rest.Size().Y / 2)
	x := math.Max(math.Min(g.closeUp.focus.X, view.Max.X-half.X), view.Min.X+half.X)
	part := geom.R(x-half.X, view.Min.Y, x+half.X, view.Max.Y)

	cam := fit(view, top)
	notes.Labels = nil // too small to read
	g.drawScene(screen, cam, notes)
	g.mesh.outline(cam.rect(part), c.Scale, solid(ui.White))
	g.mesh.flush(cam.clip(screen))
	g.closeUp.overview = cam
	return fill(part, rest)
}
