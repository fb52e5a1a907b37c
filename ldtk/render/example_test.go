package render_test

import (
	"fmt"
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw"
)

func Example() {
	level := must(must(ldtk.Load(assets.FS, "ships.ldtk")).Level("Hauler"))
	instance := must(level.Spawn(donburi.NewWorld(), ldtk.Mapping{}))
	screen, player := ebiten.NewImage(640, 360), geom.V(216, 72)

	renderer := render.New(render.Options{})
	for _, problem := range renderer.Problems(instance) {
		log.Print(problem)
	}
	// In the game's Draw:
	camera := render.Camera{Center: player, Zoom: 2}
	renderer.Draw(screen, camera, instance)

	// The transform for a 16 px sprite that is centred on the player.
	sprite := camera.GeoM(screen, geom.Vec2{}, player.Sub(geom.V(8, 8)))
	fmt.Println(sprite.Apply(0, 0))
	// Output: 304 164
}

func ExampleScene_AddLevels() {
	physics := plugin.Add(ecs.NewECS(donburi.NewWorld()), plugin.Config{})
	project, screen := must(ldtk.Load(assets.FS, "ships.ldtk")), ebiten.NewImage(320, 180)
	levels := ldtk.Track(physics, project, ldtk.Tracking{})
	must(levels.SpawnShip(must(project.Level("Hauler")), ldtk.Ship{}))

	scene := render.NewScene(physics, render.Options{Entities: func(*ldtk.Entity) bool { return true }})
	scene.AddLevels(levels)
	// In the game's Draw:
	scene.Draw(screen, render.View{Center: geom.V(216, 72)}, 1)

	fmt.Println(scene.Problems())
	// Output: []
}

func ExampleScene() {
	world := donburi.NewWorld()
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{})
	level := must(must(ldtk.Load(assets.FS, "ships.ldtk")).Level("Hauler"))
	ship := must(level.SpawnShip(world, ldtk.Mapping{}, ldtk.Ship{Angle: 0.6, Spin: 2, ID: physics.ID}))
	start, _ := ship.Start(geom.V(16, 16))
	player := components.SpawnDynamic(world, start, components.Box(16, 16)).Entity()
	screen, sprite, overlay := ebiten.NewImage(320, 180), ebiten.NewImage(16, 16), debugdraw.Overlay{}
	physics.Step()

	scene := render.NewScene(physics, render.Options{NoBackground: true, Entities: func(*ldtk.Entity) bool { return true }})
	for _, problem := range scene.AddLevel(ship) {
		log.Print(problem)
	}
	// In the game's Draw:
	alpha := physics.Alpha() // or 1, in a game that runs one tick a frame
	deck := scene.Pose(ship.Body, alpha)
	view := render.View{Center: scene.Pose(player, alpha).Pos, Zoom: 2, Angle: deck.Angle}
	view = view.Within(screen.Bounds(), ship.Tilemap.Bounds(), deck)
	scene.Draw(screen, view, alpha)
	screen.DrawImage(sprite, &ebiten.DrawImageOptions{GeoM: scene.GeoM(screen.Bounds(), view, player, alpha, geom.V(-8, -8))})
	overlay.DrawView(screen, physics, debugdraw.View(view))

	fmt.Println("upright on the screen:", scene.Pose(player, alpha).Angle == view.Angle)
	// Output: upright on the screen: true
}

func ExampleNewTileset() {
	world := donburi.NewWorld()
	scene := render.NewScene(plugin.Add(ecs.NewECS(world), plugin.Config{}), render.Options{})
	ground := components.SpawnTilemap(world, geom.Vec2{}, must(components.TilesFromText(16, ".##.", "####")))
	picture := image.NewRGBA(image.Rect(0, 0, 32, 16))
	const grass, earth = 0, 1

	tileset, err := render.NewTileset(picture, 16, func(cell render.Cell) int {
		if cell.Beside(0, -1).IsEmpty() {
			return grass
		}
		return earth
	})
	if err != nil {
		log.Fatal(err)
	}
	scene.AddTilemap(ground.Entity(), tileset)
}
