package gallery

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/debugdraw"
	"github.com/ballast/ballast/plugin/rollback"
)

// record saves the tick for the inspector to step back to. A light scene is always recorded, so that what has just
// happened can be looked into. A heavy one is recorded only under the overlay, and briefly.
func (g *Gallery) record() {
	if g.isHeavy() && !g.Debug {
		g.inspector.History = nil
		return
	}
	if g.inspector.History == nil {
		window := 600
		switch {
		case g.scene.Crowded:
			window = 15
		case g.scene.Timed:
			window = 120
		}
		g.inspector.History = rollback.New(g.scene.Physics, rollback.Config{Window: window})
	}
	g.inspector.History.Save()
}

// readInspector returns what the inspector leaves of the pointer, and whether it lets the scene run.
func (g *Gallery) readInspector() (hand ui.Pointer, running bool) {
	hand = g.input.Pointer
	if !g.Debug {
		return hand, true
	}
	running = g.inspector.Update(g.scene.Physics)
	// While it has paused the scene it may be showing the past, which cannot be touched.
	hand.Pressed = hand.Pressed && running && !g.inspector.Covers(image.Pt(int(hand.Pos.X), int(hand.Pos.Y)))
	return hand, running
}

func (g *Gallery) drawDebug(screen *ebiten.Image, c ui.Canvas, stage geom.Rect) {
	cam, physics := g.camera, g.scene.Physics
	if g.scene.Crowded {
		cam = g.lens
	}
	g.kit.Fill(screen, cam.port, ui.Black.Faded(0.6)) // so that thin lines stand out
	g.overlay.Draw(cam.clip(screen), physics, debugdraw.Camera{Center: cam.view.Center(), Zoom: cam.zoom})

	// The text has the whole stage, and so a view of its own that agrees with the camera's.
	whole := camera{port: scaled(stage, c.Scale)}
	whole.port = geom.Rect{Min: round(whole.port.Min), Max: round(whole.port.Max)}
	if !g.isHeavy() && !c.Upright() {
		panel := whole
		if !g.input.Touch {
			panel.port.Max.X = panel.port.Center().X // its text goes by the size of its image
		}
		debugdraw.DrawPanel(panel.clip(screen), physics)
	}
	g.inspector.TextScale = int(max(math.Round(c.Scale*0.6), 1))
	g.inspector.Draw(whole.clip(screen), physics, debugdraw.View{Center: cam.toWorld(whole.port.Center()), Zoom: cam.zoom})
}
