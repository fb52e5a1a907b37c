package ui

import (
	"image"
	"image/color"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/geom"
)

// LineHeight is the distance from one line of text to the next.
const LineHeight = 13

// Key marks a word in a text to be drawn as a key of the keyboard.
func Key(name string) string { return string(keyMark) + name + string(keyMark) }

const (
	keyMark    = '\x00' // which no message or file name holds
	keyPadding = 3
	spaceWidth = 2
)

func measureGlyphs(font image.Image) map[image.Rectangle]int {
	widths, size := map[image.Rectangle]int{}, assets.Glyph(' ').Size()
	for y := range font.Bounds().Dy() {
		for x := range font.Bounds().Dx() {
			if _, _, _, alpha := font.At(x, y).RGBA(); alpha != 0 {
				cell := image.Rectangle{Max: size}.Add(image.Pt(x-x%size.X, y-y%size.Y))
				widths[cell] = max(widths[cell], x%size.X+1)
			}
		}
	}
	return widths
}

func (c Canvas) advance(r rune) float64 {
	switch r {
	case keyMark:
		return keyPadding
	case ' ':
		return spaceWidth + 1
	default:
		return float64(c.kit.widths[assets.Glyph(r)] + 1)
	}
}

// Width returns how wide a line of text is.
func (c Canvas) Width(text string) (width float64) {
	for _, r := range text {
		width += c.advance(r)
	}
	return width
}

// Text draws a line from its top-left corner.
func (c Canvas) Text(text string, at geom.Vec2, tint color.Color) {
	for i, part := range strings.Split(text, string(keyMark)) {
		width := c.Width(part)
		if i%2 == 0 {
			c.glyphs(part, at.Add(geom.V(0, 1)), Black)
			c.glyphs(part, at, tint)
		} else {
			width += 2 * keyPadding
			face := geom.R(0, -2, width-1, 9).Add(at)
			c.Outline(face.Add(geom.V(0, 1)), Slate)
			c.Outline(face, Grey)
			c.Fill(face.Grow(-1), Grey)
			c.glyphs(part, at.Add(geom.V(keyPadding, 0)), Black)
		}
		at.X += width
	}
}

// Centred draws a line from the middle of its top.
func (c Canvas) Centred(text string, at geom.Vec2, tint color.Color) {
	c.Text(text, at.Sub(geom.V(c.Width(text)/2, 0)), tint)
}

// Heading draws a line in large raised letters, from the middle of its top.
func (c Canvas) Heading(text string, at geom.Vec2, size float64, tint Color) {
	c.Scale *= size
	at = at.Scale(1 / size).Sub(geom.V(c.Width(text)/2-0.5, 0))
	for depth := 3.0; depth > 0; depth-- {
		c.glyphs(text, at.Add(geom.V(0, depth/5)), Black)
		c.glyphs(text, at.Add(geom.V(0, depth/5)), tint.Faded(0.6-depth/8))
	}
	c.glyphs(text, at, tint)
}

// Label draws a text on a panel, from the middle of the panel's top. It breaks lines at each newline, and to fit
// the canvas. It returns the panel.
func (c Canvas) Label(text string, at geom.Vec2, tint Color) geom.Rect {
	const margin, padding = 4, 5
	lines, width := c.Wrap(text, c.Size.X-2*(margin+padding)), 0.0
	for _, line := range lines {
		width = max(width, c.Width(line))
	}
	half := width/2 + padding
	at.X = min(max(at.X, half+margin), c.Size.X-half-margin)
	panel := geom.R(-half, 0, half, float64(len(lines)*LineHeight+padding)).Add(at)
	c.Panel(panel, Slate)
	for i, line := range lines {
		c.Centred(line, at.Add(geom.V(0, float64(padding+i*LineHeight))), tint)
	}
	return panel
}

// Wrap breaks a text into lines of a width: at a space where it can, and within a word such as a long path where it must.
func (c Canvas) Wrap(text string, width float64) (lines []string) {
	for line := range strings.SplitSeq(text, "\n") {
		start, used := 0, 0.0
		for i, r := range line {
			if used += c.advance(r); used <= width || i == start || r == ' ' {
				continue
			}
			end := i
			if space := strings.LastIndexByte(line[start:i], ' '); space > 0 {
				end = start + space + 1
			}
			lines = append(lines, strings.TrimRight(line[start:end], " "))
			start, used = end, c.Width(line[end:i])+c.advance(r)
		}
		lines = append(lines, line[start:])
	}
	return lines
}

func (c Canvas) glyphs(text string, at geom.Vec2, tint color.Color) {
	for _, r := range text {
		c.draw(c.kit.font.SubImage(assets.Glyph(r)).(*ebiten.Image), at, tint)
		at.X += c.advance(r)
	}
}
