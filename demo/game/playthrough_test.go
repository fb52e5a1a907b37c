package game_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/netplay"
	"github.com/ballast/ballast/plugin/netplay/memnet"
	"github.com/ballast/ballast/plugin/rollback"
)

// leanGame returns a game with only the rocks that lie on the way out. The rest would be most of a test's time.
func leanGame(t *testing.T, players int) *game.World {
	t.Helper()
	w := newGame(t, players)
	way := w.Centre(w.Derelict).Sub(w.Centre(w.Hauler))
	w.Physics.EachByID(donburi.NewQuery(filter.Contains(game.Rock)), func(rock *donburi.Entry) {
		if at := components.Pos.Get(rock).Sub(w.Centre(w.Hauler)).Rotate(-way.Angle()); !geom.R(0, -300, way.Len(), 300).Contains(at) {
			rock.Remove()
		}
	})
	return w
}

func TestAutopilotFinishesUnderTheSyncTest(t *testing.T) {
	w := leanGame(t, 1)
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

// The autopilot needs to see the true game, and a peer sees a guess at it. So the peers press what an offline game
// did, and must end as it did.
func TestTwoPeersFinishAlike(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays the whole game three times")
	}
	offline := leanGame(t, 2)
	script := [][game.MaxPlayers]game.Input{{}} // by tick, from 1
	playUntil(t, offline, func() bool {
		if offline.Physics.Tick() > 0 {
			held := func(player int) game.Input { return game.Crew.Get(offline.Entry(offline.Crew[player])).Input }
			script = append(script, [...]game.Input{held(0), held(1)})
		}
		return mission(offline).Goal == game.Done
	})
	last := offline.Physics.Tick()
	read := func(player int, tick uint64) game.Input { return script[min(tick, last)][player] }

	network := memnet.New(1, memnet.Conditions{Latency: 10 * time.Millisecond, Loss: 0.05})
	var peers [2]*netplay.Session[game.Input]
	var worlds [2]*game.World
	for player, name := range []string{"first", "second"} {
		worlds[player] = leanGame(t, 2)
		session, err := netplay.New(worlds[player].Physics, network.Join(name), read, netplay.Config{Local: []int{player}, Now: network.Now})
		if err != nil {
			t.Fatal(err)
		}
		peers[player], worlds[player].Controls = session, session.Input
	}
	for frame := 0; min(peers[0].Confirmed(), peers[1].Confirmed()) < last; frame++ {
		network.Advance(time.Second / game.TickRate)
		if err := errors.Join(peers[0].Update(), peers[1].Update()); err != nil || frame > 2*timeLimit {
			t.Fatalf("on frame %d: %v", frame, err)
		}
	}
	for player, peer := range peers {
		sum, _ := peer.ChecksumAt(last)
		if want := offline.Physics.Checksum(); sum != want || mission(worlds[player]).Goal != game.Done || peer.Stats().Rollbacks == 0 {
			t.Errorf("peer %d has %x, not %x, with %+v after %d rollbacks", player, sum, want, *mission(worlds[player]), peer.Stats().Rollbacks)
		}
	}
}

// perturbed returns a game whose hauler has been knocked, and whose derelict faces any way.
func perturbed(t *testing.T, seed uint64) *game.World {
	t.Helper()
	w, dice := newGame(t, 1+int(seed%2)), rollback.Rand(seed)
	upTo := func(most float64) float64 { return most * (2*dice.Float64() - 1) }
	hold(w, game.Input{}, 1) // after which the cargo is aboard, and goes along
	w.Physics.Teleport(w.Entry(w.Derelict).Entity(), w.Pos(w.Derelict), upTo(math.Pi))
	w.Physics.ImpulseAt(w.Entry(w.Hauler).Entity(), geom.V(upTo(2e4), upTo(2e4)), w.Pos(w.Hauler))
	return w
}

func TestGameCanBeWonFromOtherStarts(t *testing.T) {
	for seed := range uint64(2) {
		w := perturbed(t, seed)
		playUntil(t, w, reached(w, game.Done))
		if helm(w).Port != w.Outpost || int(mission(w).Stowed) != len(w.Cargo) || w.Stage() != game.Welded {
			t.Errorf("it is done with %+v and %+v, at stage %d", *helm(w), *mission(w), w.Stage())
		}
		if testing.Short() {
			break
		}
	}
}
