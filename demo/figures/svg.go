package main

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"maps"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A panel is a multiple exposure of one world, in which the last is the brightest.
type panel struct {
	caption   string
	exposures []int // the ticks that are drawn, in order
	build     func(donburi.World, *plugin.Physics)
}

// A panel shows its world from (0, 0) to (width, height), and its caption below that.
const (
	width, height = 128, 96
	captionHeight = 14
	gutter        = 3
	columns       = 3
	zoom          = 2.2
)

func figure(panels []panel) []byte {
	const pitchX, pitchY = width + gutter, height + captionHeight + gutter
	w, h := columns*pitchX-gutter, (len(panels)+columns-1)/columns*pitchY-gutter
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%.0f" font-family="sans-serif" font-size="6.5" `+
		`text-anchor="middle" stroke-width="0.6" stroke-linecap="round">`+"\n", w, h, zoom*float64(w))
	for i, p := range panels {
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)">`+"\n", i%columns*pitchX, i/columns*pitchY)
		p.draw(&svg)
		svg.WriteString("</g>\n")
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}

func (p panel) draw(svg *bytes.Buffer) {
	fmt.Fprintf(svg, `<rect width="%d" height="%d" rx="3" fill="#141824"/>`+"\n", width, height+captionHeight)
	fmt.Fprintf(svg, `<text x="%d" y="%d" fill="#d8dce8">%s</text>`+"\n", width/2, height+captionHeight-5, html.EscapeString(p.caption))
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900), NoSleep: true})
	p.build(world.World, physics)
	for i, tick := range p.exposures {
		for physics.Tick() < uint64(tick) {
			physics.Step()
		}
		show, opacity := plugin.DebugShapes, 0.3
		if i == len(p.exposures)-1 {
			show, opacity = plugin.DebugShapes|plugin.DebugJoints|plugin.DebugContacts, 1
		}
		strokes(svg, physics.DebugLines(nil, geom.R(0, 0, width, height), show), opacity)
	}
}

// strokes writes a path for each colour.
func strokes(svg *bytes.Buffer, lines []plugin.DebugLine, opacity float64) {
	paths := map[string]string{}
	for _, line := range lines {
		ink := color.NRGBAModel.Convert(line.Color).(color.NRGBA)
		style := fmt.Sprintf(`stroke="#%02x%02x%02x" opacity="%.2f"`, ink.R, ink.G, ink.B, opacity*float64(ink.A)/255)
		paths[style] += fmt.Sprintf("M%.1f %.1fL%.1f %.1f", line.From.X, line.From.Y, line.To.X, line.To.Y)
	}
	for _, style := range slices.Sorted(maps.Keys(paths)) {
		fmt.Fprintf(svg, "<path %s d=%q/>\n", style, paths[style])
	}
}
