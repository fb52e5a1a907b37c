package ui

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// A Control is something that the player can do, and how.
type Control struct {
	how, action string
	key         ebiten.Key
	hasKey, lit bool
}

// Command is a control that stands for a key. It is drawn as that key, or for a finger as a button.
func Command(key ebiten.Key, action string) Control {
	how := key.String()
	if key == ebiten.KeyEscape {
		how = "Esc"
	}
	return Control{how: how, action: action, key: key, hasKey: true}
}

// Hint is a control that is only there to be read. With no how, it is a plain word.
func Hint(how, action string) Control { return Control{how: how, action: action} }

// Lit returns a control that shows whether what it switches is on.
func (c Control) Lit(on bool) Control {
	c.lit = on
	return c
}

func (c Control) text() string {
	if c.how == "" {
		return c.action
	}
	return Key(c.how) + " " + c.action
}

func (c Control) label() string {
	first, size := utf8.DecodeRuneInString(c.action)
	return string(unicode.ToUpper(first)) + c.action[size:]
}

// ButtonHeight returns how tall a button must be for the finger or the mouse that is in use.
func (in *Input) ButtonHeight() float64 {
	if in.Touch {
		return 30
	}
	return 15
}

// Button draws a command as a button.
func (in *Input) Button(c Canvas, box geom.Rect, command Control) {
	c.Button(box, command.label(), command.lit || in.held[command.key] > 0)
	in.zones = append(in.zones, zone{box: c.rectToScreen(box.Grow(1.5)), key: command.key}) // a gap is nobody's aim
}

// Bar draws controls in the middle of an area's bottom, and returns their top. For a finger the commands are one row
// of buttons. All else is text, on as many lines as it takes.
func (in *Input) Bar(c Canvas, area geom.Rect, controls ...Control) (top float64) {
	var buttons, words []Control
	for _, control := range controls {
		if in.Touch && control.hasKey {
			buttons = append(buttons, control)
		} else {
			words = append(words, control)
		}
	}
	if len(buttons) > 0 {
		area.Max.Y = in.buttonRow(c, area, buttons)
	}
	return in.wordRows(c, area, words)
}

func (in *Input) buttonRow(c Canvas, area geom.Rect, buttons []Control) (top float64) {
	const gap, widest = 3, 64
	count := float64(len(buttons))
	pitch := min(math.Floor((area.Size().X-gap)/count), widest)
	x, bottom := math.Round(area.Center().X-(pitch*count-gap)/2), area.Max.Y-gap
	for _, button := range buttons {
		in.Button(c, geom.R(x, bottom-in.ButtonHeight(), x+pitch-gap, bottom), button)
		x += pitch
	}
	return bottom - in.ButtonHeight()
}

func (in *Input) wordRows(c Canvas, area geom.Rect, words []Control) (top float64) {
	const gap, pitch = 9, LineHeight + 4
	type row struct {
		words []Control
		width float64
	}
	var rows []row
	for _, word := range words {
		width := c.Width(word.text()) + gap
		if len(rows) == 0 || rows[len(rows)-1].width+width > area.Size().X {
			rows = append(rows, row{})
		}
		last := &rows[len(rows)-1]
		last.words, last.width = append(last.words, word), last.width+width
	}
	top = area.Max.Y
	for _, row := range slices.Backward(rows) {
		top -= pitch
		x := math.Round(area.Center().X - (row.width-gap)/2)
		for _, word := range row.words {
			width, tint := c.Width(word.text()), Grey
			if word.lit {
				tint = Gold
			}
			c.Text(word.text(), geom.V(x, top+5), tint)
			if word.hasKey {
				in.zones = append(in.zones, zone{box: c.rectToScreen(geom.R(x, top, x+width, top+pitch)), key: word.key})
			}
			x += width + gap
		}
	}
	return top
}
