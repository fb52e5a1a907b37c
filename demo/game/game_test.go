package game_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

const timeLimit = 180 * game.TickRate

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

func takeHelm(w *game.World) {
	teleport(w, w.Crew[0], w.Pos(w.TerminalFor(assets.Steer)))
	hold(w, game.Input{}, 2)
	hold(w, game.Input{Use: true}, 1)
	hold(w, game.Input{}, 20)
}

func body(w *game.World, id components.ID) plugin.Body {
	body, _ := w.Physics.Body(w.Entry(id).Entity())
	return body
}

// moor puts the hauler at rest near the derelict's berth: so far off in its axes, and turned so far from it.
func moor(w *game.World, offset geom.Vec2, turn float64) {
	for rock, ok := game.Rock.First(w.ECS.World); ok; rock, ok = game.Rock.First(w.ECS.World) {
		rock.Remove() // it could be where the hauler is put
	}
	angle := w.Angle(w.Derelict)
	middle := w.BerthCentre(w.Derelict).Add(offset.Rotate(angle))
	corner := middle.Sub(w.Berth(w.Derelict).Size().Scale(0.5).Rotate(angle + turn))
	w.Physics.Teleport(w.Entry(w.Hauler).Entity(), corner, angle+turn)
}

func reached(w *game.World, goal game.Goal) func() bool {
	return func() bool { return mission(w).Goal == goal }
}

// playUntil lets the autopilot play.
func playUntil(t *testing.T, w *game.World, done func() bool) {
	t.Helper()
	w.Controls = game.Script(w)
	for !done() {
		if w.Physics.Step(); w.Physics.Tick() > timeLimit || len(w.Physics.Faults()) > 0 {
			t.Fatalf("stuck at %+v and stage %d, at %.0f in the hauler, which is at %.0f; faults: %v",
				*mission(w), w.Stage(), w.ToLocal(w.Hauler, w.Pos(w.Crew[0])), w.Pos(w.Hauler), w.Physics.Faults())
		}
	}
}

// docked returns a game in which the hauler has just docked with the derelict.
func docked(t *testing.T) *game.World {
	t.Helper()
	w := newGame(t, 1)
	takeHelm(w)
	moor(w, geom.Vec2{}, 0)
	playUntil(t, w, reached(w, game.FetchCargo))
	return w
}

func TestStickFliesTheShipAndNotThePilot(t *testing.T) {
	for _, stick := range []game.Input{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
		w := newGame(t, 1)
		takeHelm(w)
		before := body(w, w.Crew[0]).LocalPos
		hold(w, stick, 50)
		hauler := body(w, w.Hauler)
		vel := hauler.Vel.Rotate(-hauler.Angle)
		if math.Abs(hauler.Spin-0.55*float64(stick.Y)) > 0.08 || math.Abs(vel.Y) > 8 ||
			stick.X == 0 && math.Abs(vel.X) > 8 || stick.X != 0 && vel.X*float64(stick.X) < 50 {
			t.Errorf("%+v gave the velocity %.1f and the spin %.2f", stick, vel, hauler.Spin)
		}
		if slip := body(w, w.Crew[0]).LocalPos.Sub(before); slip.Len() > 0.01 {
			t.Errorf("%+v moved the pilot by %v", stick, slip)
		}
		if bearing := w.Suit(0).Bearing; bearing != hauler.Angle {
			t.Errorf("%+v left the pilot's bearing at %v in a ship at %v", stick, bearing, hauler.Angle)
		}
		if hold(w, game.Input{Jump: true}, 1); w.Suit(0).AtHelm {
			t.Error("a jump did not let go of the helm")
		}
	}
}

func TestThrustersDoNotBurnAgainstEachOther(t *testing.T) {
	w := newGame(t, 1)
	takeHelm(w)
	hold(w, game.Input{Y: 1}, 20)
	hold(w, game.Input{Y: -1}, 20)
	hold(w, game.Input{}, 90)
	for _, action := range []assets.Action{assets.Left, assets.Right, assets.Up, assets.Down} {
		if burn := w.Burn(action); burn > 0.05 {
			t.Errorf("at rest, %s burns at %.2f", action, burn)
		}
	}
}

