package ldtk_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func ExampleTrack() {
	world, project, mapping := donburi.NewWorld(), load(street("ABCDE")), furnished().Mapping
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	heroes := []components.ID{
		physics.ID(components.SpawnDynamic(world, geom.V(8, 8), components.Box(8, 8)).Entity()),
		physics.ID(components.SpawnDynamic(world, geom.V(300, 8), components.Box(8, 8)).Entity()),
	}

	levels := ldtk.Track(physics, project, ldtk.Tracking{Mapping: mapping})
	var players []donburi.Entity
	physics.AddSystem(plugin.BeforePhysics, "levels", func(*ecs.ECS) {
		players = players[:0]
		for _, id := range heroes {
			player, _ := physics.Entity(id)
			players = append(players, player)
		}
		if err := levels.Follow(players...); err != nil {
			log.Print(err)
		}
	})

	physics.Step()
	for _, instance := range levels.Instances() {
		fmt.Print(instance.Level)
	}
	// Output: ABDE
}

func ExampleLevels_Release() {
	g := newGame(load(street("ABCDE")), furnished())
	levels, player := g.Levels, g.newPlayer()
	g.visit("A", player)
	chest := g.thing("A", "Chest")

	levels.Release(chest.Entity()) // when it is picked up
	g.visit("E", player)
	levels.Current(player).Adopt(chest) // when it is put down

	fmt.Println(levels.Origin(chest.Entity()).Layer.Level, levels.Owner(chest.Entity()).Level)
	// Output: A E
}

func ExampleTracking() {
	physics := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{})
	project, mapping := load(street("A")), furnished().Mapping

	levels := ldtk.Track(physics, project, ldtk.Tracking{
		Mapping:  mapping,
		Remember: func(level *ldtk.Level) bool { return level.Name != "Arena" },
		Once:     func(entity *ldtk.Entity) bool { return entity.Name == "Key" },
	})

	fmt.Println(must(levels.Enter(project.Levels()[0])).Dormant())
	// Output: false
}

func ExampleLevels_Origin() {
	saved := newGame(load(street("A")), ldtk.Tracking{Mapping: ldtk.Mapping{OtherEntities: ldtk.Sensor()}})
	must(saved.Enter(saved.level("A")))
	savedGame, project, tracking := saved.history.Snapshot(), saved.project, ldtk.Tracking{}
	physics := plugin.Add(ecs.NewECS(donburi.NewWorld()), saved.physics.Config())
	giveSprite := func(_ *donburi.Entry, name string) { fmt.Println(name) }

	levels := ldtk.Track(physics, project, tracking)
	rollback.OnRebuild(physics, func(entry *donburi.Entry, why rollback.Cause) {
		if placed := levels.Origin(entry.Entity()); placed != nil && why != rollback.BroughtBack {
			giveSprite(entry, placed.Name)
		}
	})
	if err := rollback.New(physics, rollback.Config{}).Load(savedGame); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Chest
	// Coin
}

func ExampleLevels_Claim() {
	project := load(street("ABCDE"))
	old := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{Gravity: geom.V(0, 900)})
	check(ldtk.NewStream(old.ECS().World, ldtk.Mapping{}).Enter(project.Levels()[0]))
	g := newGame(project, ldtk.Tracking{})
	check(g.history.Load(rollback.New(old, rollback.Config{}).Snapshot()))
	levels, physics := g.Levels, g.physics

	physics.EachByID(donburi.NewQuery(filter.Contains(components.Tilemap)), func(body *donburi.Entry) {
		if level := project.Worlds[0].LevelAt(components.Pos.GetValue(body), 0); level != nil {
			if _, err := levels.Claim(level, body.Entity()); err != nil {
				log.Fatal(err)
			}
		}
	})

	fmt.Println(g.names())
	g.visit("C", g.newPlayer())
	fmt.Println(g.names(), g.count(components.Tilemap))
	// Output:
	// AB
	// BCD 3
}
