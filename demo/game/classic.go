package game

import (
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
)

// classic has the rules of the first release, where they differ from today's. A replay holds a first state and the
// players' input but no rules, so these must never change. A game of your own needs neither this file nor
// classic_field.go.
type classic struct{ *World }

const classicThrust = 110 // px/s² from one terminal

// NewClassic returns the game as it was first released, to play the replays that were recorded then: nothing turns,
// each direction has a terminal, and there is no module. The [Autopilot] cannot play it.
func NewClassic(players int) (*World, error) {
	world, project, err := newVoyage(players)
	if err != nil {
		return nil, err
	}
	w := classic{world}
	w.isClassic = true
	if w.Hauler, err = w.spawn(project, "Hauler", geom.V(0, 0), 0.4, Helm, Mission, components.Force, components.Joint); err != nil {
		return nil, err
	}
	if w.Derelict, err = w.spawn(project, "Derelict", geom.V(2400, -240), 2); err != nil {
		return nil, err
	}
	if w.Outpost, err = w.spawn(project, "Outpost", geom.V(4200, 420), 2); err != nil {
		return nil, err
	}
	components.Mass.SetValue(w.Entry(w.Derelict), 2000)
	components.Mass.SetValue(w.Entry(w.Outpost), 2000)
	if err := w.spawnField(project); err != nil {
		return nil, err
	}
	w.spawnCargo(w.Pos(w.Derelict).Add(geom.V(40, -56)))
	w.spawnCrew(players, crewTuning())

	w.Physics.AddSystem(plugin.BeforePhysics, "terminals", w.reachTerminals)
	w.Physics.AddSystem(plugin.BeforePhysics, "helm", w.steer)
	w.Physics.AddSystem(plugin.BeforePhysics, "lifts", w.runLifts())
	w.Physics.AddSystem(plugin.BeforePhysics, "deflectors", w.clearBerths())
	w.Physics.AddSystem(plugin.BeforePhysics, "cargo", w.handleCargo)
	w.Physics.AddSystem(plugin.AfterPhysics, "strays", w.recallStrays)
	w.Physics.AddSystem(plugin.AfterPhysics, "mission", w.trackMission)
	return world, nil
}

func (w classic) spawn(project *ldtk.Project, name string, pos geom.Vec2, drag float64, extra ...donburi.IComponentType) (components.ID, error) {
	mapping := w.shipMapping()
	mapping.Entities["Crate"] = ldtk.Dynamic(Crate)
	mapping.Entities["Cargo"] = func(site ldtk.Site) (*donburi.Entry, error) { return w.spawnCargo(site.Pos), nil }
	mapping.Entities["Lift"] = spawnLift
	mapping.Entities["Thruster"] = fitting(Thruster)
	entry, err := w.spawnShip(project, name, name, mapping, ldtk.Ship{Pos: pos, With: append(extra, components.Drag, components.Mass)})
	if err != nil {
		return 0, err
	}
	components.Drag.SetValue(entry, drag)
	return w.id(entry), nil
}

func (w classic) steer(*ecs.ECS) {
	hauler := w.Entry(w.Hauler)
	helm := Helm.Get(hauler)
	var accel geom.Vec2
	for _, id := range w.Crew {
		crew := Crew.Get(w.Entry(id))
		if crew.Terminal == 0 || !crew.Input.Use {
			continue
		}
		switch action := Terminal.GetValue(w.Entry(crew.Terminal)); {
		case action != assets.Dock:
			w.castOff()
			accel = accel.Add(Direction(action).Scale(classicThrust))
		case crew.Pressed && helm.Port == 0:
			helm.Port = w.portInRange()
		case crew.Pressed && helm.Docked:
			w.castOff()
		}
	}
	if helm := Helm.Get(hauler); helm.Port != 0 && !helm.Docked {
		accel = w.closeOn(helm.Port)
	}
	w.accelerate(hauler, accel)
}

func (w classic) closeOn(port components.ID) geom.Vec2 {
	offset, drift := w.Berth(port).Min.Sub(w.Pos(w.Hauler)), w.Vel(w.Hauler).Sub(w.Vel(port))
	if offset.Len() > 0.25 || drift.Len() > 6 {
		return limited(offset.Scale(6).Sub(drift.Scale(4.2)), 2.5*classicThrust)
	}
	w.latch(port)
	return geom.Vec2{}
}

func (w classic) portInRange() components.ID {
	for _, port := range [...]components.ID{w.Derelict, w.Outpost} {
		if offset := w.Berth(port).Min.Sub(w.Pos(w.Hauler)); offset.Len() < 300 && offset.X > -dockGap {
			return port
		}
	}
	return 0
}

func (w classic) burn(action assets.Action) float64 {
	force := components.Force.Get(w.Entry(w.Hauler)).Dot(Direction(action))
	if force <= 0 {
		return 0
	}
	return min(force/w.body(w.Hauler).Mass/classicThrust, 1)
}