func TestDockingNeedsTheBerthMatched(t *testing.T) {
	for _, c := range []struct {
		name        string
		offset, vel geom.Vec2
		turn        float64
		docks       bool
	}{
		{name: "far", offset: geom.V(-400, 0)},
		{name: "askew", offset: geom.V(-100, 0), turn: 0.7},
		{name: "fast", offset: geom.V(-100, 0), vel: geom.V(-150, 0)},
		{name: "behind", offset: geom.V(-200, 0), turn: 0.3, docks: true},
		{name: "beside", offset: geom.V(30, 190), turn: -0.3, docks: true},
	} {
		w := newGame(t, 1)
		takeHelm(w)
		moor(w, c.offset, c.turn)
		components.Vel.SetValue(w.Entry(w.Hauler), c.vel)
		hold(w, game.Input{}, 1)
		if hold(w, game.Input{Use: true}, 1); helm(w).Port != 0 {
			hold(w, game.Input{}, 8*game.TickRate)
		}
		if helm(w).Docked != c.docks || (helm(w).Port != 0) != c.docks {
			t.Errorf("%s: the helm is %+v, with the approach %+v", c.name, *helm(w), w.Approach(w.Derelict))
		}
	}
}

func TestRockUnderTheKeelDoesNotStopADocking(t *testing.T) {
	w := newGame(t, 1)
	takeHelm(w)
	moor(w, geom.V(-100, -100), 0)
	notch := w.ToWorld(w.Hauler, geom.V(341, 245)) // behind the bow
	rock := components.SpawnDynamic(w.ECS.World, notch, components.Box(70, 70), game.Rock, components.Force, components.Angle, components.Spin)
	components.Angle.SetValue(rock, w.Angle(w.Hauler))
	hold(w, game.Input{Use: true}, 1)
	if hold(w, game.Input{}, 8*game.TickRate); !helm(w).Docked {
		t.Errorf("the helm is %+v, with the approach %+v", *helm(w), w.Approach(w.Derelict))
	}
}

func TestPilotCanBreakOffABlockedDocking(t *testing.T) {
	w := newGame(t, 1)
	takeHelm(w)
	w.Physics.Teleport(w.Entry(w.Hauler).Entity(), w.Berth(w.Outpost).Min.Add(geom.V(-100, 0).Rotate(w.Angle(w.Outpost))), w.Angle(w.Outpost))
	wall := components.SpawnStatic(w.ECS.World, w.Hatch(w.Hauler).Add(geom.V(40, 0)), components.Box(10, 300), components.Angle)
	components.Angle.SetValue(wall, w.Angle(w.Outpost))
	hold(w, game.Input{Use: true}, 1)
	if hold(w, game.Input{}, 4*game.TickRate); *helm(w) != (game.HelmData{Port: w.Outpost}) {
		t.Fatalf("against a wall, the helm is %+v", *helm(w))
	}
	if hold(w, game.Input{Use: true}, 1); helm(w).Port != 0 {
		t.Errorf("the helm is %+v, with the approach %+v", *helm(w), w.Approach(w.Outpost))
	}
}

func TestDockedShipsSpinAsOneUntilThePilotCastsOff(t *testing.T) {
	w := docked(t)
	angle := w.Angle(w.Hauler)
	w.Physics.Impulse(w.Entry(w.Hauler).Entity(), geom.V(0, 5000))
	hold(w, game.Input{}, 120)
	if gap := w.Approach(w.Derelict).Offset; gap.Len() > 3 || w.Angle(w.Hauler)-angle < 0.05 {
		t.Errorf("the hauler is %v from its berth, and has turned by %v", gap, w.Angle(w.Hauler)-angle)
	}
	takeHelm(w)
	hold(w, game.Input{X: -1}, 60)
	if gap := w.Approach(w.Derelict).Offset; gap.X < 30 || helm(w).Docked {
		t.Errorf("thrust moved it %v, with the helm %+v", gap, *helm(w))
	}
}

