package gallery

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/geom"
)

// repeatAfter is the number of frames for which the step key is held before it repeats.
const repeatAfter = 20

// pointer is the mouse.
type pointer struct {
	aiming bool
	from   geom.Vec2 // where the drag began, in the world
}

func pressed(keys ...ebiten.Key) bool { return slices.ContainsFunc(keys, inpututil.IsKeyJustPressed) }
func held(keys ...ebiten.Key) bool    { return slices.ContainsFunc(keys, ebiten.IsKeyPressed) }
func clicked() bool                   { return inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) }

func cursor() geom.Vec2 {
	x, y := ebiten.CursorPosition()
	return geom.V(float64(x), float64(y))
}

// readChoice returns the scene to open afresh, if the player has asked for one.
func (g *Gallery) readChoice() (name string, ok bool) {
	for i, name := range Names() {
		if pressed(ebiten.KeyDigit1+ebiten.Key(i)) || clicked() && i < len(g.tabs) && g.tabs[i].Contains(cursor()) {
			return name, true
		}
	}
	return g.scene.Name, pressed(ebiten.KeyR)
}

// readCommands reports whether to take a single step.
func (g *Gallery) readCommands() (step bool) {
	g.Debug = g.Debug != pressed(ebiten.KeyTab, ebiten.KeyF1)
	step = pressed(ebiten.KeyN) || inpututil.KeyPressDuration(ebiten.KeyN) > repeatAfter
	g.paused = step || g.paused != pressed(ebiten.KeyP)
	return step
}

func (g *Gallery) readPointer() {
	if g.camera.zoom == 0 {
		return // nothing has been drawn to point at
	}
	p, input := &g.pointer, &g.scene.Input
	input.Pointer = g.camera.toWorld(cursor())
	input.Pointing = g.scene.View.Contains(input.Pointer)
	if clicked() {
		p.from, p.aiming = input.Pointer, g.scene.CanLaunch(input.Pointer)
	}
	if p.aiming && !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		g.scene.Launch(p.from, input.Pointer)
		p.aiming = false
	}
}

func (g *Gallery) readHero() {
	axis := func(less, more bool) (way float64) {
		if less {
			way--
		}
		if more {
			way++
		}
		return way
	}
	input := &g.scene.Input
	input.Move.X = axis(held(ebiten.KeyA, ebiten.KeyArrowLeft), held(ebiten.KeyD, ebiten.KeyArrowRight))
	input.Move.Y = axis(held(ebiten.KeyW, ebiten.KeyArrowUp), held(ebiten.KeyS, ebiten.KeyArrowDown))
	input.Jump = held(ebiten.KeySpace, ebiten.KeyZ)
	if input.Move.X != 0 {
		g.facing = input.Move.X
	}
}
