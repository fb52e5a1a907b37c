package debugdraw

import (
	"fmt"
	"image"

	"github.com/ballast/ballast/plugin"
)

// The inspector's measures, in dots. A button is large enough for a finger.
const (
	columnWidth  = 46*glyphWidth + 2*padding
	buttonHeight = 28
	buttonWidth  = 40
)

// column returns the most that the inspector covers, in dots: the right edge, or the top of a screen that is upright.
func (in *Inspector) column() image.Rectangle {
	size := in.sheet.size()
	if size.X < size.Y {
		return image.Rect(max(size.X-columnWidth*3/2, 0), 0, size.X, size.Y/2)
	}
	return image.Rect(max(size.X-min(columnWidth, max(size.X/2, columnWidth*2/3)), 0), 0, size.X, size.Y)
}

// cover makes an area, in dots, a control.
func (in *Inspector) cover(area image.Rectangle, c control) {
	c.area = in.sheet.toPixels(area)
	in.controls = append(in.controls, c)
}

// drawToolbar returns the bottom of what it has drawn.
func (in *Inspector) drawToolbar(column image.Rectangle, physics *plugin.Physics) int {
	s, t := &in.sheet, &in.timeline
	first, last := span(physics, in.History)
	now, toggle := t.tick(physics), "pause"
	if t.paused {
		toggle = "play"
	}
	bar := column
	bar.Max.Y = buttonHeight
	s.fill(bar, headerPaper)
	button := func(text string, a action, enabled bool) {
		area, ink := image.Rect(bar.Min.X, 0, bar.Min.X+buttonWidth, buttonHeight), uint32(plainInk)
		if !enabled {
			ink = dimInk
		}
		s.fill(area.Inset(2), buttonPaper)
		s.print(text, centred(text, area), ink)
		in.cover(area, control{action: a})
		bar.Min.X = area.Max.X
	}
	button("<", stepBack, now > first)
	button(toggle, togglePause, true)
	button(">", stepForward, true)

	// The rest is a slider through the history.
	text, ink := fmt.Sprintf("tick %d", now), uint32(plainInk)
	if t.past != nil {
		text, ink = fmt.Sprintf("%s (%+d)", text, int64(now-last)), headingInk
	}
	in.cover(bar, control{action: onCard})
	if bar = bar.Inset(padding); first < last && !bar.Empty() {
		in.cover(image.Rect(bar.Min.X, 0, bar.Max.X, buttonHeight), control{action: scrub})
		knob := bar.Min.X + int(float64(min(max(now, first), last)-first)/float64(last-first)*float64(bar.Dx()-4))
		s.fill(image.Rect(bar.Min.X, bar.Max.Y-4, bar.Max.X, bar.Max.Y-2), buttonPaper)
		s.fill(image.Rect(knob, bar.Max.Y-6, knob+4, bar.Max.Y), ink)
		bar.Max.Y -= 6
	}
	s.print(text, centred(text, bar), ink)
	if t.err == nil {
		return buttonHeight
	}
	bottom := buttonHeight
	for _, line := range wrapped(t.err.Error(), (column.Dx()-2*padding)/glyphWidth) {
		s.fill(image.Rect(column.Min.X, bottom, column.Max.X, bottom+rowHeight), faultPaper)
		s.print(line, image.Pt(column.Min.X+padding, bottom), plainInk)
		bottom += rowHeight
	}
	return bottom
}

func centred(text string, area image.Rectangle) image.Point {
	return area.Min.Add(area.Size().Sub(image.Pt(widthOf(text), rowHeight-1)).Div(2))
}
