package debugdraw

import (
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/debugdraw/internal/inspect"
)

// The measures of the marks, in dots, so that they show at any zoom.
const (
	bracketGap, bracketArm      = 3, 7
	shortestArrow, longestArrow = 8, 32
	arrowBarb, anchorReach      = 4, 3
)

// mark puts brackets round a body, an arrow at each contact by its share of the largest impulse, and a diamond on each joint's anchors.
func (in *Inspector) mark(r *inspect.Report) {
	dot := float64(in.sheet.scale)
	along := in.lens.way(r.Corners[1].Sub(r.Corners[0])).Unit()
	if along.IsZero() {
		along = geom.V(1, 0)
	}
	for _, corner := range r.Corners { // each is a quarter turn on from the last
		at := in.lens.toScreen(corner).Sub(along.Add(along.Perp()).Scale(bracketGap * dot))
		in.stroke(at, along.Scale(bracketArm*dot), plainInk)
		in.stroke(at, along.Perp().Scale(bracketArm*dot), plainInk)
		along = along.Perp()
	}
	most := 0.0
	for _, c := range r.Contacts {
		most = max(most, c.Impulse)
	}
	for _, c := range r.Contacts[:min(len(r.Contacts), inspect.MostRows)] {
		if c.Impulse > 0 {
			way, tip := in.lens.way(c.Normal), in.lens.toScreen(c.Point)
			in.stroke(tip, way.Scale(-dot*(shortestArrow+(longestArrow-shortestArrow)*c.Impulse/most)), impulseInk)
			in.stroke(tip, way.Add(way.Perp()).Scale(-arrowBarb*dot), impulseInk)
			in.stroke(tip, way.Sub(way.Perp()).Scale(-arrowBarb*dot), impulseInk)
		}
	}
	for _, j := range r.Joints[:min(len(r.Joints), inspect.MostRows)] {
		for _, anchor := range [...]geom.Vec2{j.PointA, j.PointB} {
			for arm, side := geom.V(anchorReach*dot, 0), 0; side < 4; arm, side = arm.Perp(), side+1 {
				in.stroke(in.lens.toScreen(anchor).Add(arm), arm.Perp().Sub(arm), jointInk)
			}
		}
	}
}

// stroke draws a short line, in pixels. One that is far off the screen, or not a number, is left out.
func (in *Inspector) stroke(from, d geom.Vec2, ink uint32) {
	if to := from.Add(d); in.lens.canvas().Grow(d.Len()).Contains(from) {
		vector.StrokeLine(in.sheet.screen, float32(from.X), float32(from.Y), float32(to.X), float32(to.Y), 1.5*float32(in.sheet.scale), rgba(ink), true)
	}
}
