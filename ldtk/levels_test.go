package ldtk_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestFollowKeepsTheRoomsAroundEveryPlayer(t *testing.T) {
	g := newGame(load(street("ABCDEFG")), furnished())
	one, two := g.newPlayer(), g.newPlayer()
	g.visit("AG", one, two)
	equal(t, "apart", g.names(), "ABFG")
	g.visit("BD", one, two)
	equal(t, "near", g.names(), "ABCDE")
	between := g.in("C").Body
	g.visit("DB", one, two)
	g.visit("BD", two, one)
	equal(t, "the room between them was kept", g.in("C").Body, between)
	equal(t, "where the first is", g.Current(one), g.in("D"))
	equal(t, "allocations while nobody crosses", testing.AllocsPerRun(10, func() { check(g.Follow(one, two)); g.run(1); g.Instances() }), 0)

	components.Pos.SetValue(g.world.Entry(one), geom.V(0, -500))
	check(g.Follow(one, two))
	equal(t, "with one in no level", g.names(), "ABCDE")
	g.world.Remove(one)
	check(g.Follow(one, two))
	check(g.Follow())
	equal(t, "after one has left", g.names(), "ABC")
	equal(t, "chests", g.count(health), 3)
	wantError(t, g.Follow(components.Create(g.world, components.Pos).Entity()), "stable id")
	g.Clear()
	equal(t, "bodies after Clear", g.count(components.Tilemap)+g.count(components.Collider), 0)
}

func TestTheOrderOfThePlayersChangesNothing(t *testing.T) {
	a, b := newGame(load(street("ABCDE")), furnished()), newGame(load(street("ABCDE")), furnished())
	a.visit("AE", a.newPlayer(), a.newPlayer())
	first := b.newPlayer()
	b.visit("EA", b.newPlayer(), first)
	equal(t, "checksum", a.physics.Checksum(), b.physics.Checksum())
}

func TestEnterTakesOnePlayerToAnotherDepth(t *testing.T) {
	g := newGame(load(castle()), ldtk.Tracking{})
	equal(t, "entered", must(g.Enter(g.level("Room4"))).Level.Name, "Room4")
	equal(t, "with nobody to follow", g.names(), "Room3Room4Room8Room9")
	one, two := g.newPlayer(), g.newPlayer()
	check(g.Follow(one, two))
	equal(t, "both at the origin", g.names(), "Room0Room1Room5Room6")
	must(g.Enter(g.level("Room10"), two))
	check(g.Follow(one, two))
	equal(t, "one beneath the other", g.names(), "Room0Room1Room10Room5Room6")
	equal(t, "the second's level", g.Current(two).Level.Name, "Room10")
}

func TestLevelsRollBack(t *testing.T) {
	g := newGame(load(street("ABCDE")), furnished())
	player := g.newPlayer()
	g.visit("A", player)
	a, start, sum := g.in("A"), g.physics.Tick(), g.physics.Checksum()
	g.thing("A", "Coin").Remove()
	check(components.Tilemap.Get(a.Entry()).SetTile(0, 2, components.Tile{}))
	equal(t, "collected", a.Gone(g.placed("A", "Coin")), true)
	g.visit("E", player)
	e := g.in("E")
	equal(t, "the first level's entry", a.Entry(), nil)

	check(g.history.Restore(start))
	equal(t, "checksum", g.physics.Checksum(), sum)
	equal(t, "the held instance's Body", g.world.Valid(a.Body), true)
	equal(t, "levels", g.names(), "AB")
	equal(t, "tiles", text(components.Tilemap.Get(a.Entry()).Grid(0)), "....|....|####")
	equal(t, "the coin's origin", g.Origin(g.thing("A", "Coin").Entity()), g.placed("A", "Coin"))

	g.visit("D", player) // which gives the ids of E's first life to another level
	equal(t, "an instance from the undone future", e.Entry(), nil)
	e.Remove()
	equal(t, "levels in the new future", g.names(), "CDE")
}

