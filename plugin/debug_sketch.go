package plugin

import (
	"image/color"

	"github.com/ballast/ballast/geom"
)

// sketch collects the lines that cross a view.
type sketch struct {
	lines []DebugLine
	view  geom.Rect
}

// line adds the part of a line that is in view. Clipping, and not only culling,
// keeps the edge of a huge body within the range of a renderer's float32.
func (s *sketch) line(from, to geom.Vec2, ink uint32) {
	if !s.view.Contains(from) || !s.view.Contains(to) {
		d := to.Sub(from)
		enterX, leaveX := within(from.X, d.X, s.view.Min.X, s.view.Max.X)
		enterY, leaveY := within(from.Y, d.Y, s.view.Min.Y, s.view.Max.Y)
		enter, leave := max(enterX, enterY, 0), min(leaveX, leaveY, 1)
		if enter >= leave {
			return
		}
		from, to = s.view.Clamp(from.Lerp(to, enter)), s.view.Clamp(from.Lerp(to, leave))
	}
	if from != to {
		s.lines = append(s.lines, DebugLine{from, to, color.RGBA{R: uint8(ink >> 24), G: uint8(ink >> 16), B: uint8(ink >> 8), A: uint8(ink)}})
	}
}

// within returns the fractions of a move by d between which a coordinate is from low to high.
func within(start, d, low, high float64) (enter, leave float64) {
	switch {
	case d > 0:
		return (low - start) / d, (high - start) / d
	case d < 0:
		return (high - start) / d, (low - start) / d
	case low <= start && start <= high:
		return 0, 1
	}
	return 1, 0
}

func (s *sketch) rect(r geom.Rect, ink uint32) {
	corners := [...]geom.Vec2{r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y)}
	for i, corner := range corners {
		s.line(corner, corners[(i+1)%len(corners)], ink)
	}
}

func (s *sketch) cross(at geom.Vec2, reach float64, ink uint32) {
	arm := geom.V(reach, reach)
	s.line(at.Sub(arm), at.Add(arm), ink)
	s.line(at.Sub(arm.Perp()), at.Add(arm.Perp()), ink)
}

func (s *sketch) arrow(from, d geom.Vec2, ink uint32) {
	tip, barb := from.Add(d), d.Scale(0.25)
	s.line(from, tip, ink)
	s.line(tip, tip.Sub(barb).Add(barb.Perp()), ink)
	s.line(tip, tip.Sub(barb).Sub(barb.Perp()), ink)
}
