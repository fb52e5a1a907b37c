package app

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
)

// A button is any of some keys, on the keyboard or on the screen, or a button of a gamepad.
type button struct {
	input *ui.Input
	keys  []ebiten.Key
	pad   ebiten.StandardGamepadButton
}

const noPad ebiten.StandardGamepadButton = -1

// deadZone is the tilt below which a stick is at rest.
const deadZone = 0.4

// binder returns a function that makes buttons.
func binder(input *ui.Input) func(ebiten.StandardGamepadButton, ...ebiten.Key) button {
	return func(pad ebiten.StandardGamepadButton, keys ...ebiten.Key) button { return button{input, keys, pad} }
}

func (b button) held(pads []ebiten.GamepadID) bool {
	return b.input.Held(b.keys...) || b.pad != noPad &&
		slices.ContainsFunc(pads, func(id ebiten.GamepadID) bool { return ebiten.IsStandardGamepadButtonPressed(id, b.pad) })
}

func (b button) pressed() bool {
	return b.input.Pressed(b.keys...) || b.pad != noPad &&
		slices.ContainsFunc(gamepads(), func(id ebiten.GamepadID) bool { return inpututil.IsStandardGamepadButtonJustPressed(id, b.pad) })
}

// repeated is pressed, and is also true while the first key stays down.
func (b button) repeated() bool { return b.pressed() || b.input.Repeated(b.keys[0]) }

// command is how the button is shown.
func (b button) command(action string) ui.Control { return ui.Command(b.keys[0], action) }

func gamepads() []ebiten.GamepadID { return ebiten.AppendGamepadIDs(nil) }

// commands are the buttons that belong to no player.
type commands struct {
	back, pause, step, rewind, debug, topDown, fullscreen button
	previous, next, choose                                button
}

func newCommands(input *ui.Input) commands {
	bind := binder(input)
	return commands{
		back:       bind(ebiten.StandardGamepadButtonCenterLeft, ebiten.KeyEscape),
		pause:      bind(ebiten.StandardGamepadButtonCenterRight, ebiten.KeyP),
		step:       bind(ebiten.StandardGamepadButtonFrontTopRight, ebiten.KeyN),
		rewind:     bind(ebiten.StandardGamepadButtonFrontTopLeft, ebiten.KeyR),
		debug:      bind(ebiten.StandardGamepadButtonRightTop, ebiten.KeyTab, ebiten.KeyF1),
		topDown:    bind(noPad, ebiten.KeyT),
		fullscreen: bind(noPad, ebiten.KeyF11),
		previous:   bind(ebiten.StandardGamepadButtonLeftLeft, ebiten.KeyArrowLeft, ebiten.KeyA, ebiten.KeyArrowUp),
		next:       bind(ebiten.StandardGamepadButtonLeftRight, ebiten.KeyArrowRight, ebiten.KeyD, ebiten.KeyArrowDown),
		choose:     bind(ebiten.StandardGamepadButtonRightBottom, ebiten.KeyEnter, ebiten.KeySpace),
	}
}

// A seat is one player's buttons.
type seat struct {
	left, right, up, down, jump, use button

	moveName, jumpName, useName string
}

// newSeat takes the keys for left, right, up, down, jump and use, from each of some layouts.
func newSeat(input *ui.Input, moveName, jumpName, useName string, layouts ...[6]ebiten.Key) seat {
	bind := binder(input)
	s := seat{
		left: bind(ebiten.StandardGamepadButtonLeftLeft), right: bind(ebiten.StandardGamepadButtonLeftRight),
		up: bind(ebiten.StandardGamepadButtonLeftTop), down: bind(ebiten.StandardGamepadButtonLeftBottom),
		jump: bind(ebiten.StandardGamepadButtonRightBottom), use: bind(ebiten.StandardGamepadButtonRightLeft),
		moveName: moveName, jumpName: jumpName, useName: useName,
	}
	for _, layout := range layouts {
		for i, b := range [...]*button{&s.left, &s.right, &s.up, &s.down, &s.jump, &s.use} {
			b.keys = append(b.keys, layout[i])
		}
	}
	return s
}

// devices is the keyboard and the gamepads, shared out among the players at this machine. The controls on the screen
// stand for the first player's keys.
type devices []seat

func newDevices(input *ui.Input, players int) devices {
	letters := [...]ebiten.Key{ebiten.KeyA, ebiten.KeyD, ebiten.KeyW, ebiten.KeyS, ebiten.KeySpace, ebiten.KeyE}
	arrows := func(jump, use ebiten.Key) [6]ebiten.Key {
		return [...]ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown, jump, use}
	}
	if players == 1 {
		return devices{newSeat(input, "←↑↓→", "Space", "E", letters, arrows(ebiten.KeyZ, ebiten.KeyX))}
	}
	return devices{newSeat(input, "WASD", "Space", "E", letters), newSeat(input, "←↑↓→", "K", "L", arrows(ebiten.KeyK, ebiten.KeyL))}
}

// pads gives a lone player every gamepad. Otherwise the last player has the first, so that one of two can have the
// whole keyboard.
func (d devices) pads(player int) []ebiten.GamepadID {
	pads, nth := gamepads(), len(d)-1-player
	if len(d) == 1 {
		return pads
	}
	return pads[min(nth, len(pads)):min(nth+1, len(pads))]
}

func (d devices) read(player int) game.Input {
	s, pads := d[player], d.pads(player)
	axis := func(less, more button, stick ebiten.StandardGamepadAxis) (way int8) {
		if less.held(pads) {
			way--
		}
		if more.held(pads) {
			way++
		}
		for _, id := range pads {
			if tilt := ebiten.StandardGamepadAxisValue(id, stick); math.Abs(tilt) > deadZone {
				way = int8(math.Copysign(1, tilt))
			}
		}
		return way
	}
	return game.Input{
		X:    axis(s.left, s.right, ebiten.StandardGamepadAxisLeftStickHorizontal),
		Y:    axis(s.up, s.down, ebiten.StandardGamepadAxisLeftStickVertical),
		Jump: s.jump.held(pads),
		Use:  s.use.held(pads),
	}
}

// names returns what a player's buttons are called, on a gamepad if they have one.
func (d devices) names(player int) (move, jump, use string) {
	switch s := d[player]; {
	case len(d.pads(player)) > 0:
		return "Stick", "A", "X"
	case player == 0 && s.use.input.Touch:
		return "Stick", "Jump", "Use"
	default:
		return s.moveName, s.jumpName, s.useName
	}
}
