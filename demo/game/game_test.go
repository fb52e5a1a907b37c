package game_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

const timeLimit = 120 * game.TickRate

func newGame(t *testing.T, players int) *game.World {
	t.Helper()
	w, err := game.New(players)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func mission(w *game.World) *game.MissionData { return game.Mission.Get(w.Entry(w.Hauler)) }
func helm(w *game.World) *game.HelmData       { return game.Helm.Get(w.Entry(w.Hauler)) }

// hold has every player hold an input for some ticks.
func hold(w *game.World, input game.Input, ticks int) {
	w.Controls = func(int) game.Input { return input }
	for range ticks {
		w.Physics.Step()
	}
}

func teleport(w *game.World, id components.ID, to geom.Vec2) {
	components.Pos.SetValue(w.Entry(id), to)
}

func standAt(w *game.World, action assets.Action) {
	teleport(w, w.Crew[0], w.Pos(w.TerminalFor(action)))
	hold(w, game.Input{}, 2)
}

// playUntil lets the autopilot reach a goal.
func playUntil(t *testing.T, w *game.World, goal game.Goal) {
	t.Helper()
	pilot := game.NewAutopilot(w)
	w.Controls = func(int) game.Input { return pilot.Next() }
	for mission(w).Goal != goal {
		if w.Physics.Step(); w.Physics.Tick() > timeLimit {
			t.Fatalf("stuck at %+v, %.0f from the hauler, which is at %.0f", *mission(w), w.Pos(w.Crew[0]).Sub(w.Pos(w.Hauler)), w.Pos(w.Hauler))
		}
	}
}

func TestAutopilotFinishesUnderTheSyncTest(t *testing.T) {
	w := newGame(t, 1)
	pilot := game.NewAutopilot(w)
	test := rollback.NewSyncTest(rollback.New(w.Physics, rollback.Config{}), 2, func(input game.Input) {
		w.Controls = func(int) game.Input { return input }
	})
	last := game.Done
	if testing.Short() {
		last = game.FetchCargo
	}
	for goal := game.ReachDerelict; goal < last; {
		if err := test.Step(pilot.Next()); err != nil {
			t.Fatal(err)
		}
		if faults := w.Physics.Faults(); len(faults) > 0 || w.Physics.Tick() > timeLimit {
			t.Fatalf("on tick %d the mission is %+v, with faults %v", w.Physics.Tick(), *mission(w), faults)
		}
		if now := mission(w).Goal; now != goal && now != goal+1 {
			t.Fatalf("on tick %d the goal went from %d to %d", w.Physics.Tick(), goal, now)
		}
		goal = mission(w).Goal
	}
	if mission(w).Bumps == 0 {
		t.Error("it flew through the field and counted no bumps")
	}
}

// Each start meets other rocks, which leave the crates in other places.
func TestGameCanBeWonFromOtherStarts(t *testing.T) {
	for start := range 3 {
		w := newGame(t, 1)
		hold(w, game.Input{}, 1)
		w.Physics.Impulse(w.Entry(w.Hauler).Entity(), geom.V(0, float64(start*9000-12000)))
		playUntil(t, w, game.Done)
		if helm(w).Port != w.Outpost || int(mission(w).Stowed) != len(w.Cargo) {
			t.Errorf("it is done with %+v and %+v", *helm(w), *mission(w))
		}
		if testing.Short() {
			break
		}
	}
}

func TestTerminalsDriveTheShipAndNotTheCrew(t *testing.T) {
	for _, action := range []assets.Action{assets.Left, assets.Right, assets.Up, assets.Down} {
		w := newGame(t, 1)
		standAt(w, action)
		before := w.Pos(w.Crew[0]).Sub(w.Pos(w.Hauler))
		hold(w, game.Input{Use: true}, 40)
		if vel := w.Vel(w.Hauler); vel.Dot(game.Direction(action)) < 50 || w.Burn(action) < 0.99 {
			t.Errorf("%s gave the velocity %.1f and a burn of %v", action, vel, w.Burn(action))
		}
		if slip := w.Pos(w.Crew[0]).Sub(w.Pos(w.Hauler)).Sub(before); slip.Len() > 0.01 {
			t.Errorf("%s moved the pilot by %v", action, slip)
		}
	}
}

func TestDockingNeedsAPortInRange(t *testing.T) {
	w := newGame(t, 1)
	standAt(w, assets.Dock)
	if hold(w, game.Input{Use: true}, 2); helm(w).Port != 0 {
		t.Errorf("the helm is %+v", *helm(w))
	}
}

func TestDockedShipsAreJoinedUntilAThrusterFires(t *testing.T) {
	w := newGame(t, 1)
	playUntil(t, w, game.FetchCargo)
	w.Physics.Impulse(w.Entry(w.Hauler).Entity(), geom.V(0, 50000))
	hold(w, game.Input{}, 30)
	if gap := w.Berth(w.Derelict).Min.Sub(w.Pos(w.Hauler)); gap.Len() > 1 {
		t.Errorf("a knock moved the hauler %v from its berth", gap)
	}
	standAt(w, assets.Left)
	hold(w, game.Input{Use: true}, 60)
	if gap := w.Berth(w.Derelict).Min.Sub(w.Pos(w.Hauler)); gap.X < 30 || helm(w).Docked {
		t.Errorf("thrust moved it %v, with the helm %+v", gap, *helm(w))
	}
}

func TestStrayIsRecalledWithoutTheCargo(t *testing.T) {
	w := newGame(t, 1)
	outside := w.Pos(w.Hauler).Add(geom.V(200, -30))
	teleport(w, w.Crew[0], outside)
	teleport(w, w.Cargo[0], outside.Add(geom.V(20, 0)))
	hold(w, game.Input{}, 3)
	if tower := game.Cargo.Get(w.Entry(w.Cargo[0])).Tower; tower != w.Crew[0] {
		t.Fatalf("the cargo is towed by %d", tower)
	}
	for _, id := range []components.ID{w.Crew[0], w.Cargo[0]} {
		teleport(w, id, w.Pos(id).Add(geom.V(-2000, 0)))
	}
	hold(w, game.Input{}, 3)
	if w.Aboard(w.Crew[0]) != w.Hauler || game.Cargo.GetValue(w.Entry(w.Cargo[0])) != (game.CargoData{}) {
		t.Errorf("the astronaut is in %d, and the cargo is %+v", w.Aboard(w.Crew[0]), game.Cargo.GetValue(w.Entry(w.Cargo[0])))
	}
}

func TestRandomPlayNeverPutsAnyoneInAWall(t *testing.T) {
	w, dice := newGame(t, 2), rand.New(rand.NewPCG(1, 2))
	var held [2]game.Input
	w.Controls = func(player int) game.Input { return held[player] }
	for range 60 * game.TickRate {
		if dice.IntN(10) == 0 {
			held[dice.IntN(2)] = game.Input{X: int8(dice.IntN(3) - 1), Y: int8(dice.IntN(3) - 1), Jump: dice.IntN(3) == 0, Use: dice.IntN(2) == 0}
		}
		w.Physics.Step()
		for _, id := range w.Crew {
			entry := w.Entry(id)
			for _, hit := range w.Physics.Overlap(nil, components.Collider.GetValue(entry), w.Pos(id), plugin.Filter{As: entry.Entity(), SkipOneWay: true}) {
				if hit.Tile && hit.Distance < -0.01 {
					t.Fatalf("on tick %d astronaut %d is in %+v", w.Physics.Tick(), id, hit)
				}
			}
		}
	}
}

func TestNewRefusesOtherCrews(t *testing.T) {
	for _, players := range []int{0, game.MaxPlayers + 1} {
		if _, err := game.New(players); err == nil {
			t.Errorf("%d players were accepted", players)
		}
	}
}
