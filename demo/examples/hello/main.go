// Hello is the README's program: a crate lands on tiles, and time is rewound.
package main

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

func main() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)}) // pixels, seconds, y down
	history := rollback.New(physics, rollback.Config{})

	tiles, err := components.TilesFromText(16, "#......#", "#..==..#", "########")
	if err != nil {
		log.Fatal(err)
	}
	components.SpawnTilemap(world.World, geom.V(0, 0), tiles)
	crate := components.SpawnDynamic(world.World, geom.V(24, 0), components.Box(16, 16))

	for range 15 {
		world.Update() // one tick
		history.Save()
	}
	fmt.Println(components.Pos.Get(crate).Y) // 24: exactly on the floor

	if err := history.Restore(physics.Tick() - 5); err != nil {
		log.Fatal(err)
	}
	fmt.Println(components.Pos.Get(crate).Y) // 13.75: falling again
}
