package debugdraw

import (
	"image"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/plugin"
)

// Pointer stands in for the mouse or a finger, which a test cannot move.
type Pointer struct {
	At          image.Point
	Down, Mouse bool
}

func (in *Inspector) UpdateWith(physics *plugin.Physics, p Pointer) bool {
	return in.update(physics, input{at: p.At, down: p.Down, hovers: p.Mouse})
}

// Showing returns the body and the tick of the last card that was drawn, and whether that body is selected.
func (in *Inspector) Showing() (id components.ID, tick uint64, selected bool) {
	if in.selected == 0 && in.hovered == 0 {
		return 0, 0, false
	}
	return in.card.id, in.card.tick, in.selected != 0
}

func TimingRows(systems []plugin.Timing) []string { return timingRows(systems) }
func Wrapped(text string, columns int) []string   { return wrapped(text, columns) }
