package ldtk_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestARememberedLevelIsAsItWasLeft(t *testing.T) {
	g := newGame(load(street("ABCDE")), remembered())
	player := g.newPlayer()
	g.visit("A", player)
	chest, a := g.thing("A", "Chest"), g.in("A")
	health.SetValue(chest, 7)
	components.Vel.SetValue(chest, geom.V(5, -200))
	g.thing("A", "Coin").Remove()
	components.Add(g.thing("B", "Coin"), components.Disabled)
	check(components.Tilemap.Get(a.Entry()).SetTile(3, 2, components.Tile{}))
	g.visit("E", player)
	g.run(30)
	equal(t, "levels", g.names(), "DE")
	equal(t, "dormant", a.Dormant(), true)
	equal(t, "what is solid there", len(g.physics.InBox(nil, geom.R(0, 0, 120, 48), plugin.Filter{})), 0)

	old := g
	g = g.reopened(street("ABCDE"), remembered())
	player = g.same(old, player)
	must(g.Enter(g.level("A"), player))
	chest = g.thing("A", "Chest")
	equal(t, "the chest", []any{health.GetValue(chest), components.Pos.GetValue(chest), components.Vel.GetValue(chest)},
		[]any{7, geom.V(24, 24), geom.V(5, -200)})
	equal(t, "the coin is gone", g.in("A").Gone(g.placed("A", "Coin")), true)
	equal(t, "tiles", text(components.Tilemap.Get(g.in("A").Entry()).Grid(0)), "....|....|###.")
	equal(t, "what the game disabled still is", g.thing("B", "Coin").HasComponent(components.Disabled), true)
	g.run(60)
	equal(t, "the chest lands", components.Pos.GetValue(chest).Y, 24)

	g.Forget(g.level("A"))
	equal(t, "a level in play is not forgotten", g.thing("A", "Coin"), nil)
	g.visit("E", player)
	g.Release(chest.Entity())
	equal(t, "released from a dormant level, it is in play", chest.HasComponent(components.Disabled), false)
	g.Forget(g.level("A"))
	g.visit("A", player)
	equal(t, "forgotten, it has its coin", g.thing("A", "Coin") != nil, true)
	equal(t, "and its tiles", text(components.Tilemap.Get(g.in("A").Entry()).Grid(0)), "....|....|####")
}

// A room with a swinging lamp and a moored ship goes on from where it was, whether or not it was dormant meanwhile.
func TestADormantLevelTakesItsJointsAndShipsWithIt(t *testing.T) {
	play := func(manual bool, away int) (g *game, places []geom.Vec2) {
		g = &game{project: load(street("ABCDES")), world: donburi.NewWorld()}
		g.physics = plugin.Add(ecs.NewECS(g.world), plugin.Config{Gravity: geom.V(0, 900), ManualChanges: manual})
		tracking := remembered()
		tracking.MappingFor = func(level *ldtk.Level) ldtk.Mapping {
			if level.Name != "A" {
				return furnished().Mapping
			}
			return ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{
				"Chest": func(site ldtk.Site) (*donburi.Entry, error) {
					lamp := components.SpawnDynamic(site.World, geom.V(40, -40), components.Box(4, 4))
					site.Instance.Adopt(g.physics.Join(site.Instance.Entry(), lamp).Rope(geom.V(0, -40), geom.V(40, -40)))
					return lamp, nil
				},
				"Coin": func(ldtk.Site) (*donburi.Entry, error) {
					return must(g.SpawnShip(g.level("S"), ldtk.Ship{Pos: geom.V(0, -900), Vel: geom.V(30, 0), Kinematic: true})).Entry(), nil
				},
			}}
		}
		g.Levels, g.history = ldtk.Track(g.physics, g.project, tracking), rollback.New(g.physics, rollback.Config{})
		must(g.Enter(g.level("A")))
		g.run(5)
		if away > 0 {
			must(g.Enter(g.level("D")))
			g.run(away)
			equal(t, "in play", g.names(), "CDE")
			check(g.history.Load(g.history.Snapshot()))
			must(g.Enter(g.level("A")))
		}
		g.run(5)
		for _, entry := range []*donburi.Entry{g.thing("A", "Chest"), g.thing("A", "Coin"), g.thing("S", "Chest"), g.thing("S", "Coin")} {
			places = append(places, components.Pos.GetValue(entry))
		}
		equal(t, "faults", len(g.physics.Faults()), 0)
		return g, places
	}
	for _, manual := range []bool{false, true} {
		_, want := play(manual, 0)
		g, got := play(manual, 40)
		for i := range want {
			if got[i].Sub(want[i]).Len() > 0.01 { // a dormant joint loses its warm start
				t.Errorf("manual changes %v: body %d is at %v, want %v", manual, i, got[i], want[i])
			}
		}
		g.in("A").Remove()
		equal(t, "what is left", []any{g.names(), g.count(components.Joint), g.count(components.Mount)}, []any{"B", 0, 0})
	}
}

func TestWhatIsCollectedOnceStaysCollected(t *testing.T) {
	tracking := furnished()
	tracking.Once = func(e *ldtk.Entity) bool { return e.Name == "Coin" }
	g := newGame(load(street("ABCDE")), tracking)
	player := g.newPlayer()
	g.visit("A", player)
	g.thing("A", "Coin").Remove()
	g.thing("A", "Chest").Remove()
	g.visit("E", player)
	size := len(g.history.Snapshot())
	for range 3 {
		g.visit("A", player)
		g.visit("E", player)
	}
	equal(t, "a snapshot's size after more round trips", len(g.history.Snapshot()), size)

	old := g
	g = g.reopened(street("ABCDE"), tracking)
	player = g.same(old, player)
	there := func() []bool {
		g.visit("A", player)
		return []bool{g.thing("A", "Coin") != nil, g.thing("A", "Chest") != nil, g.thing("B", "Coin") != nil}
	}
	equal(t, "the coin, the chest and another coin", there(), []bool{false, true, true})
	g.visit("E", player)
	g.Forget(g.level("A"))
	equal(t, "once forgotten", there(), []bool{true, true, true})
}
