package gallery

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/demo/gallery/exhibit"
	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin/platformer"
)

func (g *Gallery) drawScene(screen *ebiten.Image, cam camera, notes exhibit.Notes) {
	g.addBackdrop(cam)
	g.addGlows(cam, notes.Glows)
	g.addLines(cam, notes.Lines)
	g.addFluids(cam, behind)
	g.addTiles(cam)
	g.addJoints(cam, behind)
	g.addProps(cam)
	g.addJoints(cam, inFront)
	g.mesh.flush(cam.clip(screen))
	g.drawHero(screen, cam)

	g.addFluids(cam, inFront)
	g.addPuffs(cam)
	for _, box := range notes.Boxes {
		shade := rampOf(box.Tint)
		g.mesh.rect(cam.rect(box.Rect), shade.mid.faded(0.15))
		g.mesh.outline(cam.rect(box.Rect), cam.pixel(), shade.light)
	}
	g.mesh.flush(cam.clip(screen))
	g.drawLabels(screen, cam, notes.Labels)
}

// A depth says which of its two layers to draw, for what is partly behind the bodies and partly in front.
type depth bool

const behind, inFront depth = false, true

func (g *Gallery) addPuffs(cam camera) {
	for _, puff := range g.scene.Puffs {
		shade := rampOf(puff.Tint)
		g.mesh.disc(cam.toScreen(puff.Pos), puff.Radius*cam.zoom, shade.at(1-2*puff.Faded).faded(min(1.6*(1-puff.Faded), 0.9)))
	}
}

func (g *Gallery) addGlows(cam camera, glows []exhibit.Glow) {
	for _, glow := range glows {
		for _, corner := range [...]geom.Vec2{glow.Source, glow.A, glow.B} {
			light := solid(sea).faded(0.7 * max(1-corner.Sub(glow.Source).Len()/glow.Reach, 0))
			g.mesh.vertex(cam.toScreen(corner), light)
		}
		g.mesh.fan(3)
	}
}

func (g *Gallery) addLines(cam camera, lines []exhibit.Line) {
	for _, line := range lines {
		add, shade := g.mesh.line, rampOf(line.Tint)
		if line.Coiled {
			add = g.mesh.coil
		}
		add(cam.toScreen(line.From), cam.toScreen(line.To), cam.pixel(), shade.mid.mix(shade.light, 0.4).faded(1-line.Faded))
	}
}

func (g *Gallery) drawHero(screen *ebiten.Image, cam camera) {
	if g.scene.Hero == nil {
		return
	}
	state, steering := platformer.State.Get(g.scene.Hero), !platformer.Input.Get(g.scene.Hero).Move.IsZero()
	body, _ := g.scene.Physics.Body(g.scene.Hero.Entity())
	hanging := g.scene.Hero.HasComponent(platformer.Ability) && platformer.Ability.Get(g.scene.Hero).On != 0
	pose, frame := assets.Fall, int(g.Tick()/6)
	switch afoot := state.Grounded || state.Mode == platformer.TopDown; {
	case state.Mode == platformer.Climbing:
		pose, frame = assets.Climb, int(components.Pos.Get(g.scene.Hero).Y/8)
	case hanging:
		pose, frame = assets.Climb, 0
	case steering && (afoot || state.Mode == platformer.Swimming):
		pose = assets.Run
	case afoot:
		pose, frame = assets.Idle, frame/6
	case state.Vel.Y < 0:
		pose = assets.Jump
	}
	var options ebiten.DrawImageOptions
	at := round(cam.toScreen(components.Pos.GetValue(g.scene.Hero)))
	options.GeoM.Translate(-8, -8)
	options.GeoM.Scale(g.facing*cam.zoom, cam.zoom)
	if body.Attracted {
		options.GeoM.Rotate(body.Gravity.Angle() - math.Pi/2)
	}
	options.GeoM.Translate(at.X, at.Y)
	cam.clip(screen).DrawImage(g.kit.Sprite(assets.Astronaut(assets.Orange, pose, frame)), &options)
}

func (g *Gallery) drawLabels(screen *ebiten.Image, cam camera, labels []exhibit.Label) {
	c := atScale(g.kit.Canvas(cam.clip(screen)), min(cam.stroke(), g.canvas(screen).Scale))
	for _, label := range labels {
		tint := shades(label.Tint)[2]
		if label.Tint == exhibit.Steel {
			tint = ui.Grey
			if g.scene.Backdrop == exhibit.Dusk {
				tint = ui.Cream
			}
		}
		c.Centred(label.Text, cam.toScreen(label.At).Scale(1/c.Scale).Sub(geom.V(0, 4)), tint)
	}
}

// drawAim shows the ball that is being aimed, and the start of its flight.
func (g *Gallery) drawAim(screen *ebiten.Image) {
	if !g.pointer.aiming || g.Debug && !g.pointer.dragged {
		return
	}
	const dots, seconds = 14, 0.4
	cam, from := g.camera, g.pointer.from
	vel, gravity := g.scene.Aim(from, g.scene.Input.Pointer), g.scene.Physics.Config().Gravity
	reach := min(seconds, cam.view.Size().Y/vel.Len())
	if g.scene.Crowded {
		reach *= 3
	}
	for i := 1.0; i <= dots; i++ {
		t := reach * i / dots
		at := from.Add(vel.Scale(t)).Add(gravity.Scale(t * t / 2))
		g.mesh.disc(cam.toScreen(at), 1.5*cam.stroke(), solid(ui.White).faded(1-i/(dots+4)))
	}
	g.mesh.ball(cam.toScreen(from), g.scene.Ammo.Radius*cam.zoom, rampOf(exhibit.Red))
	g.mesh.flush(cam.clip(screen))
}
