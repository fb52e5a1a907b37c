// Existing is a Donburi game that draws from features/transform, with Ballast added to it.
package main

import (
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
	dmath "github.com/yohamta/donburi/features/math"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/bridge"
)

type game struct{ world *ecs.ECS }

func (g game) Update() error {
	g.world.Update()
	return nil
}

func (g game) Draw(screen *ebiten.Image) { g.world.Draw(screen) }

func (g game) Layout(int, int) (width, height int) { return 320, 240 }

// addRenderer draws a square for each Transform. It knows nothing of the physics.
func addRenderer(world *ecs.ECS) {
	square := ebiten.NewImage(16, 16)
	square.Fill(color.White)
	world.AddRenderer(ecs.LayerDefault, func(e *ecs.ECS, screen *ebiten.Image) {
		for entry := range transform.Transform.Iter(e.World) {
			var options ebiten.DrawImageOptions
			options.GeoM.Translate(-8, -8)
			options.GeoM.Scale(transform.WorldScale(entry).XY())
			options.GeoM.Rotate(dmath.ToRadians(transform.WorldRotation(entry)))
			options.GeoM.Translate(transform.WorldPosition(entry).XY())
			screen.DrawImage(square, &options)
		}
	})
}

func main() {
	world := ecs.NewECS(donburi.NewWorld())
	addRenderer(world)

	const tickRate = 120
	ebiten.SetTPS(tickRate)
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900), TickRate: tickRate})

	bridge.Add(physics)
	crate := components.SpawnDynamic(world.World, geom.V(160, 40), components.Box(16, 16), transform.Transform)
	label := components.Create(world.World, transform.Transform)
	transform.Transform.Get(label).LocalPosition = bridge.ToDonburi(geom.V(0, -20))
	transform.AppendChild(crate, label, false)

	transform.SetWorldScale(label, dmath.NewVec2(1, 0.25))
	floor := components.SpawnStatic(world.World, geom.V(160, 200), components.Box(320, 16), transform.Transform)
	transform.SetWorldScale(floor, dmath.NewVec2(20, 1))
	if err := ebiten.RunGame(game{world}); err != nil {
		log.Fatal(err)
	}
}
