package assembly_test

import (
	"errors"
	"fmt"
	"log"
	"math"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/assembly"
)

// launch returns a ship of two rooms, in outer space.
func launch() (donburi.World, *plugin.Physics, *donburi.Entry) {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})

	tiles, err := components.TilesFromText(16,
		"#####.####",
		"#...###..#",
		"#####.####")
	if err != nil {
		log.Fatal(err)
	}
	ship := components.SpawnTilemap(world, geom.V(0, 0), tiles,
		components.Vel, components.Angle, components.Spin,
		components.Frame, components.Rooms, components.FittedHull)
	components.Frame.Get(ship).Gravity = geom.V(0, 900)
	return world, physics, ship
}

// A shot takes out the tile between two rooms.
func ExampleSplit() {
	world, physics, ship := launch()

	if err := components.Tilemap.Get(ship).SetTile(5, 1, components.Tile{}); err != nil {
		log.Fatal(err)
	}
	pieces, err := assembly.Split(physics, ship.Entity())
	if err != nil {
		log.Fatal(err)
	}
	for _, piece := range pieces {
		fmt.Println(components.Pos.GetValue(world.Entry(piece.Entity)), piece.Shift)
	}
	// Output:
	// {0 0} {0 0}
	// {96 0} {-96 0}
}

// A module that lies on its side, a pixel away, is welded on.
func ExampleWeld() {
	world, physics, ship := launch()
	beam, _ := components.TilesFromText(16, "###")
	module := components.SpawnTilemap(world, geom.V(177, 0), beam, components.Vel, components.Angle)
	components.Angle.SetValue(module, math.Pi/2)

	piece, err := assembly.Weld(physics, ship.Entity(), module.Entity())
	switch {
	case errors.Is(err, assembly.ErrNoFit):
		fmt.Println("bring it closer, and square it up")
	case err != nil:
		log.Fatal(err)
	default:
		fmt.Println(piece.Turns, piece.Shift)
	}
	// Output: 1 {176 0}
}

// A mast is built above the ship's grid.
func Example_grow() {
	_, _, ship := launch()

	tiles := components.Tilemap.Get(ship)
	if err := tiles.Grow(0, 2, 0, 0); err != nil { // left, top, right, bottom
		log.Fatal(err)
	}
	col, row, _ := tiles.Grid(0).Cell(geom.V(24, -8))
	if err := tiles.SetTile(col, row, components.SolidTile()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(col, row, tiles.Hull().Bounds())
	// Output: 1 1 {{0 -16} {160 48}}
}

// A gun on a turret on a ship.
func ExampleMount() {
	world, physics, ship := launch()
	turret := components.SpawnStatic(world, geom.Vec2{}, components.Circle(6))
	gun := components.SpawnStatic(world, geom.Vec2{}, components.Box(12, 2))
	aim := -math.Pi / 2

	err := errors.Join(
		assembly.Mount(physics, turret.Entity(), ship.Entity(), geom.V(40, -6), aim),
		assembly.Mount(physics, gun.Entity(), turret.Entity(), geom.V(12, 0), 0))

	fmt.Println(components.Pos.GetValue(gun), err)
	assembly.Remove(physics, ship.Entity())
	fmt.Println(world.Valid(gun.Entity()))
	// Output:
	// {40 -18} <nil>
	// false
}

// A hero has a sword's hitbox, and picks up a crate to throw it.
func ExampleUnmount() {
	world, physics, _ := launch()
	hero := components.SpawnDynamic(world, geom.V(500, 0), components.Box(12, 16))
	crate := components.SpawnDynamic(world, geom.V(520, 0), components.Box(8, 8))
	components.Vel.SetValue(hero, geom.V(60, 0))
	facing := 1.0

	hitbox := components.SpawnStatic(world, geom.Vec2{}, components.Box(14, 6).AsSensor())
	err := errors.Join(
		assembly.Mount(physics, hitbox.Entity(), hero.Entity(), geom.V(13*facing, 0), 0),
		assembly.Mount(physics, crate.Entity(), hero.Entity(), geom.V(0, -12), 0))
	physics.Step()

	assembly.Unmount(physics, crate.Entity())
	physics.Impulse(crate.Entity(), geom.V(50*facing, 0))

	physics.Step()
	fmt.Println(components.Pos.GetValue(hitbox), components.Vel.GetValue(crate), err)
	// Output: {515 0} {260 0} <nil>
}
