package debugdraw

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ballast/ballast/components"
)

// input is the state of the mouse, or of one finger, and of the keys on one frame.
type input struct {
	at     image.Point
	down   bool
	hovers bool    // it is a mouse, so it points even while it is not down
	wheel  float64 // up is positive
	step   int     // ticks that the keys ask for
}

// devices follows whichever of the mouse and the touch screen was used last.
type devices struct {
	last     input
	cursor   image.Point
	finger   ebiten.TouchID
	touching bool
	touches  []ebiten.TouchID
}

func (d *devices) read() input {
	now := input{at: d.last.at, hovers: d.last.hovers}
	// The newest finger counts, since an older one may be resting on a game's control.
	d.touches = inpututil.AppendJustPressedTouchIDs(d.touches[:0])
	if len(d.touches) > 0 {
		d.finger, d.touching = d.touches[0], true
		if d.last.down { // lift the old one first
			d.last = now
			return now
		}
	}
	d.touches = ebiten.AppendTouchIDs(d.touches[:0])
	wasTouching, cursor := d.touching, image.Pt(ebiten.CursorPosition())
	d.touching = d.touching && slices.Contains(d.touches, d.finger)
	switch pressed := ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft); {
	case d.touching:
		now.at, now.down, now.hovers = image.Pt(ebiten.TouchPosition(d.finger)), true, false
	case !wasTouching && (pressed || cursor != d.cursor || now.hovers):
		now.at, now.down, now.hovers = cursor, pressed, true
	}
	_, now.wheel = ebiten.Wheel()
	if repeats(inpututil.KeyPressDuration(ebiten.KeyComma)) {
		now.step--
	}
	if repeats(inpututil.KeyPressDuration(ebiten.KeyPeriod)) {
		now.step++
	}
	d.last, d.cursor = now, cursor
	return now
}

// repeatAfter is the frames for which a key or a button is held before it repeats.
const repeatAfter = 20

// repeats reports whether something that has been held for some frames acts on this one.
func repeats(frames int) bool { return frames == 1 || frames > repeatAfter && frames%2 == 0 }

// press is what the pointer has done since it went down.
type press struct {
	frames  int // 0 while it is up
	start   image.Point
	dragged bool
	on      control // the zero control if it began on the game
	scroll  int     // the card's, when it began
}

// control is a part of the screen that the inspector covers.
type control struct {
	area    image.Rectangle // in pixels
	action  action
	section string        // to fold
	link    components.ID // the id to select
}

type action uint8

const (
	onGame action = iota
	onCard
	stepBack
	stepForward
	togglePause
	scrub
	foldSection
	followLink // to 0, it closes the card
)
