package gallery

import (
	"fmt"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// The bands above and below the scene, in pixels of the canvas.
const (
	headingHeight = 36
	helpHeight    = 34
)

// canvas is finer than the game's, as the gallery has more to say.
func (g *Gallery) canvas(screen *ebiten.Image) ui.Canvas {
	c, size := g.kit.Canvas(screen), screen.Bounds().Size()
	return atScale(c, max(math.Floor(min(float64(size.X)/560, float64(size.Y)/310)), 1))
}

// atScale returns a canvas with pixels of another size.
func atScale(c ui.Canvas, scale float64) ui.Canvas {
	c.Size, c.Scale = c.Size.Scale(c.Scale/scale), scale
	return c
}

func drawRight(c ui.Canvas, text string, at geom.Vec2, tint ui.Color) {
	c.Text(text, at.Sub(geom.V(c.Width(text), 0)), tint)
}

func hint(key, action string) string { return " " + ui.Key(key) + " " + action + "  " }

func (g *Gallery) drawHeading(c ui.Canvas) {
	const margin = 8
	big := atScale(c, 2*c.Scale)
	big.Text(g.scene.Title, geom.V(margin, 4).Scale(0.5), ui.Gold)
	c.Text(g.scene.About, geom.V(margin, 24), ui.Cream)

	var width float64
	for _, name := range Names() {
		width += c.Width("0 "+name) + 12
	}
	x := max(c.Size.X-margin-width+2, 2*big.Width(g.scene.Title)+2*margin)
	g.tabs = g.tabs[:0]
	for i, name := range Names() {
		text := fmt.Sprint(i+1, " ", name)
		tab := geom.R(x, 4, x+c.Width(text)+10, 19)
		edge, tint := ui.Navy, ui.Grey
		if name == g.scene.Name {
			edge, tint = ui.Gold, ui.White
		}
		c.Panel(tab, edge)
		c.Text(text, tab.Min.Add(geom.V(5, 4)), tint)
		g.tabs, x = append(g.tabs, scaled(tab, c.Scale)), tab.Max.X+2
	}
}

func (g *Gallery) drawHelp(c ui.Canvas, readings []exhibit.Reading) {
	top := c.Size.Y - helpHeight + 5
	controls := hint("Click", "launch") + hint("Drag", "aim")
	if g.scene.Crowded {
		controls += hint("Point", "magnify")
	}
	if g.scene.Hero != nil {
		controls += hint("←↑↓→", "move")
		if !g.scene.Physics.Config().Gravity.IsZero() {
			controls += hint("Space", "jump")
		}
	}
	c.Text(controls, geom.V(5, top), ui.Grey)
	c.Text(hint(fmt.Sprint("1-", len(Names())), "scene")+hint("R", "reset")+hint("P", "pause")+hint("N", "step")+
		hint("Tab", "debug")+hint("Esc", "leave"), geom.V(5, top+15), ui.Grey)

	var counts string
	for _, reading := range readings {
		counts += fmt.Sprint("     ", reading.Name, ": ", reading.Value)
	}
	drawRight(c, counts, geom.V(c.Size.X-8, top), ui.Cyan)
	status, tint := milliseconds(g.timings.total())+" a tick", ui.Grey
	if g.paused {
		status, tint = fmt.Sprint("PAUSED at tick ", g.Tick()), ui.Gold
	}
	drawRight(c, status, geom.V(c.Size.X-8, top+15), tint)
}
