package debugdraw_test

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw"
)

type game struct {
	physics *plugin.Physics
	overlay debugdraw.Overlay
}

func (g *game) Update() error {
	g.physics.ECS().Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.overlay.Draw(screen, g.physics, debugdraw.Camera{Center: geom.V(0, 50), Zoom: 2})
	debugdraw.DrawPanel(screen, g.physics)
}

func (g *game) Layout(width, height int) (int, int) { return width, height }

// A game can be played before it has any art.
func Example() {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)})
	components.SpawnStatic(world.World, geom.V(0, 100), components.Box(200, 16))
	components.SpawnDynamic(world.World, geom.V(0, 0), components.Circle(8))

	if err := ebiten.RunGame(&game{physics: physics}); err != nil {
		log.Fatal(err)
	}
}
