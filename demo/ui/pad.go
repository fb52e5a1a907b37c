package ui

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// PadHeight is how much of its area [Input.Pad] covers.
const PadHeight = 2 * (stickRadius + padMargin)

const (
	stickRadius  = 36
	knobRadius   = 15
	buttonRadius = 23
	padMargin    = 10 // around each control, where a thumb still finds it

	deadZone = 0.25 // of the stick's travel
	// The share of a tilt that must lie along an axis to count. Up and down take more, so that a thumb that wanders
	// while it runs does not drop through a platform.
	sidewaysShare, uprightShare = 0.38, 0.55
)

// Pad draws a stick in an area's bottom left corner, and round buttons from its bottom right, if a finger is in use.
// The stick stands for W, A, S and D.
func (in *Input) Pad(c Canvas, area geom.Rect, buttons ...Control) {
	if !in.Touch {
		return
	}
	around := func(centre geom.Vec2, reach float64) geom.Rect {
		return c.rectToScreen(geom.Rect{Min: centre, Max: centre}.Grow(reach))
	}
	shade, edge := Black.Faded(0.45), Grey.Faded(0.7)

	centre := geom.V(area.Min.X+PadHeight/2+4, area.Max.Y-PadHeight/2)
	c.disc(centre, stickRadius, shade, edge)
	for arrow, way := range map[string]geom.Vec2{"←": {X: -1}, "→": {X: 1}, "↑": {Y: -1}, "↓": {Y: 1}} {
		c.Centred(arrow, centre.Add(way.Scale(stickRadius-10)).Add(geom.V(0.5, -3.5)), Grey)
	}
	c.disc(centre.Add(in.tilt.Scale(stickRadius-knobRadius)), knobRadius, Slate.Faded(0.85), Grey)
	in.zones = append(in.zones, zone{box: around(centre, PadHeight/2), radius: stickRadius * c.Scale})

	// They climb and fall in turn, as a thumb sweeps.
	for i, button := range buttons {
		centre := area.Max.Sub(geom.V(padMargin+buttonRadius+float64(i)*(2*buttonRadius+6), PadHeight/2+12-24*float64(i%2)))
		inside := shade
		if in.held[button.key] > 0 {
			inside = Orange.Faded(0.9)
		}
		c.disc(centre, buttonRadius, inside, edge)
		c.Centred(button.label(), centre.Add(geom.V(0.5, -3.5)), White)
		in.zones = append(in.zones, zone{box: around(centre, buttonRadius+3), key: button.key})
	}
}

func stickKeys(tilt geom.Vec2) (keys []ebiten.Key) {
	if tilt.Len() < deadZone {
		return nil
	}
	axis := func(share, least float64, less, more ebiten.Key) {
		switch {
		case math.Abs(share) < least:
		case share < 0:
			keys = append(keys, less)
		default:
			keys = append(keys, more)
		}
	}
	axis(tilt.Unit().X, sidewaysShare, ebiten.KeyA, ebiten.KeyD)
	axis(tilt.Unit().Y, uprightShare, ebiten.KeyW, ebiten.KeyS)
	return keys
}
