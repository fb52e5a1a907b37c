package ldtk_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

// wanderer has been in A and is in E, so that A and B are dormant.
func wanderer() (*game, donburi.Entity) {
	g := newGame(load(street("ABCDE")), remembered())
	player := g.newPlayer()
	g.visit("A", player)
	g.Release(g.thing("A", "Chest").Entity())
	g.visit("E", player)
	return g, player
}

func TestASaveWhoseLevelIsGoneIsRefusedWhole(t *testing.T) {
	saved, _ := wanderer()
	impostor := street("ABCDE")
	impostor.Levels[3].Set = set{"iid": "another"}
	unreadable := street("ABCDE").FS()
	delete(unreadable, "game/world/E.ldtkl")
	for lost, project := range map[string]*ldtk.Project{
		"B": load(street("AXCDE")), "D": load(impostor), "E": must(ldtk.Load(unreadable, fixture.File)),
	} {
		g := newGame(project, furnished())
		must(g.Spawn(g.level("C")))
		g.run(3)
		before := g.history.Snapshot()
		err := g.history.Load(saved.history.Snapshot())
		wantError(t, err, `level "`+lost+`"`)
		var named *ldtk.Error
		equal(t, "the error's level", errors.As(err, &named) && named.Level == lost, true)
		equal(t, "the world is as it was", bytes.Equal(g.history.Snapshot(), before) && g.names() == "C", true)
		check(g.history.Restore(1))
	}
}

// The file was written once, from wanderer, and is never to be rewritten.
func TestTheFirstVersionOfTheRecordStillLoads(t *testing.T) {
	g := newGame(load(street("ABCDE")), remembered())
	check(g.history.Load(must(os.ReadFile("testdata/levels1.snapshot"))))
	equal(t, "checksum", g.physics.Checksum(), 0x91113bae80b1aa59)
	equal(t, "levels", g.names(), "DE")
	a := must(g.Enter(g.level("A")))
	equal(t, "the released chest's owner", g.Owner(a.Spawned(g.placed("A", "Chest")).Entity()), nil)
	equal(t, "the coin's", g.Owner(a.Spawned(g.placed("A", "Coin")).Entity()), a)
}

func TestASaveOutlivesEditsToTheProject(t *testing.T) {
	saved, player := wanderer()
	edited := street("ABCDEF")
	edited.Levels[4].Set = set{"identifier": "Renamed"}
	edited.Levels[4].Layers[1] = things(fixture.Entity{Name: "Lamp"}, fixture.Entity{Name: "Chest", X: 32})
	slices.Reverse(edited.Levels)
	g := saved.reopened(edited, remembered())
	equal(t, "checksum", g.physics.Checksum(), saved.physics.Checksum())
	equal(t, "the player's level", g.Current(g.same(saved, player)).Level.Name, "Renamed")
	equal(t, "the chest", g.Origin(g.same(saved, saved.thing("E", "Chest").Entity())), g.placed("Renamed", "Chest"))
	equal(t, "the coin that the project has lost", g.Origin(g.same(saved, saved.thing("E", "Coin").Entity())), nil)
}

func TestOldFilesWithNoIidsAreSavedByName(t *testing.T) {
	project := cave(walls("1"), things(fixture.Entity{Name: "Coin", Set: set{"iid": ""}}, fixture.Entity{Name: "Coin", X: 32, Set: set{"iid": ""}}))
	project.Levels[0].Set = set{"iid": ""}
	tracking := ldtk.Tracking{Mapping: ldtk.Mapping{OtherEntities: ldtk.Sensor()}}
	g := newGame(load(project), tracking)
	must(g.Enter(g.level("Cave"))).Spawned(g.placed("Cave", "Coin")).Remove()
	g = g.reopened(project, tracking)
	coins := must(g.level("Cave").Entities())
	equal(t, "collected", []bool{g.in("Cave").Gone(coins[0]), g.in("Cave").Gone(coins[1])}, []bool{true, false})
}

