package plugin_test

import (
	"fmt"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A crate that is spawned in a flying, turning ship stays where it was put.
func ExampleBody_VelAt() {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	tiles, _ := components.TilesFromText(16, "########", "#......#", "#......#", "########")
	ship := components.SpawnTilemap(world, geom.V(0, 0), tiles, components.Vel, components.Angle, components.Spin, components.Frame, components.Rooms)
	components.Vel.SetValue(ship, geom.V(300, 0))
	components.Spin.SetValue(ship, 2)
	for range 30 {
		physics.Step()
	}

	hull, _ := physics.Body(ship.Entity())
	at := hull.ToWorld(geom.V(40, 32))
	crate := components.SpawnDynamic(world, at, components.Box(8, 8))
	components.Vel.SetValue(crate, hull.VelAt(at))

	for range 60 {
		physics.Step()
	}
	hull, _ = physics.Body(ship.Entity())
	fmt.Printf("%.2f\n", hull.ToLocal(components.Pos.GetValue(crate)))
	// Output: {40.00 32.00}
}
