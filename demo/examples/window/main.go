// Window is the smallest playable game: a character, a crate and a coin, drawn as outlines.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw"
	"github.com/ballast/ballast/plugin/platformer"
)

type game struct {
	world   *ecs.ECS
	physics *plugin.Physics
	hero    *donburi.Entry
	overlay debugdraw.Overlay
}

func newGame() (*game, error) {
	world := ecs.NewECS(donburi.NewWorld())
	physics := plugin.Add(world, plugin.Config{Gravity: geom.V(0, 900)})
	platformer.Add(physics)

	tiles, err := components.TilesFromText(16,
		`#..............#`,
		`#..............#`,
		`#.....===......#`,
		`#..............#`,
		`#........./##\.#`,
		`################`)
	if err != nil {
		return nil, err
	}
	components.SpawnTilemap(world.World, geom.V(0, 0), tiles)
	components.SpawnDynamic(world.World, geom.V(80, 72), components.Box(16, 16))
	hero := platformer.Spawn(world.World, geom.V(32, 72), components.Box(12, 16))

	addCoin(physics, hero.Entity())
	return &game{world: world, physics: physics, hero: hero}, nil
}

func addCoin(physics *plugin.Physics, hero donburi.Entity) {
	const coin = 1
	components.SpawnStatic(physics.ECS().World, geom.V(120, 20), components.Circle(4).AsSensor().WithValue(coin))
	physics.AddSystem(plugin.AfterPhysics, "Coins", func(e *ecs.ECS) {
		for _, event := range physics.Events() {
			if event, ok := event.For(hero); ok && event.Kind == plugin.SensorEntered && event.B.Value == coin {
				e.World.Remove(event.B.Entity)
			}
		}
	})
}

func (g *game) Update() error {
	input := platformer.InputData{Jump: ebiten.IsKeyPressed(ebiten.KeySpace)}
	if ebiten.IsKeyPressed(ebiten.KeyLeft) {
		input.Move.X--
	}
	if ebiten.IsKeyPressed(ebiten.KeyRight) {
		input.Move.X++
	}
	platformer.Input.SetValue(g.hero, input)
	g.world.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.overlay.Draw(screen, g.physics, debugdraw.Camera{Center: geom.V(128, 48), Zoom: 3})
}

func (g *game) Layout(int, int) (width, height int) { return 800, 480 }

func main() {
	g, err := newGame()
	if err == nil {
		err = ebiten.RunGame(g)
	}
	if err != nil {
		log.Fatal(err)
	}
}
