package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
)

// The chart's layout, in SVG pixels.
const (
	chartColumns = 2
	chartMargin  = 20
	chartHeading = 56
	panelWidth   = 430
	panelHeight  = 150
	nameWidth    = 120
	longestBar   = 240
	barPitch     = 21
	barHeight    = 14
)

// Chart returns an SVG picture with a panel of bars for each of the main scenes.
func Chart(results measure.Results) string {
	var panels strings.Builder
	count := 0
	for _, scene := range []string{
		"swarm-5000", "brick-1000", measure.Sleepy, "small",
		"brick-10000-circles", measure.Horde, measure.Pyramid, measure.Heap, measure.Tumbler, measure.SpinSwarm,
	} {
		if bars := barsOf(results, scene); len(bars) > 0 {
			x, y := chartMargin+count%chartColumns*panelWidth, chartHeading+count/chartColumns*panelHeight
			drawPanel(&panels, x, y, scene, bars)
			count++
		}
	}
	const title = "Mean time of a tick, in ms. Shorter is better; each scene has its own scale."
	width, height := chartMargin+chartColumns*panelWidth, chartHeading+(count+chartColumns-1)/chartColumns*panelHeight
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="sans-serif" font-size="13" fill="#1f2933">
<title>%[3]s</title>
<rect width="%[1]d" height="%[2]d" fill="#ffffff"/>
<text x="%[4]d" y="28" font-size="15">%[3]s</text>
%[5]s</svg>
`, width, height, title, chartMargin, &panels)
}

type bar struct {
	name, colour string
	ms           float64
}

// barsOf returns a scene's bars, the shortest first.
func barsOf(results measure.Results, scene string) []bar {
	const own, peer = "#1769c2", "#9aa5b1"
	var bars []bar
	add := func(scene string, engine engines.Engine, name, colour string) {
		if r, ok := results.Find(measure.Entry{Scene: scene, Engine: engine, Task: engines.Tick}); ok {
			bars = append(bars, bar{name, colour, mean(r)})
		}
	}
	add(scene, engines.Ballast, "Ballast", own)
	add(scene+"-manual", engines.Ballast, "Ballast, manual", own)
	add(scene, engines.Portable, "Ballast, no AVX2", own)
	for _, engine := range []engines.Engine{engines.CP, engines.Rapier, engines.Box2D, engines.Resolv} {
		add(scene, engine, engineName(engine), peer)
	}
	slices.SortStableFunc(bars, func(a, b bar) int { return cmp.Compare(a.ms, b.ms) })
	return bars
}

func drawPanel(svg *strings.Builder, x, y int, title string, bars []bar) {
	fmt.Fprintf(svg, `<text x="%d" y="%d" font-weight="bold">%s</text>`+"\n", x, y+barHeight, title)
	for i, b := range bars {
		top, left := y+(i+1)*barPitch+4, x+nameWidth
		length := max(1, int(longestBar*b.ms/bars[len(bars)-1].ms))
		fmt.Fprintf(svg, `<text x="%d" y="%d">%s</text>`, x, top+barHeight-2, b.name)
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, left, top, length, barHeight, b.colour)
		fmt.Fprintf(svg, `<text x="%d" y="%d">%s</text>`+"\n", left+length+6, top+barHeight-2, number(b.ms))
	}
}
