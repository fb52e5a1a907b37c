package view

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
)

// drawSalvage draws the module's socket, its rope, and the beams of the tools.
func (v *View) drawSalvage(_ *ecs.ECS, screen *ebiten.Image) {
	w := v.world
	if stage := w.Stage(); stage == game.Adrift || stage == game.Clamping {
		socket, tint := game.Socket.GetValue(w.Entry(w.Hauler)), ui.Gold
		if stage == game.Clamping {
			tint = ui.Green
		}
		v.drawOutline(screen, v.poseOf(w.Hauler), tint, socket.Min, geom.V(socket.Max.X, socket.Min.Y), socket.Max, geom.V(socket.Min.X, socket.Max.Y))
		if rope := w.Entry(game.Salvage.Get(w.Entry(w.Hauler)).Rope); rope != nil {
			if joint, ok := w.Physics.Joint(rope.Entity()); ok {
				v.drawDots(screen, joint.PointB, joint.PointA, 2, 1, ui.Cyan)
			}
		}
	}
	for player, id := range w.Crew {
		if suit := w.Suit(player); suit.Progress > 0 {
			tint, flicker := toolTint(suit.Tool), float64(v.frame(2)%2)
			v.drawDots(screen, w.Pos(id), suit.Spot, 1, 2+flicker, tint)
			v.drawDots(screen, w.Pos(id), suit.Spot, 1, 1, ui.White)
			v.drawGlow(screen, suit.Spot, 6+6*suit.Progress+2*flicker, tint)
		}
	}
}

func toolTint(tool game.Tool) ui.Color {
	if tool == game.Cutter {
		return ui.Orange
	}
	return ui.Cyan
}

// drawGlow draws a four-pointed star.
func (v *View) drawGlow(screen *ebiten.Image, at geom.Vec2, radius float64, tint ui.Color) {
	v.fill(screen, at, radius, tint, 0.6)
	for quarter := range 4 {
		v.drawDots(screen, at, at.Add(geom.V(radius, 0).Rotate(v.camera.Angle+float64(quarter)*math.Pi/2)), 1, 1, ui.White)
	}
	v.fill(screen, at, radius/2, ui.White, 1)
}

// moduleCentre returns the middle of the module, once it has been cut free.
func (v *View) moduleCentre() geom.Vec2 {
	w := v.world
	socket := game.Socket.GetValue(w.Entry(w.Hauler))
	if w.Stage() == game.Welded {
		return w.ToWorld(w.Hauler, socket.Center())
	}
	return w.ToWorld(w.Module(), socket.Size().Scale(0.5))
}
