package view

import (
	"fmt"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// drawMarks tags the suit of each local player, in its colour.
func (v *View) drawMarks(c ui.Canvas) {
	tints := [game.MaxPlayers]ui.Color{ui.Gold, ui.Green}
	for seat, player := range v.Local {
		name := "YOU"
		if len(v.Local) > 1 {
			name = fmt.Sprint("P", seat+1)
		}
		head := v.onCanvas(c, v.world.Pos(v.world.Crew[player]).Sub(geom.V(0, game.SuitHeight/2).Rotate(v.camera.Angle)))
		c.Centred(name, head.Sub(geom.V(0, 10)), tints[player])
	}
}
