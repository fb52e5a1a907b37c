package plugin_test

import (
	"fmt"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// The hero falls through a coin, and lands.
func ExamplePhysics_Events() {
	world, physics := playground()
	hero := components.SpawnDynamic(world, geom.V(0, -100), components.Box(12, 16))

	const coin = 1
	components.SpawnStatic(world, geom.V(0, -50), components.Circle(4).AsSensor().WithValue(coin))

	physics.AddSystem(plugin.AfterPhysics, "React", func(*ecs.ECS) {
		for _, event := range physics.Events() {
			e, ok := event.For(hero.Entity()) // now A is the hero
			switch {
			case ok && e.Kind == plugin.SensorEntered && e.B.Value == coin:
				fmt.Println("a coin")
				world.Remove(e.B.Entity)
			case ok && e.Kind == plugin.ContactBegan && e.Speed > 300:
				fmt.Println("a hard landing at", e.Point)
			}
		}
	})

	play(physics, 60)
	// Output:
	// a coin
	// a hard landing at {0 0}
}

func ExampleConfig_publishEvents() {
	world := donburi.NewWorld()

	physics := plugin.Add(ecs.NewECS(world), plugin.Config{PublishEvents: true})
	plugin.DonburiEvents.Subscribe(world, func(_ donburi.World, e plugin.Event) {
		fmt.Println(e.Kind)
	})

	components.SpawnStatic(world, geom.V(50, 0), components.Box(4, 40).AsSensor())
	bullet := components.SpawnDynamic(world, geom.V(0, 0), components.Circle(1))
	components.Vel.SetValue(bullet, geom.V(6000, 0))
	physics.Step()
	// Output:
	// SensorEntered
	// SensorExited
}

func ExamplePhysics_Contacts() {
	world, physics := playground()
	hero := components.SpawnDynamic(world, geom.V(0, -20), components.Box(12, 16))
	play(physics, 30)

	var contacts []plugin.Contact // keep it between ticks, and nothing is allocated
	contacts = physics.Contacts(contacts[:0], hero.Entity())
	for _, c := range contacts {
		if c.Normal.Y < -0.7 {
			fmt.Println("standing on body", c.Other.ID, "at", c.Point)
		}
	}
	// Output: standing on body 1 at {0 0}
}

// A ball is thrown along the floor with no spin, and skids until it rolls.
func ExampleContactPoint() {
	world, physics := playground()
	ball := components.SpawnDynamic(world, geom.V(0, -6), components.Circle(6), components.Angle, components.Spin)
	components.Vel.SetValue(ball, geom.V(180, 0))

	for _, ticks := range []int{2, 20} {
		play(physics, ticks)
		for _, c := range physics.Contacts(nil, ball.Entity()) {
			for _, point := range c.Points[:c.PointCount] {
				fmt.Printf("it scrapes at %.0f px/s\n", point.OwnVel.Sub(point.Vel).Len())
			}
		}
	}
	// Output:
	// it scrapes at 135 px/s
	// it scrapes at 0 px/s
}

func ExamplePhysics_ShapeCast_turned() {
	_, physics := playground()
	physics.Sync()

	diamond := components.Box(16, 16).Turned(math.Pi / 4)
	if hit, ok := physics.ShapeCast(diamond, geom.V(0, -50), geom.V(0, 100), plugin.Filter{}); ok {
		fmt.Printf("its corner lands after %.1f px\n", hit.Distance)
	}
	// Output: its corner lands after 38.7 px
}

func ExamplePhysics_RayCast() {
	world, physics := playground()
	hero := components.SpawnDynamic(world, geom.V(0, -50), components.Box(12, 16))

	physics.Sync() // so that queries see new bodies before the next tick
	from := components.Pos.GetValue(hero)
	if hit, ok := physics.RayCast(from, geom.V(0, 500), plugin.Filter{As: hero.Entity()}); ok {
		fmt.Println("the ground is", hit.Distance, "px down, at", hit.Point)
	}
	// Output: the ground is 50 px down, at {0 0}
}

func ExamplePhysics_ShapeCast() {
	_, physics := playground()
	physics.Sync()

	from, move := geom.V(0, -50), geom.V(0, 500)
	if hit, ok := physics.ShapeCast(components.Circle(8), from, move, plugin.Filter{}); ok {
		fmt.Println("it would stop at", from.Add(move.Unit().Scale(hit.Distance)))
	}
	// Output: it would stop at {0 -8}
}

func ExamplePhysics_Nearest() {
	world, physics := playground()
	const enemies = 1 << 5
	for _, x := range []float64{-300, 120} {
		components.SpawnDynamic(world, geom.V(x, -8), components.Circle(8).WithLayers(components.LayersData{Member: enemies, Mask: 1}))
	}
	physics.Sync()

	if hit, ok := physics.Nearest(geom.V(0, -8), math.Inf(1), plugin.Filter{Mask: enemies}); ok {
		fmt.Println("body", hit.ID, "is", hit.Distance, "px away")
	}
	// Output: body 3 is 112 px away
}
