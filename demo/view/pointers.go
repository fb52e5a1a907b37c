package view

import (
	"fmt"
	"math"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// drawPointers shows the way to what the crew is after.
func (v *View) drawPointers(c ui.Canvas, mission *game.MissionData) {
	w := v.world
	helm := game.Helm.Get(w.Entry(w.Hauler))
	if game.Crew.Get(w.Entry(w.Crew[v.Follow[0]])).Terminal == 0 && w.Pos(w.Hauler).Len() < 1 { // nobody has flown yet
		v.drawPointer(c, w.Pos(w.TerminalFor(assets.Right)).Sub(geom.V(0, 10)), "")
	}
	switch loose := v.looseCargo(); {
	case mission.Goal != game.FetchCargo && helm.Port != v.destination():
		port := v.destination()
		metres := w.Berth(port).Min.Sub(w.Pos(w.Hauler)).Len() / 8
		v.drawPointer(c, w.Berth(port).Center(), fmt.Sprintf("%s %.0f m", game.Ship.Get(w.Entry(port)).Name, metres))
	case mission.Goal == game.FetchCargo && len(loose) == 0:
		v.drawPointer(c, game.Ship.Get(w.Entry(w.Hauler)).Hold.Center().Add(w.Pos(w.Hauler)).Add(geom.V(0, 16)), "Hold")
	case mission.Goal == game.FetchCargo && helm.Docked && w.Aboard(w.Crew[v.Follow[0]]) == w.Hauler:
		v.drawPointer(c, w.Hatch(w.Hauler).Sub(geom.V(0, 4)), "Hatch")
	case mission.Goal == game.FetchCargo:
		for _, id := range loose {
			v.drawPointer(c, w.Pos(id).Sub(geom.V(0, 10)), "")
		}
	}
}

// drawPointer bobs over a point, or waits at the edge of the screen that is nearest to it.
func (v *View) drawPointer(c ui.Canvas, point geom.Vec2, text string) {
	target := v.onCanvas(c, point)
	at := geom.R(10, 76, c.Size.X-10, c.Size.Y-44).Clamp(target)
	bob := math.Round(1.5 * math.Sin(float64(v.frame(1))/8))
	switch way := arrow(target.Sub(at)); way {
	case "→":
		c.Text(text+" →", at.Sub(geom.V(c.Width(text+" →")-bob, 4)), ui.Gold)
	case "←":
		c.Text("← "+text, at.Sub(geom.V(bob, 4)), ui.Gold)
	default:
		c.Centred(way, at.Add(geom.V(0, bob-10)), ui.Gold)
		at.X = min(max(at.X, c.Width(text)/2+hudMargin), c.Size.X-c.Width(text)/2-hudMargin)
		c.Centred(text, at.Add(geom.V(0, -22)), ui.Gold)
	}
}

// arrow returns the one that is nearest to a direction, or with none, down.
func arrow(way geom.Vec2) string {
	switch {
	case way.X > math.Abs(way.Y):
		return "→"
	case -way.X > math.Abs(way.Y):
		return "←"
	case way.Y < 0:
		return "↑"
	default:
		return "↓"
	}
}
