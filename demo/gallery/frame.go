package gallery

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// margin is between the frame's text and the sides of the canvas.
const margin = 8

// canvas is finer than the game's on a large screen, as the gallery has more to say.
func (g *Gallery) canvas(screen *ebiten.Image) ui.Canvas {
	c, size := g.kit.Canvas(screen), screen.Bounds().Size()
	if g.input.Touch || c.Upright() {
		return c
	}
	return atScale(c, max(math.Floor(min(float64(size.X)/560, float64(size.Y)/310)), min(c.Scale, 2)))
}

// atScale returns a canvas with pixels of another size.
func atScale(c ui.Canvas, scale float64) ui.Canvas {
	c.Size, c.Scale = c.Size.Scale(c.Scale/scale), scale
	return c
}

func drawRight(c ui.Canvas, text string, at geom.Vec2, tint ui.Color) {
	c.Text(text, at.Sub(geom.V(c.Width(text), 0)), tint)
}

// drawFrame draws all that is around the scene. It returns the room that is left for the scene, and where the
// stick and its buttons go: under the scene on an upright screen, and over it otherwise.
func (g *Gallery) drawFrame(c ui.Canvas, readings []exhibit.Reading) (stage, pad geom.Rect) {
	stage = geom.Rect{Max: c.Size}
	switch {
	case !g.input.Touch:
		stage.Min.Y = g.drawHeading(c, nil)
		stage.Max.Y = g.input.Bar(c, stage, slices.Concat(g.pointerHints(), g.keyHints(), g.commands())...)
		stage.Max.Y = g.drawReadings(c, stage.Max.Y, readings)
	case c.Upright():
		stage.Min.Y = g.drawHeading(c, nil)
		stage.Max.Y = g.input.Bar(c, stage, g.commands()...)
		if pad = stage; g.steers() {
			stage.Max.Y -= ui.PadHeight
		} else {
			stage.Max.Y = g.input.Bar(c, stage, append(g.pointerHints(), g.actions()...)...)
		}
		stage.Max.Y = g.drawReadings(c, stage.Max.Y, readings)
		return stage, pad
	default: // a phone on its side has no height to spare
		stage.Min.Y = g.drawHeading(c, g.commands())
		g.input.Bar(c, stage, g.pointerHints()...)
		stage.Max.Y = g.drawReadings(c, stage.Max.Y-2, readings)
	}
	return stage, stage
}

func (g *Gallery) keyHints() (hints []ui.Control) {
	switch {
	case g.scene.Vehicle != nil:
		hints = append(hints, ui.Hint("←→", "drive"))
	case g.scene.Backdrop == exhibit.Stars:
		hints = append(hints, ui.Hint("←→", "walk"))
	case g.scene.Hero != nil:
		hints = append(hints, ui.Hint("←↑↓→", "move"))
	}
	hints = append(hints, g.actions()...)
	if len(g.scene.Buttons) > 0 {
		return hints // the row is full
	}
	return append(hints, ui.Hint("[ ]", "scene"))
}

// drawActions puts the scene's own controls on a touch screen. On an upright one with no stick, the frame has them.
func (g *Gallery) drawActions(c ui.Canvas, pad geom.Rect) {
	switch {
	case g.steers():
		g.input.Pad(c, pad, g.actions()...)
	case g.input.Touch && !c.Upright():
		pad.Max.X = pad.Min.X + 56*float64(len(g.scene.Buttons))
		g.input.Bar(c, pad, g.actions()...)
	}
}

// drawHeading draws the title, the ways to the other scenes, any commands between the two, and the line about this
// scene. It returns its bottom.
func (g *Gallery) drawHeading(c ui.Canvas, commands []ui.Control) (bottom float64) {
	const gap, listWidth = 3, 62
	row, names := g.input.ButtonHeight(), Names()
	arrow := max(row, 22)
	ways := []struct {
		width   float64
		control ui.Control
	}{
		{arrow, ui.Command(ebiten.KeyBracketLeft, "←")},
		{listWidth, ui.Command(ebiten.KeyM, fmt.Sprint("Scene ", slices.Index(names, g.scene.Name)+1, "/", len(names))).Lit(g.picker.open)},
		{arrow, ui.Command(ebiten.KeyBracketRight, "→")},
	}
	left := c.Size.X - 2*arrow - listWidth - 3*gap
	x := left
	for _, way := range ways {
		g.input.Button(c, geom.R(x, gap, x+way.width, gap+row), way.control)
		x += way.width + gap
	}

	size := 2.0
	if margin+size*c.Width(g.scene.Title) > left {
		size = 1
	}
	atScale(c, size*c.Scale).Text(g.scene.Title, geom.V(margin, gap+row/2-3.5*size).Scale(1/size), ui.Gold)
	if len(commands) > 0 {
		g.input.Bar(c, geom.R(2*margin+size*c.Width(g.scene.Title), 0, left-margin, row+2*gap), commands...)
	}

	bottom = row + 3*gap
	for _, line := range c.Wrap(g.scene.About, c.Size.X-2*margin) {
		c.Text(line, geom.V(margin, bottom), ui.Cream)
		bottom += ui.LineHeight - 1
	}
	return bottom
}

// drawReadings draws the scene's counts and the time of a tick above a line, and returns their top.
func (g *Gallery) drawReadings(c ui.Canvas, bottom float64, readings []exhibit.Reading) (top float64) {
	status, tint := milliseconds(g.timings.total())+" a tick", ui.Grey
	if g.paused {
		status, tint = fmt.Sprint("PAUSED at tick ", g.Tick()), ui.Gold
	}
	var counts []string
	for _, reading := range readings {
		counts = append(counts, fmt.Sprint(reading.Name, ": ", reading.Value))
	}
	top = bottom - ui.LineHeight - 2
	drawRight(c, status, geom.V(c.Size.X-margin, top+5), tint)
	if c.Upright() { // a line of their own, whatever the counts, so that the scene holds still
		top -= ui.LineHeight
	}
	c.Text(strings.Join(counts, "    "), geom.V(margin, top+5), ui.Cyan)
	return top
}
