package ldtk_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
)

func newPhysics(gravity float64) (donburi.World, *plugin.Physics) {
	world := donburi.NewWorld()
	return world, plugin.Add(ecs.NewECS(world), plugin.Config{Gravity: geom.V(0, gravity)})
}

func step(t *testing.T, physics *plugin.Physics, ticks int) {
	t.Helper()
	for range ticks {
		physics.Step()
	}
	for _, fault := range physics.Faults() {
		t.Error(fault)
	}
}

// spawnHero makes a frictionless 12 by 16 box.
func spawnHero(world donburi.World, pos geom.Vec2) *donburi.Entry {
	hero := components.SpawnDynamic(world, pos, components.Box(12, 16), components.Material)
	components.Material.SetValue(hero, components.MaterialData{})
	return hero
}

func near(t *testing.T, what string, got, want geom.Vec2) {
	t.Helper()
	if !(got.Sub(want).Len() <= 0.01) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestEveryLevelOfTheCorpusSpawnsAndSteps(t *testing.T) {
	fixture.EachProject(t, func(t *testing.T, dir, name string) {
		world, physics := newPhysics(900)
		mapping := ldtk.Mapping{OtherEntities: ldtk.Sensor()}
		for _, level := range must(ldtk.LoadFile(filepath.Join(dir, name))).Levels() {
			in := must(level.Spawn(world, mapping))
			start, ok := in.Start(geom.V(12, 16))
			if !ok {
				t.Fatalf("%s has no room for a player", level)
			}
			in.Adopt(spawnHero(world, start))
			physics.Sync()
			if hits := physics.Overlap(nil, components.Box(12, 16), start, plugin.Filter{SkipOneWay: true}); len(hits) != 1 {
				t.Errorf("%s: the player starts in %+v, which should be itself alone", level, hits)
			}
			step(t, physics, 30)
			in.Remove()

			ship := must(level.SpawnShip(world, mapping, ldtk.Ship{Vel: geom.V(60, 0), Kinematic: true, ID: physics.ID}))
			step(t, physics, 2)
			ship.Remove()
			equal(t, "entities left", world.Len(), 0)
		}
	})
}

func TestAHeroCrossesIntoANeighbourThatIsLoadedOnTheWay(t *testing.T) {
	air, floor := strings.Repeat(".", 32), strings.Repeat("1", 32)
	for _, direction := range []float64{1, -1} {
		t.Run(fmt.Sprint(direction), func(t *testing.T) {
			lone := air[1:] + "1"
			if direction < 0 {
				lone = "1" + air[1:]
			}
			levels := load(fixture.Project{External: true, Levels: []fixture.Level{
				room("Home", 0, 128, walls(air, air, floor)), room("Next", int(512*direction), 128, walls(air, lone, floor)),
			}}).Levels()
			world, physics := newPhysics(900)
			must(levels[0].Spawn(world, ldtk.Mapping{}))
			start := geom.V(256+200*direction, 152)
			hero := spawnHero(world, start)
			components.Vel.SetValue(hero, geom.V(120*direction, 0))

			for tick := 1; tick <= 270; tick++ {
				if tick == 25 { // its toes are 2 px from the join
					must(levels[1].Spawn(world, ldtk.Mapping{}))
				}
				step(t, physics, 1)
				near(t, "position", components.Pos.GetValue(hero), start.Add(geom.V(2*direction*float64(tick), 0)))
				near(t, "velocity", components.Vel.GetValue(hero), geom.V(120*direction, 0))
				for _, contact := range physics.Contacts(nil, hero.Entity()) {
					equal(t, "normal", contact.Normal, geom.V(0, -1))
				}
				if tick == 25 {
					hit, _ := physics.RayCast(geom.V(256+300*direction, 152), geom.V(1000*direction, 0), plugin.Filter{})
					near(t, "the lone tile on the first tick", hit.Point, geom.V(256+752*direction, 152))
				}
			}
			step(t, physics, 30)
			near(t, "stopped by the lone tile", components.Pos.GetValue(hero), geom.V(256+746*direction, 152))
		})
	}
}

func TestAStreamCarriesAHeroAcrossManyLevels(t *testing.T) {
	var project fixture.Project
	for i := range 12 {
		project.Levels = append(project.Levels, room(fmt.Sprint("L", i), 48*i, 0, walls("...", "111")))
	}
	world, physics := newPhysics(900)
	stream := ldtk.NewStream(world, ldtk.Mapping{})
	equal(t, "entering", stream.Enter(firstLevel(project)), nil)
	hero := spawnHero(world, geom.V(8, 8))
	components.Vel.SetValue(hero, geom.V(120, 0))
	for range 250 {
		equal(t, "following", stream.Follow(components.Pos.GetValue(hero)), nil)
		step(t, physics, 1)
	}
	near(t, "position", components.Pos.GetValue(hero), geom.V(508, 8))
	equal(t, "bodies", world.Len(), 4)
}

func TestAMovingShipCarriesItsCrewCargoAndFittings(t *testing.T) {
	mapping := ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Crate": ldtk.Dynamic(), "Hatch": ldtk.Sensor()}}
	for _, kinematic := range []bool{true, false} {
		world, physics := newPhysics(0)
		settings := ldtk.Ship{Pos: geom.V(1000, 0), Vel: geom.V(300, -120), Gravity: geom.V(0, 900), Kinematic: kinematic}
		_, err := hauler().SpawnShip(world, mapping, settings)
		wantError(t, err, `entity "Hatch"`, "set Ship.ID")

		settings.ID = physics.ID
		ship := must(hauler().SpawnShip(world, mapping, settings))
		// The catwalk below is nothing but tags on the Background layer.
		hero := spawnHero(world, settings.Pos.Add(geom.V(136, 104)))
		components.Vel.SetValue(hero, settings.Vel)
		step(t, physics, 120)

		corner := components.Pos.GetValue(ship.Entry())
		aboard := func(entry *donburi.Entry) geom.Vec2 { return components.Pos.GetValue(entry).Sub(corner) }
		near(t, "ship", corner, geom.V(1600, -240))
		near(t, "hero", aboard(hero), geom.V(136, 104))
		for _, entity := range must(ship.Level.Entities()) {
			if entry := ship.Spawned(entity); entry != nil {
				near(t, entity.Name, aboard(entry), entity.Bounds.Center())
			}
		}
	}
}

func TestAShipsHullMeetsAnotherLevel(t *testing.T) {
	world, physics := newPhysics(900)
	must(firstLevel(cave(walls("11111"))).SpawnAt(world, ldtk.Mapping{}, geom.V(0, 160)))
	ship := must(firstLevel(cave(walls("111", "1.1", "111", "..."))).SpawnShip(world, ldtk.Mapping{}, ldtk.Ship{Pos: geom.V(16, 0)}))
	step(t, physics, 120)
	near(t, "landed", components.Pos.GetValue(ship.Entry()), geom.V(16, 112))
}
