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

func outerSpace() (donburi.World, *plugin.Physics) {
	world := donburi.NewWorld()
	return world, plugin.Add(ecs.NewECS(world), plugin.Config{})
}

// launch returns a ship of mass 99 with gravity inside.
func launch(world donburi.World, pos geom.Vec2) *donburi.Entry {
	tiles, err := components.TilesFromText(16,
		"########",
		"#......#",
		"#......#",
		"########")
	if err != nil {
		log.Fatal(err)
	}
	ship := components.SpawnTilemap(world, pos, tiles,
		components.Vel, components.Frame, components.Mass, components.Force)
	components.Frame.SetValue(ship, components.FrameData{Area: tiles.Bounds(), Gravity: geom.V(0, 900)})
	components.Mass.SetValue(ship, 99)
	return ship
}

func within(ship, entry *donburi.Entry) geom.Vec2 {
	return components.Pos.GetValue(entry).Sub(components.Pos.GetValue(ship))
}

// Under full thrust, the cargo stays where it is.
func Example_ship() {
	world, physics := outerSpace()
	ship := launch(world, geom.V(0, 0))

	crate := components.SpawnDynamic(world, geom.V(40, 40), components.Box(16, 16))
	components.Force.SetValue(ship, geom.V(60_000, 0)) // 600 px/s² for 99 + 1 of mass

	play(physics, 60)
	fmt.Printf("%.0f %v\n", components.Vel.Get(ship).X, within(ship, crate))
	// Output: 600 {40 40}
}

// A hull makes a ship one box to other tilemaps.
func Example_hull() {
	world, physics := outerSpace()
	ship, other := launch(world, geom.V(0, 0)), launch(world, geom.V(200, 0))

	bounds := components.Tilemap.Get(ship).Bounds()
	hull := components.Box(bounds.Size().X, bounds.Size().Y).Moved(bounds.Center()).AsHull()
	donburi.Add(ship, components.Collider, &hull)

	components.Vel.SetValue(ship, geom.V(120, 0))
	play(physics, 60)
	fmt.Printf("%.0f %.0f\n", components.Vel.Get(other).X, within(ship, other).X)
	// Output: 60 128
}

// A terminal travels with its ship.
func Example_mount() {
	world, physics := outerSpace()
	ship := launch(world, geom.V(0, 0))

	terminal := components.SpawnStatic(world, geom.V(100, 40), components.Box(16, 16).AsSensor(), components.Mount)
	components.Mount.SetValue(terminal, physics.ID(ship.Entity()))

	components.Vel.SetValue(ship, geom.V(120, 0))
	play(physics, 60)
	fmt.Println(components.Pos.GetValue(terminal))
	// Output: {220 40}
}

// A tug docks with a barge, tows it, and lets go.
func Example_docking() {
	world, physics := outerSpace()
	tug, barge := launch(world, geom.V(0, 0)), launch(world, geom.V(128, 0))

	dock := components.Create(world, components.Joint)
	components.Joint.SetValue(dock, components.JointData{
		Kind: components.FixedJoint,
		A:    physics.ID(tug.Entity()),
		B:    physics.ID(barge.Entity()),
	})

	components.Force.SetValue(tug, geom.V(-9900, 0))
	play(physics, 60)
	dock.Remove()
	play(physics, 60)
	fmt.Printf("%.0f %.0f\n", components.Vel.Get(tug).X, components.Vel.Get(barge).X)
	// Output: -150 -50
}

// A jump in a flying ship starts from the ship's velocity.
func ExamplePhysics_Body() {
	world, physics := outerSpace()
	ship := launch(world, geom.V(0, 0))
	hero := components.SpawnDynamic(world, geom.V(40, 40), components.Box(16, 16))
	components.Force.SetValue(ship, geom.V(60_000, 0))
	play(physics, 60)

	if body, ok := physics.Body(hero.Entity()); ok {
		components.Vel.SetValue(hero, body.FrameVel.Add(geom.V(0, -150)))
	}

	play(physics, 60)
	fmt.Printf("%.0f\n", within(ship, hero))
	// Output: {40 40}
}