func TestCrashTopplesCratesAndKeepsTheCargoIn(t *testing.T) {
	w := newGame(t, 1)
	teleport(w, w.Cargo[0], w.ToWorld(w.Hauler, geom.V(360, 150))) // on the shelf, facing the hatch
	components.Vel.SetValue(w.Entry(w.Cargo[0]), geom.Vec2{})
	hold(w, game.Input{}, 30)
	components.SpawnStatic(w.ECS.World, w.ToWorld(w.Hauler, geom.V(440, 90)), components.Box(20, 60))
	components.Vel.SetValue(w.Entry(w.Hauler), geom.V(300, 0))
	hold(w, game.Input{}, 90)
	toppled := 0
	for entry := range game.Crate.Iter(w.ECS.World) {
		if crate, _ := w.Physics.Body(entry.Entity()); math.Abs(crate.LocalAngle) > 1 {
			toppled++
		}
	}
	if toppled < 2 || mission(w).Stowed != 1 {
		t.Errorf("%d crates toppled, and the mission is %+v", toppled, *mission(w))
	}
}

func TestBearingRestsInSpaceAndSwingsRoundOnBoarding(t *testing.T) {
	w := docked(t)
	teleport(w, w.Crew[0], w.ToWorld(w.Hauler, geom.V(200, -120)))
	hold(w, game.Input{}, 180)
	rested, vel := w.Suit(0).Bearing, w.Vel(w.Crew[0])
	hold(w, game.Input{Y: -1}, 10)
	if push := w.Vel(w.Crew[0]).Sub(vel).Rotate(-rested).Unit(); push.Y > -0.99 || math.Abs(w.Suit(0).Bearing-rested) > 1e-4 {
		t.Errorf("up pushed %.2f on the screen, which turned by %v", push, w.Suit(0).Bearing-rested)
	}

	w.Physics.Teleport(w.Entry(w.Outpost).Entity(), w.ToWorld(w.Hauler, geom.V(200, -350)), 2)
	teleport(w, w.Crew[0], w.ToWorld(w.Outpost, geom.V(100, 110)))
	for range 180 {
		before := w.Suit(0).Bearing
		if hold(w, game.Input{}, 1); math.Abs(w.Suit(0).Bearing-before) > 0.04 {
			t.Fatalf("the bearing jumped from %v to %v", before, w.Suit(0).Bearing)
		}
	}
	if bearing := w.Suit(0).Bearing; bearing != w.Angle(w.Outpost) {
		t.Errorf("the bearing is %v in a ship at %v", bearing, w.Angle(w.Outpost))
	}
}

// The autopilot cuts the forward strut first. Cutting the other leaves the module on the piece that breaks off.
func TestHullCanBeCutFromTheOtherEnd(t *testing.T) {
	w := docked(t)
	mass := body(w, w.Hauler).Mass
	for i, id := range w.Cargo {
		teleport(w, id, w.ToWorld(w.Hauler, geom.V(float64(320+20*i), 182)))
	}
	teleport(w, w.Crew[0], w.Struts(nil)[1].Add(geom.V(16, -26).Rotate(w.Angle(w.Derelict))))
	hold(w, game.Input{Use: true}, 70)
	if len(w.Struts(nil)) != 1 || w.Module() == w.Derelict || w.Stage() != game.Attached {
		t.Fatalf("there are struts at %v, and the module is on %d at stage %d", w.Struts(nil), w.Module(), w.Stage())
	}
	playUntil(t, w, reached(w, game.ReachHome))
	if gained := body(w, w.Hauler).Mass - mass; w.Module() != w.Hauler || math.Abs(gained-8) > 0.01 {
		t.Errorf("the module is on %d, and the hauler has gained a mass of %v", w.Module(), gained)
	}
	if gap := w.Approach(w.Derelict).Offset; gap.Len() > 3 {
		t.Errorf("the cuts left the hauler %v from its berth", gap)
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
	for range 40 * game.TickRate {
		if dice.IntN(10) == 0 {
			held[dice.IntN(2)] = game.Input{X: int8(dice.IntN(3) - 1), Y: int8(dice.IntN(3) - 1), Jump: dice.IntN(3) == 0, Use: dice.IntN(2) == 0}
		}
		w.Physics.Step()
		for _, id := range w.Crew {
			entry := w.Entry(id)
			body := body(w, id)
			suit := components.Collider.Get(entry).Turned(body.Angle)
			for _, hit := range w.Physics.Overlap(nil, suit, body.Pos, plugin.Filter{As: entry.Entity(), SkipOneWay: true}) {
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