func TestCopiesOfAShipFromASecondProjectAreSavedApart(t *testing.T) {
	open := func() (*game, *ldtk.Level) {
		yard, tracking := load(street("S")), ldtk.Tracking{}
		tracking.MoreProjects = []*ldtk.Project{yard}
		tracking.MappingFor = func(level *ldtk.Level) ldtk.Mapping {
			if level.World.Project == yard {
				return furnished().Mapping
			}
			return ldtk.Mapping{}
		}
		return newGame(load(corridor("ABCDE")), tracking), yard.Levels()[0]
	}
	g, ship := open()
	first := must(g.SpawnShip(ship, ldtk.Ship{Pos: geom.V(0, -900), Spin: 1}))
	must(g.SpawnShip(ship, ldtk.Ship{Pos: geom.V(500, -900)}))
	first.Spawned(must(ship.Entities())[1]).Remove()
	g.visit("A", g.newPlayer())

	loaded, ship := open()
	check(loaded.history.Load(g.history.Snapshot()))
	equal(t, "levels", loaded.names(), "ABSS")
	ships, coin := slices.Clone(loaded.Instances()[:2]), must(ship.Entities())[1]
	equal(t, "the first's coin is gone", ships[0].Gone(coin), true)
	equal(t, "the second's is mounted on it", components.Mount.GetValue(ships[1].Spawned(coin)), ships[1].ID())
	ships[1].Remove()
	equal(t, "after removing one", []any{loaded.names(), loaded.count(health)}, []any{"ABS", 1})
}

// A snapshot can come from anywhere. Whatever is in its record of levels, it is refused or it plays.
func TestADamagedRecordIsRefusedOrHarmless(t *testing.T) {
	saved, player := wanderer()
	data := saved.history.Snapshot()
	from, to := bytes.Index(data, []byte("iid-A"))-3, bytes.LastIndex(data, []byte("Coin-E"))+6
	refused := 0
	for i := from; i < to; i++ {
		for _, value := range []byte{0, data[i] + 1, data[i] - 1, 0xff} {
			damaged, end := slices.Clone(data), len(data)-4
			damaged[i] = value
			binary.LittleEndian.PutUint32(damaged[end:], crc32.ChecksumIEEE(damaged[:end]))
			g := newGame(saved.project, remembered())
			if g.history.Load(damaged) != nil {
				refused++
				continue
			}
			for entity := range g.Origins() {
				g.Owner(entity)
			}
			if player := g.same(saved, player); g.world.Valid(player) {
				g.visit("C", player)
			}
			check(g.history.Restore(saved.physics.Tick()))
			check(g.history.Load(g.history.Snapshot()))
		}
	}
	equal(t, "some were refused", refused > 100, true)
}

func TestReloadRespawnsTheStreamedLevels(t *testing.T) {
	g, player := wanderer()
	ship := must(g.SpawnShip(g.level("C"), ldtk.Ship{Pos: geom.V(0, -900)}))
	g.run(1)
	before := g.physics.Tick()
	broken := street("ABCDE").FS()
	delete(broken, "game/world/D.ldtkl")
	wantError(t, g.Reload(must(ldtk.Load(broken, fixture.File))), "D.ldtkl")
	equal(t, "after a bad one", g.in("E") != nil, true)

	edited := street("AXCDE")
	edited.Levels[4].Layers[0] = walls("1...", "1...", "1111")
	g.project = load(edited)
	check(g.Reload(g.project))
	equal(t, "levels", g.names(), "CDE")
	equal(t, "tilemaps, with none dormant", g.count(components.Tilemap), 3)
	equal(t, "tiles", text(components.Tilemap.Get(g.Current(player).Entry()).Grid(0)), "#...|#...|####")
	equal(t, "the ship stays", ship.Entry() != nil, true)
	g.visit("A", player)
	equal(t, "chests, with no twin of the released one", g.count(health), 5)
	check(g.history.Restore(before)) // when B, which is no more, was dormant
	equal(t, "tilemaps after a restore", g.count(components.Tilemap), 5)
}
