package gallery

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// pointer is what the mouse or a finger is doing to the scene. Coming down on a body it grabs that, and anywhere else
// it aims a ball.
type pointer struct {
	aiming  bool
	dragged bool      // whether it has left the place where it came down
	inLens  bool      // whether it acts through a crowd's lens
	from    geom.Vec2 // where it came down, in the world
	start   geom.Vec2 // and on the screen
	over    donburi.Entity
}

func (g *Gallery) readPointer(hand ui.Pointer) {
	if g.camera.zoom == 0 {
		return // nothing has been drawn to point at
	}
	p, input, cam := &g.pointer, &g.scene.Input, g.camera
	if hand.Pressed || !hand.Held && !p.aiming {
		p.inLens = g.lens.zoom != 0 && g.lens.port.Contains(hand.Pos)
	}
	if p.inLens {
		cam = g.lens
	}
	input.Pointer = cam.view.Clamp(cam.toWorld(hand.Pos))
	input.Pointing = cam.port.Contains(hand.Pos)

	hit, found := g.pick(cam)
	if hand.Clicked(cam.port) {
		p.from, p.start, p.dragged = input.Pointer, hand.Pos, false
		if p.aiming = !found && g.scene.CanLaunch(p.from); found {
			g.scene.Grab(hit)
		}
	}
	p.dragged = p.dragged || hand.Pos.Sub(p.start).Len() > 4*cam.stroke()
	if !hand.Held {
		g.letGo()
	}

	held, holding := g.scene.Held()
	if p.over = held; !holding && found && !p.aiming && !g.input.Touch {
		p.over = hit.Entity
	}
}

// pick returns the body that a press would grab.
func (g *Gallery) pick(cam camera) (plugin.Hit, bool) {
	if !g.scene.Input.Pointing {
		return plugin.Hit{}, false
	}
	reach := 2 * cam.stroke()
	if g.input.Touch {
		reach = 12 * ebiten.Monitor().DeviceScaleFactor()
	}
	hit, found := g.scene.Pick(g.scene.Input.Pointer, reach/cam.zoom)
	if g.scene.Crowded && !g.pointer.inLens { // specks are everywhere: they are grabbed in the lens, to leave room to aim
		body, _ := g.scene.Physics.Body(hit.Entity)
		found = found && body.Bounds.Size().X > g.scene.Ammo.Radius
	}
	return hit, found
}

func (g *Gallery) letGo() {
	p, to := &g.pointer, g.scene.Input.Pointer
	g.scene.Release()
	if !p.dragged {
		to = p.from // though the view may have moved
	}
	if p.aiming && (p.dragged || !g.Debug) { // a plain click is then the inspector's
		g.scene.Launch(p.from, to)
	}
	p.aiming = false
}
