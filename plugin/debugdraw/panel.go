package debugdraw

import (
	"fmt"
	"image"
	"image/color"
	"time"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ballast/ballast/plugin"
)

// The panel's measures, in pixels of the screen.
const (
	glyphWidth = 6
	rowHeight  = 12
	padding    = 4
)

// maxFaults is how many faults the panel spells out.
const maxFaults = 4

// DrawPanel draws the last tick's counts, the time that each system took, and on red
// the first few faults, in the top-left corner of the screen.
// To put it elsewhere, pass a SubImage.
func DrawPanel(screen *ebiten.Image, physics *plugin.Physics) {
	at := screen.Bounds().Min
	timings, faults := timingRows(physics), faultRows(physics.Faults())
	at = drawRows(screen, at, timings, color.RGBA{A: 0xc0})
	drawRows(screen, at, faults, color.RGBA{R: 0x90, A: 0xe0})
}

// drawRows returns the corner beneath what it has drawn.
func drawRows(screen *ebiten.Image, at image.Point, rows []string, background color.RGBA) image.Point {
	if len(rows) == 0 {
		return at
	}
	columns := 0
	for _, row := range rows {
		columns = max(columns, utf8.RuneCountInString(row))
	}
	width, height := columns*glyphWidth+2*padding, len(rows)*rowHeight+2*padding
	vector.FillRect(screen, float32(at.X), float32(at.Y), float32(width), float32(height), background, false)
	for i, row := range rows {
		ebitenutil.DebugPrintAt(screen, row, at.X+padding-1, at.Y+padding/2+i*rowHeight)
	}
	return at.Add(image.Pt(0, height))
}

func timingRows(physics *plugin.Physics) []string {
	d := physics.Diagnostics()
	rows := []string{
		fmt.Sprintf("tick %d", physics.Tick()),
		fmt.Sprintf("bodies %-7d awake %d", d.Bodies, d.Awake),
		fmt.Sprintf("pairs  %-7d contacts %d", d.Pairs, d.Contacts),
	}
	var total time.Duration
	for _, system := range d.Systems {
		rows, total = append(rows, timingRow(system.Name, system.Duration)), total+system.Duration
	}
	return append(rows, timingRow("total", total))
}

func timingRow(name string, d time.Duration) string {
	return fmt.Sprintf("%-18.18s%7.3f ms", name, float64(d)/float64(time.Millisecond))
}

func faultRows(faults []plugin.Fault) (rows []string) {
	for i, fault := range faults {
		if i == maxFaults {
			return append(rows, fmt.Sprintf("and %d more", len(faults)-i))
		}
		rows = append(rows, fault.Error())
	}
	return rows
}
