package game

import (
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/plugin"
)

// Goal is what the crew has to do next.
type Goal uint8

// The goals, in their usual order.
const (
	ReachDerelict Goal = iota
	FetchCargo         // and the module
	ReachHome
	Done
)

const (
	bumpSpeed = 25 // px/s below which a touch is no bump
	bumpTicks = 15 // within which two touches are one bump
)

// trackMission counts the bumps and the cargo, and sets the goal.
func (w *World) trackMission(*ecs.ECS) {
	hauler := w.Entry(w.Hauler)
	mission, helm := Mission.Get(hauler), Helm.Get(hauler)
	if mission.Goal == Done {
		return
	}
	w.countBumps(mission)

	mission.Stowed = 0
	for _, id := range w.Cargo {
		if Cargo.Get(w.Entry(id)).Stowed {
			mission.Stowed++
		}
	}
	stage := w.Stage()
	switch loaded := int(mission.Stowed) == len(w.Cargo) && (stage == Welded || stage == NoModule); {
	case loaded && helm.Docked && helm.Port == w.Outpost:
		mission.Goal, mission.DoneAt = Done, w.Physics.Tick()
	case loaded:
		mission.Goal = ReachHome
	case helm.Docked && helm.Port == w.Derelict, mission.Stowed > 0, stage > Attached:
		mission.Goal = FetchCargo
	default:
		mission.Goal = ReachDerelict
	}
}

func (w *World) countBumps(mission *MissionData) {
	hauler, now := w.Entry(w.Hauler).Entity(), w.Physics.Tick()
	for _, event := range w.Physics.Events() {
		event, ours := event.For(hauler)
		if !ours || event.Kind != plugin.ContactBegan || event.Speed < bumpSpeed || now < mission.LastBump.Tick+bumpTicks {
			continue
		}
		if other := w.Entry(event.B.ID); other.HasComponent(Rock) || other.HasComponent(Ship) {
			mission.Bumps++
			mission.LastBump = Bump{Tick: now, Point: event.Point, Speed: event.Speed}
		}
	}
}
