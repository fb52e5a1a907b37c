package game

import (
	"fmt"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// New returns the game as it starts: the crew on the hauler's bridge, a derelict beyond an asteroid field, and
// home beyond that.
func New(players int) (*World, error) {
	if players < 1 || players > MaxPlayers {
		return nil, fmt.Errorf("the game is for 1 to %d players, not %d", MaxPlayers, players)
	}
	project, err := ldtk.Load(assets.FS, assets.Project)
	if err != nil {
		return nil, err
	}
	w := newWorld(geom.Vec2{})
	rollback.Register(w.Physics, Cargo)
	rollback.Register(w.Physics, Helm)
	rollback.Register(w.Physics, Mission)
	if err := w.spawnShips(project); err != nil {
		return nil, err
	}
	if err := w.spawnField(project); err != nil {
		return nil, err
	}
	w.spawnCargo(w.Pos(w.Derelict).Add(geom.V(40, -56))) // it has drifted out through the broken roof

	hauler := w.Entry(w.Hauler)
	for _, cabin := range Ship.Get(hauler).Cabin[:players] {
		astronaut := w.spawnAstronaut(w.Pos(w.Hauler).Add(cabin), geom.V(SuitWidth, SuitHeight), crewTuning())
		components.Vel.SetValue(astronaut, w.Vel(w.Hauler))
	}

	// Systems that are added to the physics run on every tick, so a rollback replays them too.
	w.Physics.AddSystem(plugin.BeforePhysics, "terminals", w.reachTerminals)
	w.Physics.AddSystem(plugin.BeforePhysics, "helm", w.steer)
	w.Physics.AddSystem(plugin.BeforePhysics, "lifts", w.runLifts())
	w.Physics.AddSystem(plugin.BeforePhysics, "deflectors", w.clearBerths())
	w.Physics.AddSystem(plugin.BeforePhysics, "cargo", w.handleCargo)
	w.Physics.AddSystem(plugin.AfterPhysics, "strays", w.recallStrays)
	w.Physics.AddSystem(plugin.AfterPhysics, "mission", w.trackMission)
	return w, nil
}
