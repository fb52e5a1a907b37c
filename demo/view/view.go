// Package view draws a game. It only reads the world: the camera, the particles and all else that is just for show
// live here, out of the way of rollback and the checksum.
package view

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin/debugdraw"
)

// The layers of the picture, from the back.
const (
	layerSky ecs.LayerID = iota
	layerLevels
	layerBodies
	layerEffects
	layerHUD
)

// View is one world as some of its players see it.
type View struct {
	Follow []int                   // the players whom the camera keeps in sight; it turns with the first
	Local  []int                   // the players whose suits are tagged: one as "YOU", two as "P1" and "P2"
	UseKey [game.MaxPlayers]string // by player, what prompts call the button
	Debug  bool                    // show what the physics sees
	NoHUD  bool                    // and no wide shots: a backdrop

	// Inspector, if set, is drawn with the overlay. Its owner updates it.
	Inspector *debugdraw.Inspector

	// Tripod, if set, is where to fix the camera instead, in the hauler's axes.
	Tripod geom.Vec2

	world   *game.World
	kit     *ui.Kit
	scene   *render.Scene    // draws ships, and the pieces that they are cut into
	levels  *render.Renderer // draws someone's levels
	rocks   map[components.ID]*ebiten.Image
	camera  camera
	effects effects
	overlay debugdraw.Overlay
}

// New adds renderers to a world's ECS.
func New(world *game.World, kit *ui.Kit, sky *Sky) *View {
	v := &View{
		Follow: []int{0}, world: world, kit: kit, effects: newEffects(), rocks: map[components.ID]*ebiten.Image{},
		scene:  render.NewScene(world.Physics, render.Options{NoBackground: true}),
		levels: render.New(render.Options{Entities: isScenery}),
	}
	e := world.ECS
	e.AddRenderer(layerEffects, v.drawParticles)
	if world.Hauler == 0 {
		e.AddRenderer(layerLevels, v.drawLevels)
	} else {
		for _, ship := range world.Levels {
			v.scene.AddLevel(ship)
		}
		e.AddRenderer(layerSky, func(_ *ecs.ECS, screen *ebiten.Image) { sky.draw(screen, kit, &v.camera) })
		e.AddRenderer(layerSky, v.drawBerth)
		e.AddRenderer(layerSky, v.drawFlames)
		e.AddRenderer(layerLevels, func(_ *ecs.ECS, screen *ebiten.Image) { v.scene.Draw(screen, v.camera.View, 1) })
		e.AddRenderer(layerLevels, func(e *ecs.ECS, screen *ebiten.Image) { v.drawRocks(e, screen, sky.clouds) })
		e.AddRenderer(layerBodies, v.drawFittings)
		e.AddRenderer(layerBodies, v.drawCargo)
		e.AddRenderer(layerBodies, v.drawSalvage)
		e.AddRenderer(layerHUD, v.drawHUD)
	}
	e.AddRenderer(layerBodies, v.drawCrew)
	return v
}

// Update moves the camera and the particles on by one frame.
func (v *View) Update() {
	v.moveCamera()
	v.updateEffects()
}

// Draw draws the world as it is now.
func (v *View) Draw(screen *ebiten.Image) {
	if v.camera.resize(screen.Bounds().Size()) {
		v.moveCamera()
	}
	v.world.ECS.Draw(screen)
	if v.Debug {
		v.drawDebug(screen)
	}
}

func (v *View) drawDebug(screen *ebiten.Image) {
	physics, lens, panel := v.world.Physics, debugdraw.View(v.camera.View), screen.Bounds()
	v.overlay.DrawView(screen, physics, lens)
	if panel.Dy() > panel.Dx() { // the inspector's buttons span the top of an upright screen
		panel.Min.Y += panel.Dx() / 12
	}
	debugdraw.DrawPanel(screen.SubImage(panel).(*ebiten.Image), physics)
	if v.Inspector != nil {
		v.Inspector.Draw(screen, physics, lens)
	}
}

// Problems returns the images that the world's levels name but that cannot be drawn.
func (v *View) Problems() (problems []error) {
	if levels := v.world.Levels; len(levels) > 0 {
		problems = v.levels.Problems(levels[0])
	}
	return problems
}

// Cut makes the camera's next move a jump.
func (v *View) Cut() { v.camera.Zoom = 0 }
