package plugin_test

import (
	"fmt"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// A wooden raft that is dropped into a pool at a slant ends up level, and half under.
func Example_water() {
	world, physics := playground()

	components.SpawnStatic(world, geom.V(0, -50), components.Box(400, 100).AsFluid(components.Water()))
	raft := components.SpawnDynamic(world, geom.V(0, -130), components.Box(64, 8), components.Angle, components.Spin)
	components.Angle.SetValue(raft, 1)

	play(physics, 600)
	body, _ := physics.Body(raft.Entity())
	fmt.Printf("%.2f under, asleep: %v\n", body.Submerged, body.Asleep)
	// Output: 0.50 under, asleep: true
}

// An updraught holds up what is light, and lets what is heavy fall.
func Example_wind() {
	world, physics := playground()

	shaft := components.SpawnStatic(world, geom.V(0, -100), components.Box(100, 200).AsSensor(), components.Fluid)
	components.Fluid.SetValue(shaft, components.FluidData{Drag: 4, Flow: geom.V(0, -400)})

	wood := components.SpawnDynamic(world, geom.V(-20, -100), components.Box(16, 16))
	stone := components.SpawnDynamic(world, geom.V(20, -100), components.Box(16, 16), components.Material)
	components.Material.SetValue(stone, components.Stone())
	play(physics, 600)
	fmt.Printf("wood at %.0f, stone at %.0f\n", components.Pos.Get(wood).Y, components.Pos.Get(stone).Y)
	// Output: wood at -199, stone at -8
}

// A ball falls sideways onto a planet.
func Example_planet() {
	world, physics := playground()

	planet := components.SpawnStatic(world, geom.V(0, -500), components.Circle(60), components.Attractor)
	components.Attractor.SetValue(planet, components.AttractorData{Radius: 200, Gravity: 600})

	ball := components.SpawnDynamic(world, geom.V(150, -500), components.Circle(5))
	play(physics, 60)
	body, _ := physics.Body(ball.Entity())
	fmt.Printf("at %.0f, with the gravity %.0f\n", body.Pos, body.Gravity)
	// Output: at {65 -500}, with the gravity {-600 0}
}

// However fast the hero goes, it takes every coin on its way.
func Example_coins() {
	world, physics := playground()
	const coinValue = 1

	coin := components.SolidTile().AsSensor().WithValue(coinValue).WithOwnEvents()
	tiles, _ := components.TilesFromLegend(16, map[rune]components.Tile{'o': coin}, "oooooooo")
	level := components.SpawnTilemap(world, geom.V(0, -16), tiles)
	hero := components.SpawnDynamic(world, geom.V(-20, -5), components.Box(10, 10))
	components.Vel.SetValue(hero, geom.V(9000, 0))
	play(physics, 1)

	coins := 0
	for _, event := range physics.Events() {
		if e, ok := event.For(hero.Entity()); ok && e.Kind == plugin.SensorEntered && e.B.Value == coinValue {
			if components.Tilemap.Get(level).SetTile(e.B.Col, e.B.Row, components.Tile{}) == nil {
				coins++
			}
		}
	}
	fmt.Println(coins, "coins")
	// Output: 8 coins
}
