package plugin_test

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A crate falls into a level that is drawn as text.
func Example() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)})

	tiles, err := components.TilesFromText(16,
		"#......#",
		"#..==..#",
		"########")
	if err != nil {
		log.Fatal(err)
	}
	components.SpawnTilemap(world.World, geom.V(0, 0), tiles)
	crate := components.SpawnDynamic(world.World, geom.V(24, 0), components.Box(16, 16))

	for range 60 {
		world.Update()
	}
	fmt.Println(components.Pos.GetValue(crate), "after", physics.Tick(), "ticks")
	// Output: {24 24} after 60 ticks
}

// playground returns a world with gravity, and a floor whose top is at y = 0.
func playground() (donburi.World, *plugin.Physics) {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{Gravity: geom.V(0, 900)})
	components.SpawnStatic(world, geom.V(0, 8), components.Box(2000, 16))
	return world, physics
}

func play(physics *plugin.Physics, ticks int) {
	for range ticks {
		physics.Step()
	}
}

// Layers let bullets pass through the one who fires them.
func Example_layers() {
	world, physics := playground()

	const walls, players, bullets = 1 << 0, 1 << 1, 1 << 2
	player := components.SpawnDynamic(world, geom.V(0, -8), components.Box(12, 16), components.Layers)
	components.Layers.SetValue(player, components.LayersData{Member: players, Mask: components.AllLayers})
	bullet := components.SpawnDynamic(world, geom.V(0, -8), components.Circle(1), components.Layers)
	components.Layers.SetValue(bullet, components.LayersData{Member: bullets, Mask: walls})

	play(physics, 30)
	fmt.Println(components.Pos.GetValue(player), components.Pos.GetValue(bullet))
	// Output: {0 -8} {0 -1}
}

// A lamp hangs from a rope that snaps under too great a load.
func Example_joint() {
	world, physics := playground()
	hook := components.SpawnStatic(world, geom.V(0, -200), components.Box(4, 4))
	lamp := components.SpawnDynamic(world, geom.V(0, -160), components.Box(16, 16))

	rope := components.Create(world, components.Joint)
	components.Joint.SetValue(rope, components.JointData{
		Kind:       components.RopeJoint,
		A:          physics.ID(hook.Entity()),
		B:          physics.ID(lamp.Entity()),
		Length:     40,
		BreakForce: 2000,
	})

	play(physics, 60)
	fmt.Println(components.Pos.GetValue(lamp), components.Joint.Get(rope).Broken)
	physics.Impulse(lamp.Entity(), geom.V(0, 100))
	play(physics, 60)
	fmt.Println(components.Pos.GetValue(lamp), components.Joint.Get(rope).Broken)
	// Output:
	// {0 -160} false
	// {0 -8} true
}

// A door lets through whoever holds a key.
func ExampleConfig_filter() {
	world := donburi.NewWorld()
	door, key := donburi.NewTag("Door"), donburi.NewTag("Key")

	opens := func(a, b donburi.Entity) bool {
		return world.Entry(a).HasComponent(door) && world.Entry(b).HasComponent(key)
	}
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{
		Filter: func(a, b donburi.Entity) bool { return !opens(a, b) && !opens(b, a) },
	})

	components.SpawnStatic(world, geom.V(50, 0), components.Box(4, 100), door)
	guest := components.SpawnDynamic(world, geom.V(0, -20), components.Box(16, 16), key)
	stranger := components.SpawnDynamic(world, geom.V(0, 20), components.Box(16, 16))
	components.Vel.SetValue(guest, geom.V(120, 0))
	components.Vel.SetValue(stranger, geom.V(120, 0))
	play(physics, 60)
	fmt.Println(components.Pos.Get(guest).X, components.Pos.Get(stranger).X)
	// Output: 120 40
}

func ExamplePhysics_Displace() {
	world, physics := playground()
	components.SpawnStatic(world, geom.V(58, -16), components.Box(16, 32))
	hero := components.SpawnDynamic(world, geom.V(0, -8), components.Box(12, 16))

	physics.AddSystem(plugin.BeforePhysics, "Walk", func(*ecs.ECS) {
		physics.Displace(hero.Entity(), geom.V(2, 0))
	})

	play(physics, 60)
	fmt.Println(components.Pos.GetValue(hero), components.Vel.GetValue(hero))
	// Output: {44 -8} {0 0}
}

func ExamplePhysics_DropThrough() {
	world, physics := playground()
	components.SpawnStatic(world, geom.V(0, -38), components.Box(48, 4), components.OneWayPlatform)
	hero := components.SpawnDynamic(world, geom.V(0, -60), components.Box(12, 16))

	play(physics, 30)
	fmt.Println(components.Pos.GetValue(hero))
	physics.DropThrough(hero.Entity())
	play(physics, 30)
	fmt.Println(components.Pos.GetValue(hero))
	// Output:
	// {0 -48}
	// {0 -8}
}

func ExamplePhysics_Advance() {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{TickRate: 50, ManualStep: true})
	ball := components.SpawnKinematic(world, geom.V(0, 0), geom.V(100, 0), components.Circle(4))

	for _, elapsed := range []time.Duration{25 * time.Millisecond, 10 * time.Millisecond, 35 * time.Millisecond} {
		physics.Advance(elapsed)
		drawAt := physics.Interpolate(ball.Entity(), physics.Alpha())
		fmt.Println(physics.Tick(), drawAt)
	}
	// Output:
	// 1 {0.5 0}
	// 1 {1.5 0}
	// 3 {5 0}
}

func ExamplePhysics_Faults() {
	world, physics := playground()
	crate := components.SpawnDynamic(world, geom.V(0, -50), components.Box(16, 16))
	components.Vel.Get(crate).X = math.NaN()
	physics.Step()

	for _, fault := range physics.Faults() {
		fmt.Println(fault)
	}
	// Output: ballast: body 2: Vel: each coordinate must be within 2^26 px/s
}
