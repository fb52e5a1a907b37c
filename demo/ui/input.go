package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/geom"
)

// repeatAfter is the number of ticks for which a key is held before it repeats.
const repeatAfter = 20

// Input is the keyboard, the mouse and the fingers. Each control that it draws stands for a key, so a screen asks
// about keys alone, and works by touch as well.
//
// Call [Input.Update] once in each tick. In each frame call [Input.Clear], and then draw the controls: they answer
// where they were last drawn.
type Input struct {
	Touch   bool // whether a finger was used more recently than a key
	Pointer Pointer

	zones    []zone
	contacts []contact
	held     map[ebiten.Key]int // ticks for which a control has held each key
	tilt     geom.Vec2          // of the stick, no longer than 1
	cursor   geom.Vec2
}

// Pointer is the mouse, or the first finger that came down on no control.
type Pointer struct {
	Pos     geom.Vec2 // in pixels of the screen; it stays where a finger lifted
	Pressed bool      // it came down in this tick
	Held    bool
}

// Clicked reports whether the pointer has just come down in a rectangle of the screen.
func (p Pointer) Clicked(box geom.Rect) bool { return p.Pressed && box.Contains(p.Pos) }

// A zone is where a control is, in pixels of the screen.
type zone struct {
	box    geom.Rect
	key    ebiten.Key
	radius float64 // of a stick's travel; 0 for a button
}

// A contact is a finger, or the mouse's button, from when it comes down until it lifts. It keeps the control that it
// came down on, however far it slides.
type contact struct {
	id      ebiten.TouchID
	isMouse bool
	zone    *zone // nil for the pointer
}

// NewInput starts with Touch set on a device that is worked by finger.
func NewInput() *Input { return &Input{Touch: isTouchDevice()} }

// Clear takes every control off the screen.
func (in *Input) Clear() { in.zones = in.zones[:0] }

// Update reads the devices.
func (in *Input) Update() {
	if len(inpututil.AppendJustPressedKeys(nil)) > 0 {
		in.Touch = false
	}
	mouse := contact{isMouse: true}
	if at := mouse.pos(); at != in.cursor {
		in.cursor, in.Pointer.Pos = at, at
	}
	in.Pointer.Pressed = false
	in.contacts = slices.DeleteFunc(in.contacts, contact.lifted)
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		in.begin(mouse)
	}
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		in.Touch = true
		in.begin(contact{id: id})
	}
	in.follow()
}

// begin gives a new contact to the topmost control under it, or else makes it the pointer if there is none.
func (in *Input) begin(c contact) {
	for _, z := range in.zones {
		if z.box.Contains(c.pos()) {
			c.zone = &z
		}
	}
	if c.zone == nil {
		if slices.ContainsFunc(in.contacts, func(other contact) bool { return other.zone == nil && !other.isMouse }) {
			return
		}
		in.Pointer.Pressed = true
	}
	in.contacts = append(in.contacts, c)
}

// follow moves the pointer and the stick with their contacts, and counts the keys that are held.
func (in *Input) follow() {
	before := in.held
	in.held, in.tilt, in.Pointer.Held = map[ebiten.Key]int{}, geom.Vec2{}, false
	for _, c := range in.contacts {
		switch {
		case c.zone == nil:
			in.Pointer.Pos, in.Pointer.Held = c.pos(), true
		case c.zone.radius == 0:
			in.held[c.zone.key] = before[c.zone.key] + 1
		default:
			tilt := c.pos().Sub(c.zone.box.Center()).Scale(1 / c.zone.radius)
			in.tilt = tilt.Scale(1 / max(tilt.Len(), 1))
		}
	}
	for _, key := range stickKeys(in.tilt) {
		in.held[key] = before[key] + 1
	}
}

// Held reports whether any of some keys is down.
func (in *Input) Held(keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, func(key ebiten.Key) bool { return in.held[key] > 0 || ebiten.IsKeyPressed(key) })
}

// Pressed reports whether any of some keys went down in this tick.
func (in *Input) Pressed(keys ...ebiten.Key) bool {
	return slices.ContainsFunc(keys, func(key ebiten.Key) bool { return in.held[key] == 1 || inpututil.IsKeyJustPressed(key) })
}

// Repeated is [Input.Pressed], and is also true in every tick once the key has been held for a moment.
func (in *Input) Repeated(key ebiten.Key) bool {
	return in.Pressed(key) || max(in.held[key], inpututil.KeyPressDuration(key)) > repeatAfter
}

func (c contact) pos() geom.Vec2 {
	if c.isMouse {
		return geom.V(ebiten.CursorPositionF())
	}
	return geom.V(ebiten.TouchPositionF(c.id))
}

func (c contact) lifted() bool {
	if c.isMouse {
		return !ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft)
	}
	return !slices.Contains(ebiten.AppendTouchIDs(nil), c.id)
}
