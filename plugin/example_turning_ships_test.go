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

// A crate lands on the deck of a ship that a thruster has set tumbling.
func Example_turningShip() {
	world, pos := donburi.NewWorld(), geom.V(0, 0)
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	tiles, err := components.TilesFromText(16, "######", "#....#", "#....#", "######")
	if err != nil {
		log.Fatal(err)
	}

	ship := components.SpawnTilemap(world, pos, tiles, components.Vel, components.Frame, components.Angle, components.Spin)
	components.Frame.SetValue(ship, components.FrameData{Area: tiles.Bounds(), Gravity: geom.V(0, 900)})
	physics.ImpulseAt(ship.Entity(), geom.V(0, -2000), pos) // a thruster on its corner

	crate := components.SpawnDynamic(world, geom.V(40, 30), components.Box(16, 16))
	for range 60 {
		physics.Step()
	}
	body, _ := physics.Body(crate.Entity())
	fmt.Println(body.LocalPos, body.Asleep, body.Angle == components.Angle.GetValue(ship), body.Angle > 1)
	// Output: {40 40} true true true
}
