package gallery

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/demo/ui"
	"github.com/ballast/ballast/plugin/platformer"
)

// pointerHints says what the pointer does in this scene.
func (g *Gallery) pointerHints() []ui.Control {
	if g.input.Touch {
		return []ui.Control{ui.Hint("Tap", "launch"), ui.Hint("Drag", "aim, or grab")}
	}
	hints := []ui.Control{ui.Hint("Click", "launch"), ui.Hint("Drag", "aim, or grab")}
	if g.Debug {
		hints[0] = ui.Hint("Click", "inspect")
	}
	if g.scene.Crowded {
		hints = append(hints, ui.Hint("Point", "magnify"))
	}
	return hints
}

// steers reports whether the scene has something to move with the keys, or with the stick on the screen.
func (g *Gallery) steers() bool { return g.scene.Hero != nil || g.scene.Vehicle != nil }

// buttonKey returns the key for one of the scene's own buttons.
func buttonKey(i int) ebiten.Key { return [...]ebiten.Key{ebiten.KeyX, ebiten.KeyC, ebiten.KeyV}[i] }

// actions are the buttons that this scene has, besides the commands.
func (g *Gallery) actions() (actions []ui.Control) {
	switch hero := g.scene.Hero; {
	case g.scene.Vehicle != nil:
		actions = append(actions, ui.Command(ebiten.KeySpace, "brake"))
	case hero != nil && platformer.Character.Get(hero).InSpace != platformer.TopDown:
		actions = append(actions, ui.Command(ebiten.KeySpace, "jump"))
	}
	for i, button := range g.scene.Buttons {
		actions = append(actions, ui.Command(buttonKey(i), button.Name))
	}
	return actions
}

// commands are the buttons of every scene.
func (g *Gallery) commands() []ui.Control {
	return []ui.Control{
		ui.Command(ebiten.KeyR, "reset"), ui.Command(ebiten.KeyP, "pause").Lit(g.paused), ui.Command(ebiten.KeyN, "step"),
		ui.Command(ebiten.KeyTab, "debug").Lit(g.Debug), ui.Command(ebiten.KeyEscape, "leave"),
	}
}

// readChoice returns the scene to open afresh, if the player has asked for one.
func (g *Gallery) readChoice() (name string, ok bool) {
	const digits = 9
	names := Names()
	for i, name := range names {
		if i < digits && g.input.Pressed(ebiten.KeyDigit1+ebiten.Key(i)) || g.picker.clicked(i, g.input.Pointer) {
			return name, true
		}
	}
	switch now := slices.Index(names, g.scene.Name); {
	case g.input.Pressed(ebiten.KeyBracketLeft, ebiten.KeyPageUp):
		return names[(now+len(names)-1)%len(names)], true
	case g.input.Pressed(ebiten.KeyBracketRight, ebiten.KeyPageDown):
		return names[(now+1)%len(names)], true
	}
	return g.scene.Name, g.input.Pressed(ebiten.KeyR)
}

// readCommands reports whether to take a single step.
func (g *Gallery) readCommands() (step bool) {
	g.Debug = g.Debug != g.input.Pressed(ebiten.KeyTab, ebiten.KeyF1)
	step = g.input.Repeated(ebiten.KeyN)
	g.paused = step || g.paused != g.input.Pressed(ebiten.KeyP)
	return step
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
	input, held := &g.scene.Input, g.input.Held
	input.Move.X = axis(held(ebiten.KeyA, ebiten.KeyArrowLeft), held(ebiten.KeyD, ebiten.KeyArrowRight))
	input.Move.Y = axis(held(ebiten.KeyW, ebiten.KeyArrowUp), held(ebiten.KeyS, ebiten.KeyArrowDown))
	input.Jump = held(ebiten.KeySpace, ebiten.KeyZ)
	for i, button := range g.scene.Buttons {
		button.Held = held(buttonKey(i))
	}
	if input.Move.X != 0 {
		g.facing = input.Move.X
	}
}
