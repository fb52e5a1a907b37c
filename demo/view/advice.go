package view

import (
	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
)

// A task is the next thing to do. The rules allow others: this is the order that is easiest to learn.
type task int

const (
	takeHelm task = iota
	fly
	dock
	goOut
	hookCargo
	stowCargo
	cutStruts
	hookModule
	towModule
	standClear
	weldModule
	goIn
)

// task works out what the first player should do.
func (v *View) task() task {
	w := v.world
	hauler, aboard := w.Entry(w.Hauler), w.Aboard(w.Crew[v.Follow[0]]) == w.Hauler
	mission, helm := game.Mission.Get(hauler), game.Helm.Get(hauler)
	piloted := w.Stage() == game.NoModule // that game has no helm to take
	for player := range w.Crew {
		piloted = piloted || w.Suit(player).AtHelm
	}
	switch arrived := helm.Docked && helm.Port == v.destination(); {
	case helm.Port != 0 && !helm.Docked:
		return dock
	case mission.Goal == game.FetchCargo && (arrived || !aboard):
		if job := v.salvageTask(mission); job == stowCargo || !aboard {
			return job
		}
		return goOut
	case !aboard:
		return goIn
	case piloted:
		return fly
	default:
		return takeHelm
	}
}

func (v *View) salvageTask(mission *game.MissionData) task {
	w := v.world
	switch stage := w.Stage(); {
	case stage == game.Adrift && game.Salvage.Get(w.Entry(w.Hauler)).Rope != 0:
		return towModule
	case stage == game.Clamping:
		return standClear
	case stage == game.Seated:
		return weldModule
	case len(v.looseCargo()) > 0:
		return hookCargo
	case int(mission.Stowed) < len(w.Cargo):
		return stowCargo
	case stage == game.Attached:
		return cutStruts
	default:
		return hookModule
	}
}

func (v *View) advice(task task) string {
	w := v.world
	switch home := v.destination() == w.Outpost; {
	case task == fly && v.closing():
		return "Line up with the ghost ship"
	case task == fly && home:
		return "Fly home to the outpost"
	case task == takeHelm && home:
		return "All aboard! Back to the helm"
	}
	return [...]string{
		takeHelm:   "Walk to the helm",
		fly:        "Fly to the derelict",
		dock:       "Docking...",
		goOut:      "Go below, and out by the hatch",
		hookCargo:  "Touch the gold cargo to tow it",
		stowCargo:  "Tow the cargo back to your hold",
		cutStruts:  "Cut the struts on the derelict's roof",
		hookModule: "Fly up to the booster to tow it",
		towModule:  "Tow the booster to your roof",
		standClear: "Keep clear of the socket",
		weldModule: "Weld the booster on",
		goIn:       "Jetpack back to your hatch",
	}[task]
}

// closing reports whether the berth is near enough for its gauges to matter.
func (v *View) closing() bool { return v.world.Approach(v.destination()).Offset.Len() < 640 }

// prompt says what a player's buttons do here.
func (v *View) prompt(player int) string {
	w := v.world
	crew, suit, key := game.Crew.Get(w.Entry(w.Crew[player])), w.Suit(player), ui.Key(v.UseKey[player])
	switch helm := game.Helm.Get(w.Entry(w.Hauler)); {
	case suit.Progress > 0:
		return ""
	case suit.Tool == game.Cutter:
		return "Hold " + key + " to cut"
	case suit.Tool == game.Welder:
		return "Hold " + key + " to weld"
	case suit.AtHelm && helm.Docked:
		return "← cast off    Jump to let go"
	case suit.AtHelm && helm.Port != 0 && w.Approach(helm.Port).Stalled():
		return "Blocked? " + key + " to break off"
	case suit.AtHelm && helm.Port != 0:
		return ""
	case suit.AtHelm && w.PortInRange() == v.destination():
		return "Matched! " + key + " to dock"
	case suit.AtHelm && (w.Pos(w.Hauler).Len() < 900 || w.Vel(w.Hauler).Len() < 30): // when new to it, or at a loss
		return "→ thrust   ← brake   ↑↓ turn\nJump to let go"
	case crew.Terminal != 0 && game.Terminal.GetValue(w.Entry(crew.Terminal)) == assets.Steer && v.task() == takeHelm:
		return key + " take the helm"
	default:
		return ""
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
