package components_test

import (
	"fmt"
	"log"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

// Extra components are named when a body is spawned, and set afterwards.
func ExampleSpawnDynamic() {
	world := donburi.NewWorld()

	ball := components.SpawnDynamic(world, geom.V(40, 0), components.Circle(8), components.Material)
	components.Material.SetValue(ball, components.Rubber())
	components.Vel.SetValue(ball, geom.V(120, 0))

	fmt.Println(components.Pos.GetValue(ball), components.Material.Get(ball).Restitution)
	// Output: {40 0} 0.8
}

func ExampleCompound() {
	const head, sight = 1, 2
	guard := components.Compound(
		components.Capsule(12, 20),
		components.Circle(4).Moved(geom.V(0, -14)).WithValue(head),
		components.Box(80, 8).Moved(geom.V(40, -14)).AsSensor().WithValue(sight),
	)

	fmt.Println(len(guard.Parts()), guard.Bounds())
	// Output: 3 {{-6 -18} {80 10}}
}

func ExampleTilesFromLegend() {
	const water = 1
	tiles, err := components.TilesFromLegend(16, map[rune]components.Tile{
		'~': components.SolidTile().AsSensor().WithValue(water),
		'>': components.SolidTile().WithSurfaceVel(geom.V(60, 0)),
		'_': components.BoxTile(geom.R(0, 0.5, 1, 1)),
		'a': components.SlopeTile(components.BottomRight, 0, 0.5),
		'b': components.SlopeTile(components.BottomRight, 0.5, 1),
	},
		"_..ab#~~~#",
		"#>>#######")
	if err != nil {
		log.Fatal(err)
	}

	fmt.Println(tiles.Bounds(), tiles.Tile(7, 0).Value())
	// Output: {{0 0} {160 32}} 1
}

// Dig out the tile at a point of the world.
func ExampleTilemapData_SetTile() {
	tiles, err := components.TilesFromText(16, "####")
	if err != nil {
		log.Fatal(err)
	}
	level, point := components.SpawnTilemap(donburi.NewWorld(), geom.V(100, 0), tiles), geom.V(140, 5)

	tilemap := components.Tilemap.Get(level)
	if col, row, ok := tilemap.Grid(0).Cell(point.Sub(components.Pos.GetValue(level))); ok {
		if err := tilemap.SetTile(col, row, components.Tile{}); err != nil {
			log.Print(err) // the point is outside the grid
		}
	}

	fmt.Println(tilemap.Tile(2, 0).IsEmpty(), tiles.Tile(2, 0).IsEmpty())
	// Output: true false
}

func ExampleNewGrid() {
	hill, err := components.NewGrid(8, 100, 50, func(col, row int) components.Tile {
		if row < 49-col/2 {
			return components.Tile{}
		}
		return components.SolidTile().WithMaterial(components.Stone())
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(components.NewTilemap(hill.Moved(geom.V(0, -400))).Bounds())
	// Output: {{0 -400} {800 0}}
}
