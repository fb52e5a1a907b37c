package platformer_test

import (
	"fmt"
	"math"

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

func ExampleTuning() {
	world := ecs.NewECS(donburi.NewWorld())
	platformer.Add(plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)}))
	components.SpawnStatic(world.World, geom.V(0, 16), components.Box(100, 16))
	hero := platformer.Spawn(world.World, geom.V(0, 0), components.Box(12, 16))

	tuning := platformer.Character.Get(hero)
	tuning.JumpHeight, tuning.JumpTime = 70, 0.4
	tuning.AirJumps = 1
	tuning.WallSlideSpeed, tuning.WallJumpSpeed = 60, 150

	world.Update()
	platformer.Input.Get(hero).Jump = true
	for range 24 {
		world.Update()
	}
	fmt.Printf("%.2f px up after 0.4 s\n", -components.Pos.Get(hero).Y)
	// Output: 70.00 px up after 0.4 s
}

func Example_ladder() {
	world := ecs.NewECS(donburi.NewWorld())
	platformer.Add(plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)}))
	hero := platformer.Spawn(world.World, geom.V(24, 40), components.Box(12, 16))

	const ladder = 1
	legend := map[rune]components.Tile{
		'H': components.SolidTile().AsSensor().WithValue(ladder),
		'T': components.SolidTile().OneWay(components.Up).WithValue(ladder),
	}
	tiles, _ := components.TilesFromLegend(16, legend,
		"#T#",
		".H.",
		".H.",
		"###")
	platformer.Character.Get(hero).LadderValue = ladder

	components.SpawnTilemap(world.World, geom.V(0, 0), tiles)
	platformer.Input.Get(hero).Move = geom.V(0, -1)
	for range 60 {
		world.Update()
	}
	fmt.Printf("%.0f %v\n", components.Pos.Get(hero).Y, platformer.State.Get(hero).Grounded)
	// Output: -8 true
}

// The deck is upside down, and the stick still moves the character to the screen's right.
func Example_turnedShip() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{})
	platformer.Add(physics)
	deck := components.Create(world.World, components.Pos, components.Angle, components.Frame)
	components.Frame.SetValue(deck, components.FrameData{Area: geom.R(-200, -200, 200, 200)})
	components.Angle.SetValue(deck, math.Pi)
	hero, stick := platformer.Spawn(world.World, geom.V(0, 0), components.Box(12, 16)), geom.V(1, 0)

	for tick := range 30 {
		world.Update()
		body, _ := physics.Body(hero.Entity())
		platformer.Input.Get(hero).Move = stick.Rotate(-body.FrameAngle)
		facing := platformer.State.Get(hero).Facing.Rotate(body.FrameAngle) // in the world
		if tick == 29 {
			fmt.Printf("%.0f px/s, facing %.0f\n", body.Vel.X, facing.X)
		}
	}
	// Output: 120 px/s, facing 1
}

func ExampleAbilityData() {
	world := ecs.NewECS(donburi.NewWorld())
	platformer.Add(plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)}))
	hero := platformer.Spawn(world.World, geom.V(0, 0), components.Box(12, 16), platformer.Ability)
	world.Update()

	platformer.Ability.SetValue(hero, platformer.AbilityData{Ticks: 10, Takes: platformer.Run | platformer.Fall, Vel: geom.V(360, 0)})

	for range 10 {
		world.Update()
	}
	fmt.Printf("%.0f px, at %.0f px/s\n", components.Pos.Get(hero).X, platformer.State.Get(hero).Vel.X)
	// Output: 60 px, at 360 px/s
}

func Example_planet() {
	world := ecs.NewECS(donburi.NewWorld())
	platformer.Add(plugin.Add(world, plugin.Config{}))

	planet := components.SpawnStatic(world.World, geom.V(0, 0), components.Circle(60), components.Attractor)
	components.Attractor.SetValue(planet, components.AttractorData{Radius: 200, Gravity: 900})
	hero := platformer.Spawn(world.World, geom.V(0, -68), components.Circle(8))
	platformer.Input.Get(hero).Move = geom.V(1, 0) // clockwise

	for range 110 {
		world.Update()
	}
	fmt.Printf("%.0f %v\n", components.Pos.Get(hero).Y, platformer.State.Get(hero).Grounded)
	// Output: 68 true
}
