package determinism_test

import (
	"fmt"
	"maps"
	"slices"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// The examples are those of docs/determinism.md.

func Example_products() {
	fuel, burn, throttle, power, angle := 10.0, 0.3, 0.5, 100.0, 0.0

	fuel -= float64(burn * throttle) // the conversion rounds the product
	thrust := geom.V(geom.Cos(angle), geom.Sin(angle)).Scale(power)

	fmt.Println(fuel, thrust)
	// Output: 9.85 {100 0}
}

func Example_order() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	damage := map[components.ID]float64{}
	for i := range 3 {
		crate := components.SpawnDynamic(world.World, geom.V(float64(100*i), 0), components.Box(16, 16))
		damage[physics.ID(crate.Entity())] = float64(i)
	}
	hurt := func(entity donburi.Entity, amount float64) { fmt.Println(physics.ID(entity), amount) }

	for _, id := range slices.Sorted(maps.Keys(damage)) {
		if entity, ok := physics.Entity(id); ok {
			hurt(entity, damage[id])
		}
	}
	// Output:
	// 1 0
	// 2 1
	// 3 2
}
