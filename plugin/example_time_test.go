package plugin_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

func ExamplePhysics_SetTimeScale() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	bullet := components.SpawnDynamic(world.World, geom.Vec2{}, components.Circle(2))
	components.Vel.SetValue(bullet, geom.V(600, 0))

	fuse := 3.0 // s
	physics.AddSystem(plugin.BeforePhysics, "Fuse", func(*ecs.ECS) { fuse -= physics.DeltaTime() })
	if err := physics.SetTimeScale(0.25); err != nil {
		log.Fatal(err)
	}
	for range 60 {
		world.Update()
	}
	fmt.Printf("%.0f px, %.2f s left\n", components.Pos.GetValue(bullet).X, fuse)
	// Output: 150 px, 2.75 s left
}

// A game for one player can take the scale from Donburi.
func ExamplePhysics_SetTimeScale_donburi() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})

	physics.AddSystem(plugin.Input, "TimeScale", func(world *ecs.ECS) {
		if err := physics.SetTimeScale(world.Time.TimeScale()); err != nil {
			log.Print(err)
		}
	})
	world.Time.SetTimeScale(0.5)
	world.Update()
	fmt.Println(physics.TimeScale())
	// Output: 0.5
}

// The knockback waits until the hit-stop is over.
func Example_hitStop() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	enemy := components.SpawnDynamic(world.World, geom.Vec2{}, components.Box(16, 16), components.Frozen)

	components.Frozen.SetValue(enemy, true)
	physics.Impulse(enemy.Entity(), geom.V(300, 0))
	for range 6 {
		world.Update()
	}
	components.Frozen.SetValue(enemy, false)
	world.Update()
	fmt.Println(components.Pos.GetValue(enemy).X)
	// Output: 5
}
