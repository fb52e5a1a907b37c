package debugdraw

import (
	"image"
	"image/color"
	"strings"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// The measures of text, in dots. A dot is a whole number of the screen's pixels.
const (
	glyphWidth  = 6
	glyphHeight = 16 // with the blank above and below
	rowHeight   = 13
	padding     = 4
)

// Colours as 0xRRGGBBAA, with alpha premultiplied.
const (
	plainInk   = 0xffffffff
	keyInk     = 0xa0aab9ff
	headingInk = 0xffc864ff
	linkInk    = 0x78d2ffff
	dimInk     = 0x707888ff
	changedInk = 0xb4ffa0ff
	faultInk   = 0xff7878ff
	impulseInk = 0xff6464ff
	jointInk   = 0xff82d2ff

	paper       = 0x0c0e14f8
	headerPaper = 0x232835ff
	panelPaper  = 0x000000c0
	buttonPaper = 0x394154ff
	faultPaper  = 0x900000e0
	veil        = 0x0a0c12ff // over the present, while the past is shown
)

func rgba(ink uint32) color.RGBA {
	return color.RGBA{R: uint8(ink >> 24), G: uint8(ink >> 16), B: uint8(ink >> 8), A: uint8(ink)}
}

// sheet draws text and boxes, in dots from the top left corner of a screen.
type sheet struct {
	screen *ebiten.Image
	scale  int // pixels to a dot
	labels []label
	glyphs *ebiten.Image // scratch: the labels in white, one under another
}

type label struct {
	text string
	at   image.Point
	ink  uint32
}

// scaleFor returns the pixels to a dot at which text has about the same size on any screen, since
// a screen fills its window however many pixels it has. One of 1280 by 720 gets 2, and a phone's 1170 by 2532 gets 3.
func scaleFor(screen image.Rectangle) int {
	short, long := min(screen.Dx(), screen.Dy()), max(screen.Dx(), screen.Dy())
	return max(1, short/390, min(long/640, short/240))
}

// begin starts on a screen. A scale of 0 chooses one.
func (s *sheet) begin(screen *ebiten.Image, scale int) {
	if s.screen, s.scale = screen, scale; scale <= 0 {
		s.scale = scaleFor(screen.Bounds())
	}
}

// size returns the screen's, in dots.
func (s *sheet) size() image.Point { return s.screen.Bounds().Size().Div(s.scale) }

func (s *sheet) toPixels(r image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: r.Min.Mul(s.scale), Max: r.Max.Mul(s.scale)}.Add(s.screen.Bounds().Min)
}

func (s *sheet) fill(r image.Rectangle, ink uint32) {
	if r = s.toPixels(r); !r.Empty() {
		vector.FillRect(s.screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), rgba(ink), false)
	}
}

// print adds a line of text, for flush to draw. The font has only Latin-1.
func (s *sheet) print(text string, at image.Point, ink uint32) {
	if text != "" && at.Y < s.size().Y {
		s.labels = append(s.labels, label{strings.Map(printable, text), at, ink})
	}
}

func printable(r rune) rune {
	if r < ' ' || r > 0xff {
		return '?'
	}
	return r
}

// flush draws the labels. Ebitengine prints only in white and at one size, so they go by way of an image.
func (s *sheet) flush() {
	if len(s.labels) == 0 {
		return
	}
	need := image.Pt(0, len(s.labels)*glyphHeight)
	for _, l := range s.labels {
		need.X = max(need.X, widthOf(l.text)+1)
	}
	if s.glyphs == nil || need.X > s.glyphs.Bounds().Dx() || need.Y > s.glyphs.Bounds().Dy() {
		s.release()
		s.glyphs = ebiten.NewImage(need.X+need.X/4, need.Y+need.Y/4)
	}
	s.glyphs.Clear()
	for i, l := range s.labels {
		ebitenutil.DebugPrintAt(s.glyphs, l.text, 0, i*glyphHeight)
	}
	for i, l := range s.labels {
		var options ebiten.DrawImageOptions
		at := s.toPixels(image.Rectangle{Min: l.at.Sub(image.Pt(1, 2))}).Min // less the font's own margin
		options.GeoM.Scale(float64(s.scale), float64(s.scale))
		options.GeoM.Translate(float64(at.X), float64(at.Y))
		options.ColorScale.ScaleWithColor(rgba(l.ink))
		s.screen.DrawImage(s.glyphs.SubImage(image.Rect(0, i*glyphHeight, need.X, (i+1)*glyphHeight)).(*ebiten.Image), &options)
	}
	s.labels = s.labels[:0]
}

func (s *sheet) release() {
	if s.glyphs != nil {
		s.glyphs.Deallocate()
	}
}

func widthOf(text string) int { return utf8.RuneCountInString(text) * glyphWidth }

// wrapped breaks a text into lines of some columns: after a comma if that is not too early, or else at a space. Brackets stay whole.
func wrapped(text string, columns int) (lines []string) {
	columns = max(columns, 1)
	for {
		runes := []rune(text)
		if len(runes) <= columns {
			return append(lines, text)
		}
		head := string(runes[:columns+1])
		if open := strings.LastIndex(head, "("); open > max(strings.LastIndex(head, ")"), 0) {
			head = head[:open]
		}
		end := strings.LastIndex(head, ", ") + 1
		if end <= columns/4 {
			end = strings.LastIndex(head, " ")
		}
		if end <= 0 {
			end = len(string(runes[:columns]))
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
}
