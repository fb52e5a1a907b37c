// Inspector shows the inspector of package debugdraw, in a ship that turns, with a camera that turns with it.
// Point at a body, click or tap to keep it, and step through the last ten seconds with the buttons.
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
	"github.com/ballast/ballast/plugin/rollback"
)

// cargo is a component of the game's own, which the inspector shows too.
var cargo = donburi.NewComponentType[struct{ Worth, Owner int32 }]().SetName("Cargo")

type game struct {
	physics   *plugin.Physics
	history   *rollback.History
	ship      *donburi.Entry
	overlay   debugdraw.Overlay
	inspector debugdraw.Inspector
}

func newGame() (*game, error) {
	world := donburi.NewWorld()
	g := &game{physics: plugin.Add(ecs.NewECS(world), plugin.Config{})}
	rollback.Register(g.physics, cargo)
	g.history = rollback.New(g.physics, rollback.Config{Window: 600})
	g.inspector.History = g.history

	const wall, room = "############", "#..........#"
	hull, err := components.TilesFromText(16, wall, room, room, room, room, room, room, wall)
	if err != nil {
		return nil, err
	}
	g.ship = components.SpawnTilemap(world, geom.Vec2{}, hull, components.Vel, components.Kinematic, components.Angle, components.Spin, components.Frame)
	components.Spin.SetValue(g.ship, 0.2)
	components.Frame.SetValue(g.ship, components.FrameData{Area: hull.Bounds(), Gravity: geom.V(0, 900)})
	for i := range 3 {
		crate := components.SpawnDynamic(world, geom.V(40, float64(104-16*i)), components.Box(16, 16), components.Angle, components.Spin, cargo)
		cargo.Get(crate).Worth = int32(100 * (i + 1))
	}
	lamp := components.SpawnDynamic(world, geom.V(160, 40), components.Circle(6))
	g.physics.Join(g.ship, lamp).Rope(geom.V(116, 16), geom.V(160, 40))
	for i := range 8 {
		components.SpawnStatic(world, hull.Bounds().Center().Add(geom.V(150, 0).Rotate(float64(i))), components.Circle(12))
	}
	return g, nil
}

func (g *game) Update() error {
	if g.inspector.Update(g.physics) {
		g.physics.ECS().Update()
		g.history.Save()
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	ship, _ := g.physics.Body(g.ship.Entity())
	size := screen.Bounds().Size()
	view := debugdraw.View{Center: ship.CenterOfMass, Zoom: float64(min(size.X, size.Y)) / 340, Angle: ship.Angle}
	g.overlay.DrawView(screen, g.physics, view)
	debugdraw.DrawPanel(screen, g.physics)
	g.inspector.Draw(screen, g.physics, view)
}

func (g *game) Layout(width, height int) (int, int) { return width, height }

func main() {
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	ebiten.SetWindowSize(1100, 620)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
