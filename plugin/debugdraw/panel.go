package debugdraw

import (
	"fmt"
	"image"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/plugin"
)

// maxFaults is how many faults the panel spells out.
const maxFaults = 4

// DrawPanel draws the last tick's counts, the time that each system took, and on red
// the first few faults, in the top-left corner of the screen. The systems that took no time to speak of share a row.
// The text grows with the screen. To put it elsewhere, pass a SubImage.
func DrawPanel(screen *ebiten.Image, physics *plugin.Physics) {
	var s sheet
	s.begin(screen, 0)
	defer s.release()
	top := drawRows(&s, 0, append(countRows(physics), timingRows(physics.Diagnostics().Systems)...), panelPaper)
	drawRows(&s, top, faultRows(physics.Faults(), (s.size().X-2*padding)/glyphWidth), faultPaper)
	s.flush()
}

// drawRows returns the bottom of what it has drawn.
func drawRows(s *sheet, top int, rows []string, background uint32) int {
	if len(rows) == 0 {
		return top
	}
	width := 0
	for i, row := range rows {
		width = max(width, widthOf(row))
		s.print(row, image.Pt(padding, top+padding+i*rowHeight), plainInk)
	}
	bottom := top + len(rows)*rowHeight + 2*padding
	s.fill(image.Rect(0, top, width+2*padding, bottom), background)
	return bottom
}

func countRows(physics *plugin.Physics) []string {
	d, tick := physics.Diagnostics(), fmt.Sprintf("tick   %-7d", physics.Tick())
	if scale := physics.TimeScale(); scale != 1 {
		tick += fmt.Sprintf(" time x%.3g", scale)
	}
	return []string{tick, fmt.Sprintf("bodies %-7d awake %d", d.Bodies, d.Awake), fmt.Sprintf("pairs  %-7d contacts %d", d.Pairs, d.Contacts)}
}

// timingRows begins with the total, so that it keeps its place as rows fold and unfold.
func timingRows(systems []plugin.Timing) []string {
	const least = 5 * time.Microsecond // any less would show as 0.00
	var total, rest time.Duration
	rows, folded := []string{""}, 0
	for _, system := range systems {
		if total += system.Duration; system.Duration < least {
			folded, rest = folded+1, rest+system.Duration
		} else {
			rows = append(rows, timingRow(" "+system.Name, system.Duration))
		}
	}
	if rows[0] = timingRow("total", total); folded > 0 {
		rows = append(rows, timingRow(fmt.Sprintf(" %d more", folded), rest))
	}
	return rows
}

func timingRow(name string, d time.Duration) string {
	return fmt.Sprintf("%-18.18s%7.2f ms", name, float64(d)/float64(time.Millisecond))
}

func faultRows(faults []plugin.Fault, columns int) (rows []string) {
	for i, fault := range faults {
		if i == maxFaults {
			return append(rows, fmt.Sprintf("and %d more", len(faults)-i))
		}
		rows = append(rows, wrapped(fault.Error(), columns)...)
	}
	return rows
}