func TestACarriedChestOutlivesItsRoomAndHasNoTwin(t *testing.T) {
	g := newGame(load(street("ABCDE")), furnished())
	player := g.newPlayer()
	g.visit("A", player)
	chest := g.thing("A", "Chest").Entity()
	g.Release(chest)
	g.visit("E", player)
	equal(t, "its owner", g.Owner(chest), nil)

	old := g
	g = g.reopened(street("ABCDE"), furnished())
	player, chest = g.same(old, player), g.same(old, chest)
	equal(t, "its origin", g.Origin(chest), g.placed("A", "Chest"))
	g.visit("A", player)
	equal(t, "chests back home", g.count(health), 2)
	equal(t, "the room knows it", g.thing("A", "Chest").Entity(), chest)

	g.visit("E", player)
	g.in("E").Adopt(g.world.Entry(chest))
	equal(t, "its new owner", g.Owner(chest), g.in("E"))
	g.visit("C", player)
	equal(t, "it went with its new room", g.world.Valid(chest), false)
	g.visit("A", player)
	equal(t, "and so is back in its first", g.thing("A", "Chest") != nil, true)
}

func TestASpawnFuncCanReleaseThePlayerAndMakeWhatIsNoBody(t *testing.T) {
	marker := donburi.NewTag("Marker")
	g := newGame(load(street("ABCDE")), ldtk.Tracking{Mapping: ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{
		"Chest": func(site ldtk.Site) (*donburi.Entry, error) {
			entry := must(ldtk.Static(health)(site))
			site.Instance.Release(entry)
			return entry, nil
		},
		"Coin": func(site ldtk.Site) (*donburi.Entry, error) { return components.Create(site.World, marker), nil },
	}}})
	player := g.newPlayer()
	g.visit("A", player)
	g.visit("D", player)
	check(g.history.Restore(1))
	equal(t, "markers after a restore", g.count(marker), 2)
	g.visit("E", player)
	g.visit("A", player)
	equal(t, "one of each released thing", g.count(health), 4)
}

func TestAnUntrackedInstanceReleasesToo(t *testing.T) {
	level := firstLevel(street("A"))
	in := must(level.Spawn(donburi.NewWorld(), furnished().Mapping))
	entities := must(level.Entities())
	chest := in.Spawned(entities[0]).Entity()
	in.Release(in.World.Entry(chest))
	in.Spawned(entities[1]).Remove()
	equal(t, "gone", []bool{in.Gone(entities[0]), in.Gone(entities[1])}, []bool{false, true})
	in.Remove()
	equal(t, "what is left", []any{in.World.Len(), in.World.Valid(chest)}, []any{1, true})
}

func TestAFailedFollowLeavesTheLevelsAsTheyWere(t *testing.T) {
	tracking := furnished()
	tracking.Mapping.Entities["Coin"] = func(site ldtk.Site) (*donburi.Entry, error) {
		entry := must(ldtk.Sensor()(site))
		if site.Instance.Release(entry); site.Layer.Level.Name == "E" {
			return entry, errors.New("no coins here")
		}
		return entry, nil
	}
	files := street("ABCDEFGH").FS()
	delete(files, "game/world/H.ldtkl")
	g := newGame(must(ldtk.Load(files, fixture.File)), tracking)
	player := g.newPlayer()
	g.visit("A", player)
	entities := g.world.Len()
	for name, cause := range map[string]string{"D": "no coins here", "G": "H.ldtkl"} {
		components.Pos.SetValue(g.world.Entry(player), middle(g.level(name)))
		wantError(t, g.Follow(player), cause)
		equal(t, "after "+cause, []any{g.names(), g.world.Len(), g.Current(player)}, []any{"AB", entities, g.in("A")})
	}
	check(g.history.Load(g.history.Snapshot()))
	_, err := g.Spawn(firstLevel(street("A")))
	wantError(t, err, "not tracked")
}

func TestTrackingAloneChangesNoSnapshot(t *testing.T) {
	g := newGame(load(street("A")), furnished())
	plain := plugin.Add(ecs.NewECS(donburi.NewWorld()), g.physics.Config())
	for _, physics := range []*plugin.Physics{g.physics, plain} {
		must(g.level("A").Spawn(physics.ECS().World, ldtk.Mapping{OtherEntities: ldtk.Dynamic()}))
		physics.Step()
	}
	check(g.Follow())
	g.Clear()
	untracked := rollback.New(plain, rollback.Config{}).Snapshot()
	equal(t, "the same bytes", bytes.Equal(g.history.Snapshot(), untracked), true)
	must(g.Spawn(g.level("A")))
	check(g.history.Load(untracked))
	equal(t, "after loading one with no record", []any{g.names(), g.physics.Checksum()}, []any{"", plain.Checksum()})

	defer func() { equal(t, "a second Track panics", recover() != nil, true) }()
	ldtk.Track(g.physics, g.project, ldtk.Tracking{})
}
