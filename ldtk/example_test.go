package ldtk_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/plugin"
)

func hauler() *ldtk.Level {
	return must(must(ldtk.Load(assets.FS, "ships.ldtk")).Level("Hauler"))
}

func Example() {
	world := donburi.NewWorld()

	project, err := ldtk.Load(assets.FS, "ships.ldtk") // or ldtk.LoadFile("world.ldtk")
	if err != nil {
		log.Fatal(err)
	}
	level, err := project.Level("Hauler") // or project.StartLevel()
	if err != nil {
		log.Fatal(err)
	}
	instance, err := level.Spawn(world, ldtk.Mapping{})
	if err != nil {
		log.Fatal(err)
	}
	if start, ok := instance.Start(geom.V(12, 16)); ok {
		components.SpawnDynamic(world, start, components.Box(12, 16))
	}

	fmt.Println(instance.Start(geom.V(12, 16)))
	// Output: {216 72} true
}

func ExampleMapping() {
	const ladder = 1
	solid := components.SolidTile()
	mapping := ldtk.Mapping{
		Tiles: []ldtk.Rule{
			{Value: "Ladder", Tile: solid.AsSensor().WithValue(ladder)},
			{Value: "Solid", Tile: solid.WithMaterial(components.Steel())},
			{Layer: "Background"}, // nothing in it collides
		},
		Entities: map[string]ldtk.SpawnFunc{"Crate": ldtk.Dynamic(), "Hatch": ldtk.Sensor()},
	}

	collision, err := hauler().Collision(mapping)
	if err != nil {
		log.Fatal(err)
	}
	for _, decision := range collision.Decisions {
		if decision.Layer.Name == "Collision" {
			fmt.Println(decision)
		}
	}
	// Output:
	// Collision: value 1 "Solid" x101: solid (rule #2)
	// Collision: value 2 "OneWay" x7: one-way (named as one-way)
	// Collision: value 3 "Ladder" x6: sensor (rule #1)
	// Collision: value 4 "Slope_BottomRight" x4: solid slope, filling the bottom right (named as a slope, for its solid corner)
	// Collision: value 5 "Slope_BottomLeft" x4: solid slope, filling the bottom left (named as a slope, for its solid corner)
}

func ExampleSpawnFunc() {
	lift := func(site ldtk.Site) (*donburi.Entry, error) {
		to, ok := site.Fields.Get("to").Point()
		if !ok {
			return nil, errors.New(`it needs a point "to"`)
		}
		vel := site.ToWorld(to).Sub(site.Pos).Unit().Scale(30)
		return components.SpawnKinematic(site.World, site.Pos, vel, site.Box()), nil
	}

	world := donburi.NewWorld()
	if _, err := hauler().Spawn(world, ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Lift": lift}}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Len(), "bodies")
	// Output: 2 bodies
}

func ExampleLevel_SpawnShip() {
	world, level := donburi.NewWorld(), hauler()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})

	mapping := ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Crate": ldtk.Dynamic(), "Terminal": ldtk.Sensor()}}
	ship, err := level.SpawnShip(world, mapping, ldtk.Ship{Vel: geom.V(60, 0), Gravity: geom.V(0, 900), ID: physics.ID})
	if err != nil {
		log.Fatal(err)
	}

	for range 60 {
		physics.Step()
	}
	fmt.Printf("%.0f\n", components.Pos.Get(ship.Entry()).X)
	// Output: 60
}

func ExampleLevel_SpawnShip_turning() {
	world, level := donburi.NewWorld(), hauler()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	mapping := ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{"Terminal": ldtk.Sensor()}}

	ship, err := level.SpawnShip(world, mapping, ldtk.Ship{Angle: 0.6, Spin: 2, Gravity: geom.V(0, 900), ID: physics.ID})
	if err != nil {
		log.Fatal(err)
	}

	for range 60 {
		physics.Step()
	}
	fmt.Printf("%.1f\n", components.Angle.GetValue(ship.Entry()))
	// Output: 2.6
}

func ExampleStream() {
	world, level, player := donburi.NewWorld(), hauler(), geom.V(500, 100)

	stream := ldtk.NewStream(world, ldtk.Mapping{})
	if err := stream.Enter(level); err != nil {
		log.Fatal(err)
	}
	// On each tick:
	if err := stream.Follow(player); err != nil {
		log.Print(err)
	}

	fmt.Println(stream.Current().Level)
	// Output: Derelict
}

func ExampleWatcher() {
	project := hauler().World.Project
	physics := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{})
	levels := ldtk.Track(physics, project, ldtk.Tracking{})
	must(levels.Enter(project.Levels()[0]))

	watcher := project.Watch()
	reload := func() error { // call it a few times a second
		saved, err := watcher.Poll()
		if saved == nil {
			return err
		}
		return levels.Reload(saved)
	}

	fmt.Println(reload())
	// Output: <nil>
}

func ExampleMovingPlatform() {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})

	ldtk.AddPlatforms(physics)
	mapping := ldtk.Mapping{Entities: map[string]ldtk.SpawnFunc{
		"Lift": ldtk.MovingPlatform(ldtk.Route{Speed: 32, Pause: 1}, components.OneWayPlatform),
	}}

	if _, err := hauler().Spawn(world, mapping); err != nil {
		log.Fatal(err)
	}
	lift := components.Kinematic.MustFirst(world)
	start := components.Pos.GetValue(lift)
	for range 120 {
		physics.Step()
	}
	fmt.Println(components.Pos.Get(lift).Sub(start).Len(), "px after two seconds")
	// Output: 32 px after two seconds
}

func ExampleMapping_WithWater() {
	project := load(cave(painted("IntGrid", "wall", "water")))

	mapping := ldtk.Mapping{}.WithWater(project, components.Water())

	for _, decision := range must(project.Levels()[0].Collision(mapping)).Decisions {
		fmt.Println(decision.Subject, "is", decision.Outcome)
	}
	// Output:
	// value 1 "wall" is solid
	// value 2 "water" is fluid
}
