package render_test

import (
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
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
