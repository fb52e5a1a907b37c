package platformer_test

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func Example() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)})
	platformer.Add(physics)

	tiles, _ := components.TilesFromText(16,
		"#.......#",
		"#...#####",
		"#...#####",
		"#########")
	components.SpawnTilemap(world.World, geom.V(0, 0), tiles)
	hero := platformer.Spawn(world.World, geom.V(24, 40), components.Box(12, 16))

	for range 120 {
		platformer.Input.SetValue(hero, platformer.InputData{Move: geom.V(1, 0), Jump: physics.Tick() > 10})
		world.Update()

		state := platformer.State.Get(hero)
		if state.Events.Has(platformer.Landed) {
			fmt.Println("landed at height", components.Pos.Get(hero).Y)
		}
	}
	// Output: landed at height 8
}
