package ldtk_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func spawned(in *ldtk.Instance, name string) *donburi.Entry {
	entities := must(in.Level.Entities())
	return in.Spawned(entities[slices.IndexFunc(entities, func(e *ldtk.Entity) bool { return e.Name == name })])
}

func TestALevelSpawnsAtItsPlaceWithItsEntities(t *testing.T) {
	level := firstLevel(fixture.Project{Levels: []fixture.Level{room("Cave", 512, -32, walls("..1"), things(
		fixture.Entity{Name: "Crate", X: 16}, fixture.Entity{Name: "Exit"}, fixture.Entity{Name: "One_Way", Set: set{"width": 48}},
	))}})
	mapping := ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Crate": ldtk.Dynamic(components.Mass), "Exit": ldtk.Sensor()}}
	in := must(level.Spawn(donburi.NewWorld(), mapping))

	equal(t, "corner", components.Pos.GetValue(in.Entry()), geom.V(512, -32))
	equal(t, "tiles", text(components.Tilemap.Get(in.Entry()).Grid(0)), "..#")
	equal(t, "it moves", in.Entry().HasComponent(components.Vel), false)
	crate, exit, platform := spawned(in, "Crate"), spawned(in, "Exit"), spawned(in, "One_Way")
	equal(t, "crate", components.Pos.GetValue(crate), geom.V(536, -24))
	equal(t, "crate's components", crate.HasComponent(components.Vel) && crate.HasComponent(components.Mass), true)
	equal(t, "exit", components.Collider.GetValue(exit) == components.Box(16, 16).AsSensor(), true)
	equal(t, "platform", components.Collider.GetValue(platform) == components.Box(48, 16), true)
	equal(t, "platform is one-way", platform.HasComponent(components.OneWayPlatform), true)

	twin := must(level.SpawnAt(in.World, mapping, geom.V(0, 100)))
	equal(t, "twin's crate", components.Pos.GetValue(spawned(twin, "Crate")), geom.V(24, 108))
}

func TestEntitiesGoByNameThenTagThenToTheRest(t *testing.T) {
	var calls []string
	note := func(how string) ldtk.SpawnFunc {
		return func(site ldtk.Site) (*donburi.Entry, error) {
			calls = append(calls, site.Name+" "+how)
			return nil, nil
		}
	}
	foe := []string{"flying", "foe"}
	level := firstLevel(cave(things(fixture.Entity{Name: "Boss", Tags: foe}, fixture.Entity{Name: "Bat", Tags: foe},
		fixture.Entity{Name: "Ghost", Tags: foe}, fixture.Entity{Name: "Wall"})))
	in := must(level.Spawn(donburi.NewWorld(), ldtk.Mapping{
		Entities:      map[string]ldtk.SpawnFunc{"Boss": note("by name"), "Ghost": nil},
		EntityTags:    map[string]ldtk.SpawnFunc{"foe": note("by tag")},
		OtherEntities: note("otherwise"),
	}))
	equal(t, "calls", calls, []string{"Boss by name", "Bat by tag", "Wall otherwise"})
	equal(t, "what nil spawned", spawned(in, "Boss"), nil)
}

func TestRemoveTakesOnlyWhatTheLevelOwns(t *testing.T) {
	world := donburi.NewWorld()
	level := firstLevel(cave(walls("1"), things(fixture.Entity{Name: "Crate"}, fixture.Entity{Name: "Pair"}, fixture.Entity{Name: "Hero"})))
	in := must(level.Spawn(world, ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{
		"Crate": ldtk.Dynamic(),
		"Pair": func(site ldtk.Site) (*donburi.Entry, error) {
			site.Instance.Adopt(must(ldtk.Static()(site)))
			return ldtk.Static()(site)
		},
		"Hero": func(site ldtk.Site) (*donburi.Entry, error) {
			_, err := ldtk.Dynamic()(site)
			return nil, err
		},
	}}))
	spawned(in, "Crate").Remove()
	heir := components.Create(world, components.Pos).Entity() // takes the crate's slot
	equal(t, "the removed crate", spawned(in, "Crate"), nil)

	in.Remove()
	in.Remove()
	equal(t, "entities left", world.Len(), 2)
	equal(t, "the heir lives", world.Valid(heir), true)
	equal(t, "entry", in.Entry(), nil)
}

func TestAFailingSpawnFuncLeavesNothing(t *testing.T) {
	world, cause := donburi.NewWorld(), errors.New("no such item")
	level := firstLevel(cave(walls("1"), things(fixture.Entity{Name: "Crate"}, fixture.Entity{Name: "Chest"})))
	_, err := level.Spawn(world, ldtk.Mapping{OtherEntities: ldtk.Dynamic(), Entities: map[string]ldtk.SpawnFunc{
		"Chest": func(site ldtk.Site) (*donburi.Entry, error) { return must(ldtk.Static()(site)), cause },
	}})
	wantError(t, err, `level "Cave"`, `layer "Things"`, `entity "Chest"`)
	equal(t, "it wraps the cause", errors.Is(err, cause), true)
	equal(t, "entities", world.Len(), 0)
}
