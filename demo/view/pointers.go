package view

import (
	"fmt"
	"math"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

const pixelsPerMetre = 8

// drawPointers shows the way to what the crew is after, from within an area of the canvas.
func (v *View) drawPointers(c ui.Canvas, area geom.Rect, task task) {
	w := v.world
	point := func(at geom.Vec2, above float64, text string) {
		v.drawPointer(c, area, v.onCanvas(c, at.Sub(geom.V(0, above).Rotate(v.camera.Angle))), text)
	}
	hauler := w.Entry(w.Hauler)
	below := w.ToLocal(w.Hauler, w.Pos(w.Crew[v.Follow[0]])).Y > game.Ship.Get(hauler).Hold.Min.Y-game.SuitHeight
	if lift, ok := game.Lift.First(w.ECS.World); ok && (task == takeHelm && below || task == goOut && !below) {
		point(components.Pos.GetValue(lift), 4, "Lift")
		return
	}
	switch task {
	case takeHelm:
		if game.Crew.Get(w.Entry(w.Crew[v.Follow[0]])).Terminal == 0 {
			point(w.Pos(w.TerminalFor(assets.Steer)), 10, "Helm")
		}
	case fly:
		port := v.destination()
		if distance := w.Approach(port).Offset.Len() / pixelsPerMetre; !v.closing() {
			point(w.BerthCentre(port), 0, fmt.Sprintf("%s %.0f m", game.Ship.Get(w.Entry(port)).Name, distance))
		} else if !w.Approach(port).Near() {
			point(w.BerthCentre(port), 0, "")
		}
	case goOut, goIn:
		point(w.Hatch(w.Hauler), 4, "Hatch")
	case hookCargo:
		for _, id := range v.looseCargo() {
			point(w.Pos(id), 10, "")
		}
	case stowCargo:
		point(w.ToWorld(w.Hauler, game.Ship.Get(hauler).Hold.Center()), -16, "Hold")
	case cutStruts:
		for _, strut := range w.Struts(nil) {
			point(strut, 10, "")
		}
	case hookModule:
		point(v.moduleCentre(), 18, "Booster")
	case towModule:
		point(w.ToWorld(w.Hauler, game.Socket.Get(hauler).Center()), 18, "Socket")
	case weldModule:
		point(v.moduleCentre(), 18, "")
	}
}

// drawPointer bobs over a point of the canvas, or waits at the edge of an area on the way to it.
func (v *View) drawPointer(c ui.Canvas, area geom.Rect, target geom.Vec2, text string) {
	at, way := towardsEdge(area, target), geom.V(0, 1)
	if !area.Contains(target) {
		way = target.Sub(at).Unit()
	}
	if below := at.Y - (c.Size.Y - ui.PadHeight); !c.Upright() && below > 0 { // where thumbs may be
		at.X = min(max(at.X, controlsWidth), c.Size.X-controlsWidth)
	}
	drawArrow(c, at.Add(way.Scale(1.5*math.Sin(float64(v.frame(1))/8)-2)), way)

	half := geom.V(c.Width(text)/2, 4)
	label := at.Sub(way.Scale(1 / max(math.Abs(way.X), math.Abs(way.Y))).Mul(half.Add(geom.V(16, 16))))
	label.X = min(max(label.X, half.X+hudMargin), c.Size.X-half.X-hudMargin)
	c.Text(text, label.Sub(half), ui.Gold)
}

// drawArrow draws an arrowhead with its tip at a point, pixel by pixel so that it matches the font at any angle.
func drawArrow(c ui.Canvas, tip, way geom.Vec2) {
	const length = 11
	tip = geom.V(math.Round(tip.X), math.Round(tip.Y))
	for y := -length - 3.0; y < length+3; y++ {
		for x := -length - 3.0; x < length+3; x++ {
			p := geom.V(x+0.5, y+0.5)
			back, aside := -p.Dot(way), math.Abs(p.Cross(way))
			inside := min(0.45*back-aside, length-4+0.8*aside-back) // its tail is notched, or it could point three ways
			if pixel := geom.R(x, y, x+1, y+1).Add(tip); inside > 0 {
				c.Fill(pixel, ui.Gold)
			} else if inside > -1.1 {
				c.Fill(pixel, ui.Black)
			}
		}
	}
}
