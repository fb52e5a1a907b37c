package app

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/ui"
)

// A button is any of some keys, or a button of a gamepad.
type button struct {
	keys []ebiten.Key
	pad  ebiten.StandardGamepadButton
}

const noPad ebiten.StandardGamepadButton = -1

// deadZone is the tilt below which a stick is at rest.
const deadZone = 0.4

func bind(pad ebiten.StandardGamepadButton, keys ...ebiten.Key) button { return button{keys, pad} }

func (b button) held(pads []ebiten.GamepadID) bool {
	return slices.ContainsFunc(b.keys, ebiten.IsKeyPressed) || b.pad != noPad &&
		slices.ContainsFunc(pads, func(id ebiten.GamepadID) bool { return ebiten.IsStandardGamepadButtonPressed(id, b.pad) })
}

func (b button) pressed() bool {
	return slices.ContainsFunc(b.keys, inpututil.IsKeyJustPressed) || b.pad != noPad &&
		slices.ContainsFunc(gamepads(), func(id ebiten.GamepadID) bool { return inpututil.IsStandardGamepadButtonJustPressed(id, b.pad) })
}

func gamepads() []ebiten.GamepadID { return ebiten.AppendGamepadIDs(nil) }

// commands are the buttons that belong to no player.
type commands struct {
	back, pause, step, rewind, debug, topDown, fullscreen button
	previous, next, choose                                button
}

func newCommands() commands {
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
func newSeat(moveName, jumpName, useName string, layouts ...[6]ebiten.Key) seat {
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

// devices is the keyboard and the gamepads, shared out among the players at this machine.
type devices []seat

func newDevices(players int) devices {
	letters := [...]ebiten.Key{ebiten.KeyA, ebiten.KeyD, ebiten.KeyW, ebiten.KeyS, ebiten.KeySpace, ebiten.KeyE}
	arrows := func(jump, use ebiten.Key) [6]ebiten.Key {
		return [...]ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyArrowUp, ebiten.KeyArrowDown, jump, use}
	}
	if players == 1 {
		return devices{newSeat("←↑↓→", "Space", "E", letters, arrows(ebiten.KeyZ, ebiten.KeyX))}
	}
	return devices{newSeat("WASD", "Space", "E", letters), newSeat("←↑↓→", "K", "L", arrows(ebiten.KeyK, ebiten.KeyL))}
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
	if len(d.pads(player)) > 0 {
		return "Stick", "A", "X"
	}
	return d[player].moveName, d[player].jumpName, d[player].useName
}

func (d devices) help(player int) string {
	move, jump, use := d.names(player)
	return hint(move, "move") + hint(jump, "jump") + hint(use, "use")
}

func hint(key, action string) string { return " " + ui.Key(key) + " " + action + "  " }
