package view

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
	"github.com/ballast/ballast/ldtk/render"
	"github.com/ballast/ballast/plugin/platformer"
)

// isScenery reports whether an entity of someone's level is worth drawing where the editor put it.
func isScenery(entity *ldtk.Entity) bool {
	start, _ := entity.Layer.Level.StartEntity() // the level has been read, so this cannot fail
	return entity.Sprite != nil && entity != start
}

func (v *View) drawLevels(_ *ecs.ECS, screen *ebiten.Image) {
	for _, level := range v.world.Levels {
		v.levels.Draw(screen, render.Camera{Center: v.camera.Center, Zoom: v.camera.Zoom}, level)
	}
}

func (v *View) drawFittings(e *ecs.ECS, screen *ebiten.Image) {
	piloted := false
	for player := range v.world.Crew {
		piloted = piloted || v.world.Suit(player).AtHelm
	}
	for entry := range game.Terminal.Iter(e.World) {
		action := game.Terminal.GetValue(entry)
		on := piloted || v.world.Burn(action) > 0.2 || action == assets.Dock && game.Helm.Get(v.world.Entry(v.world.Hauler)).Port != 0
		v.drawCentred(screen, entry, assets.Terminal(action, on))
	}
	for entry := range game.Lift.Iter(e.World) {
		v.drawCentred(screen, entry, assets.Lift())
	}
	for entry := range game.Crate.Iter(e.World) {
		v.drawCentred(screen, entry, assets.Crate())
	}
}

// drawFlames draws each as long as its throttle is open.
func (v *View) drawFlames(e *ecs.ECS, screen *ebiten.Image) {
	for entry := range game.Thruster.Iter(e.World) {
		burn, action := v.burn(entry), game.Thruster.GetValue(entry)
		if burn < 0.1 {
			continue
		}
		flame, offset := assets.Flame(action, v.frame(3))
		mouth, size := game.Direction(action).Scale(-8), 0.4+0.8*burn
		corner := vec(offset).Sub(geom.V(8, 8)).Sub(mouth).Scale(size).Add(mouth)
		v.drawSprite(screen, flame, geom.V(size, size), v.scene.GeoM(screen.Bounds(), v.camera.View, entry.Entity(), 1, corner))
	}
}

func (v *View) burn(thruster *donburi.Entry) float64 {
	if thruster.HasComponent(game.Throttle) {
		return game.Throttle.GetValue(thruster)
	}
	return v.world.Burn(game.Thruster.GetValue(thruster))
}

func (v *View) drawCargo(e *ecs.ECS, screen *ebiten.Image) {
	for entry := range game.Cargo.Iter(e.World) {
		if rope := components.Joint.Get(entry); game.Cargo.Get(entry).Tower != 0 {
			v.drawDots(screen, v.world.Pos(rope.B), v.world.Pos(rope.A), 2, 1, ui.Cyan)
		}
	}
	for entry := range game.Cargo.Iter(e.World) {
		v.drawCentred(screen, entry, assets.Cargo())
	}
}

func (v *View) drawCrew(_ *ecs.ECS, screen *ebiten.Image) {
	for player, id := range v.world.Crew {
		entry := v.world.Entry(id)
		state, size := platformer.State.Get(entry), v.suitScale(id)
		scale := geom.V(math.Copysign(size, v.effects.facing[player]), size)
		// Standing on its feet, it stays on the floor when it crouches.
		feet := geom.V(0, components.Collider.Get(entry).Bounds().Max.Y)
		pose, frame := v.pose(state, platformer.Input.Get(entry).Move)
		// It is upright on its player's screen. Placed from its ship, it snaps to pixels as that does.
		axes := render.Pose{Angle: v.world.Suit(player).Bearing}
		if ship := v.world.Aboard(id); ship != 0 {
			axes.Pos = v.world.Pos(ship)
		}
		corner := axes.ToLocal(v.world.Pos(id)).Add(feet).Sub(geom.V(8, 16).Mul(scale))
		v.drawSprite(screen, assets.Astronaut(assets.Suit(player), pose, frame), scale, v.camera.GeoM(screen.Bounds(), axes, corner))
	}
}

// suitScale is 1 but in a level whose tiles are not 16 px.
func (v *View) suitScale(id components.ID) float64 {
	return components.Collider.Get(v.world.Entry(id)).Bounds().Size().X / game.SuitWidth
}

func (v *View) pose(state *platformer.StateData, stick geom.Vec2) (pose assets.Pose, frame int) {
	steering := !stick.IsZero()
	switch {
	case state.Mode == platformer.Jetpack && steering:
		return assets.Jetpack, v.frame(3)
	case state.Mode == platformer.Climbing && steering:
		return assets.Climb, v.frame(8)
	case state.Mode == platformer.Climbing:
		return assets.Climb, 0
	case state.Crouching:
		return assets.Crouch, 0
	case state.Mode == platformer.TopDown && steering, state.Grounded && stick.X != 0:
		return assets.Run, v.frame(5)
	case state.Mode == platformer.TopDown, state.Grounded:
		return assets.Idle, v.frame(35)
	case state.Mode == platformer.Walking && state.Vel.Y < 0:
		return assets.Jump, 0
	default:
		return assets.Fall, 0
	}
}

// frame counts by the simulation's clock, so that animations pause and rewind with it.
func (v *View) frame(ticks uint64) int { return int(v.world.Physics.Tick() / ticks) }

func (v *View) poseOf(id components.ID) render.Pose {
	return render.Pose{Pos: v.world.Pos(id), Angle: v.world.Angle(id)}
}

// drawCentred draws a sprite that turns with its entity.
func (v *View) drawCentred(screen *ebiten.Image, entry *donburi.Entry, sprite image.Rectangle) {
	v.drawSprite(screen, sprite, geom.V(1, 1), v.scene.GeoM(screen.Bounds(), v.camera.View, entry.Entity(), 1, vec(sprite.Size()).Scale(-0.5)))
}

func (v *View) drawSprite(screen *ebiten.Image, sprite image.Rectangle, scale geom.Vec2, place ebiten.GeoM) {
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(scale.X, scale.Y)
	options.GeoM.Concat(place)
	screen.DrawImage(v.kit.Sprite(sprite), &options)
}

// drawDots draws a dotted line in the world.
func (v *View) drawDots(screen *ebiten.Image, from, to geom.Vec2, spacing, side float64, tint ui.Color) {
	line := to.Sub(from)
	for along := 0.0; along <= line.Len(); along += spacing {
		v.fill(screen, from.Add(line.Unit().Scale(along)), side, tint, 1)
	}
}

// fill draws a square in the world.
func (v *View) fill(screen *ebiten.Image, centre geom.Vec2, side float64, tint ui.Color, opacity float64) {
	at := v.camera.toScreen(centre)
	v.kit.Fill(screen, geom.Rect{Min: at, Max: at}.Grow(side*v.camera.Zoom/2), tint.Faded(opacity))
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }
