package game

import (
	"fmt"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
	"github.com/ballast/ballast/plugin/rollback"
)

// New returns the game as it starts: the crew on the hauler's bridge, a derelict that spins beyond an asteroid field,
// and home beyond that.
func New(players int) (*World, error) {
	w, project, err := newVoyage(players)
	if err != nil {
		return nil, err
	}
	rollback.Register(w.Physics, Suit)
	rollback.Register(w.Physics, Salvage)
	rollback.Register(w.Physics, Throttle)
	if err := w.spawnShips(project); err != nil {
		return nil, err
	}
	w.spawnNet()
	w.spawnField()
	w.spawnCrew(players, jetpackTuning(), Suit)
	w.Physics.Sync() // so that the first tick's systems know each body's mass

	// Systems that are added to the physics run on every tick, so a rollback replays them too.
	w.Physics.AddSystem(plugin.BeforePhysics, "terminals", w.reachTerminals)
	w.Physics.AddSystem(plugin.BeforePhysics, "jetpacks", w.aimJetpacks)
	w.Physics.AddSystem(plugin.BeforePhysics, "tools", w.workTools)
	w.Physics.AddSystem(plugin.BeforePhysics, "module", w.handleModule)
	w.Physics.AddSystem(plugin.BeforePhysics, "helm", w.steer)
	w.Physics.AddSystem(plugin.BeforePhysics, "derelict", w.spinDerelict)
	w.Physics.AddSystem(plugin.BeforePhysics, "lifts", w.runLifts())
	w.Physics.AddSystem(plugin.BeforePhysics, "deflectors", w.clearHarbours())
	w.Physics.AddSystem(plugin.BeforePhysics, "cargo", w.handleCargo)
	w.Physics.AddSystem(plugin.AfterPhysics, "bearings", w.turnBearings)
	w.Physics.AddSystem(plugin.AfterPhysics, "strays", w.recallStrays)
	w.Physics.AddSystem(plugin.AfterPhysics, "mission", w.trackMission)
	return w, nil
}

// newVoyage returns empty space, and the levels to fill it with.
func newVoyage(players int) (*World, *ldtk.Project, error) {
	if players < 1 || players > MaxPlayers {
		return nil, nil, fmt.Errorf("the game is for 1 to %d players, not %d", MaxPlayers, players)
	}
	project, err := ldtk.Load(assets.FS, assets.Project)
	if err != nil {
		return nil, nil, err
	}
	w := newWorld(geom.Vec2{})
	rollback.Register(w.Physics, Cargo)
	rollback.Register(w.Physics, Helm)
	rollback.Register(w.Physics, Mission)
	return w, project, nil
}

func (w *World) spawnCrew(players int, tuning platformer.Tuning, extra ...donburi.IComponentType) {
	for _, cabin := range Ship.Get(w.Entry(w.Hauler)).Cabin[:players] {
		w.spawnAstronaut(w.ToWorld(w.Hauler, cabin), geom.V(SuitWidth, SuitHeight), tuning, extra...)
	}
}
