package view

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

const hudMargin = 6

func (v *View) drawHUD(e *ecs.ECS, screen *ebiten.Image) {
	if v.NoHUD {
		return
	}
	c, mission := v.kit.Canvas(screen), game.Mission.Get(v.world.Entry(v.world.Hauler))
	if !v.Debug { // its panel has that corner
		v.drawScore(c, mission)
	}
	v.drawRadar(c, e)
	if mission.Goal == game.Done {
		drawResult(c, mission)
		return
	}
	v.drawMarks(c)
	v.drawPointers(c, mission)
	c.Label(v.advice(mission), geom.V(c.Size.X/2, hudMargin), ui.Cream)
	for _, player := range v.Follow {
		if prompt := v.prompt(player); prompt != "" {
			c.Label(prompt, v.promptPlace(c, player), ui.White)
		}
	}
}

// promptPlace is over a player's head, or over the roof when a label would hide the bridge.
func (v *View) promptPlace(c ui.Canvas, player int) geom.Vec2 {
	const labelHeight = 20
	above := v.world.Pos(v.world.Crew[player]).Sub(geom.V(0, 12))
	if v.camera.Zoom < 0.8*c.Scale {
		above.Y = v.world.Pos(v.world.Hauler).Y - 4
	}
	return v.onCanvas(c, above).Sub(geom.V(0, float64(labelHeight*(1+slices.Index(v.Follow, player)))))
}

func (v *View) onCanvas(c ui.Canvas, point geom.Vec2) geom.Vec2 {
	return v.camera.toScreen(point).Scale(1 / c.Scale)
}

// advice says what to do next.
func (v *View) advice(mission *game.MissionData) string {
	w := v.world
	me, helm := w.Entry(w.Crew[v.Follow[0]]), game.Helm.Get(w.Entry(w.Hauler))
	switch {
	case helm.Port != 0 && !helm.Docked:
		return "Docking..."
	case mission.Goal == game.FetchCargo && len(v.looseCargo()) == 0:
		return "Tow the cargo back to your hold"
	case mission.Goal == game.FetchCargo && w.Aboard(w.Crew[v.Follow[0]]) == w.Hauler && helm.Docked:
		return "Go below, and out by the hatch"
	case mission.Goal == game.FetchCargo:
		return "Touch the gold cargo to tow it"
	case platformer.State.Get(me).Mode == platformer.Jetpack:
		return "Jetpack back to your ship"
	case helm.Port == 0 && w.PortInRange() == v.destination():
		return "In range! Use the gold terminal to dock"
	case mission.Goal == game.ReachHome && helm.Docked:
		return "All aboard! Back to the bridge"
	case mission.Goal == game.ReachHome:
		return "Fly home to the outpost"
	case w.Vel(w.Hauler).Len() < 30:
		return "Walk to a terminal to fly the ship"
	default:
		return "Fly to the derelict"
	}
}

// prompt says what the terminal within a player's reach does.
func (v *View) prompt(player int) string {
	w := v.world
	crew := game.Crew.Get(w.Entry(w.Crew[player]))
	if crew.Terminal == 0 {
		return ""
	}
	key, helm := ui.Key(v.UseKey[player]), game.Helm.Get(w.Entry(w.Hauler))
	switch action := game.Terminal.GetValue(w.Entry(crew.Terminal)); {
	case action != assets.Dock && crew.Input.Use:
		return "Thrust " + arrow(game.Direction(action))
	case action != assets.Dock:
		return "Hold " + key + " to thrust " + arrow(game.Direction(action))
	case helm.Docked:
		return key + " undock"
	case helm.Port != 0:
		return ""
	case w.PortInRange() != 0:
		return key + " dock"
	default:
		return "No berth in range"
	}
}

func (v *View) looseCargo() (loose []components.ID) {
	for _, id := range v.world.Cargo {
		if game.Cargo.GetValue(v.world.Entry(id)) == (game.CargoData{}) {
			loose = append(loose, id)
		}
	}
	return loose
}

func (v *View) drawScore(c ui.Canvas, mission *game.MissionData) {
	corner := geom.V(hudMargin, hudMargin)
	c.Panel(geom.R(0, 0, float64(6+18*len(v.world.Cargo)), 36).Add(corner), ui.Slate)
	for i := range v.world.Cargo {
		tint := ui.White.Faded(0.2)
		if i < int(mission.Stowed) {
			tint = ui.White
		}
		c.Sprite(assets.Cargo(), corner.Add(geom.V(float64(4+18*i), 4)), tint)
	}
	ticks := v.world.Physics.Tick()
	if mission.Goal == game.Done {
		ticks = mission.DoneAt
	}
	c.Text(clock(ticks), corner.Add(geom.V(5, 24)), ui.White)
	c.Text(bumps(mission), corner.Add(geom.V(74-c.Width(bumps(mission)), 24)), ui.Grey)
}

func drawResult(c ui.Canvas, mission *game.MissionData) {
	c.Heading("CARGO HOME!", geom.V(c.Size.X/2, 16), 4, ui.Gold)
	c.Label(fmt.Sprintf("Delivered in %s with %s", clock(mission.DoneAt), bumps(mission)), geom.V(c.Size.X/2, 54), ui.White)
}

func clock(ticks uint64) string {
	seconds := ticks / game.TickRate
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func bumps(mission *game.MissionData) string {
	if mission.Bumps == 1 {
		return "1 bump"
	}
	return fmt.Sprintf("%d bumps", mission.Bumps)
}
