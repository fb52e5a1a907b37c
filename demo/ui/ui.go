// Package ui draws the demo's text and panels in its pixel font, at a whole multiple of their size. Its [Input] reads
// the keyboard, the mouse and fingers, and puts controls on the screen for those who have no keys.
package ui

import (
	"fmt"
	"image"
	"image/color"
	"image/png"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/geom"
)

// Color is 0xRRGGBB, so that colours can be constants.
type Color uint32

// The colours, from the art's palette.
const (
	Black  Color = 0x0b0e1a
	Navy   Color = 0x1e2742
	Slate  Color = 0x52648b
	Grey   Color = 0xa6b6ce
	White  Color = 0xffffff
	Orange Color = 0xea7530
	Gold   Color = 0xffb648
	Cream  Color = 0xffeeb0
	Cyan   Color = 0x86ebf4
	Green  Color = 0xaaea8a
	Red    Color = 0xe0434f
	Stone  Color = 0x7c6b7a
)

// RGBA makes Color a [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return c.Faded(1).RGBA() }

// Faded returns the colour with an opacity from 0 to 1.
func (c Color) Faded(opacity float64) color.Color {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: uint8(255 * min(max(opacity, 0), 1))}
}

// Kit is the images that everything is drawn from. Load it once.
type Kit struct {
	sprites, font *ebiten.Image
	pixel         *ebiten.Image
	widths        map[image.Rectangle]int // of each glyph's ink
}

// Load reads the embedded images.
func Load() (*Kit, error) {
	sprites, err := decode(assets.Sprites)
	if err != nil {
		return nil, err
	}
	font, err := decode(assets.Font)
	if err != nil {
		return nil, err
	}
	kit := &Kit{
		sprites: ebiten.NewImageFromImage(sprites), font: ebiten.NewImageFromImage(font),
		pixel: ebiten.NewImage(1, 1), widths: measureGlyphs(font),
	}
	kit.pixel.Fill(White)
	return kit, nil
}

func decode(name string) (image.Image, error) {
	file, err := assets.FS.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	img, err := png.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return img, nil
}

// Sprite returns a part of the sprite sheet.
func (k *Kit) Sprite(rect image.Rectangle) *ebiten.Image {
	return k.sprites.SubImage(rect).(*ebiten.Image)
}

// Fill draws a rectangle that is measured in pixels of the screen. Unlike package vector, it joins the sprites'
// batch.
func (k *Kit) Fill(screen *ebiten.Image, rect geom.Rect, tint color.Color) {
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(rect.Size().X, rect.Size().Y)
	options.GeoM.Translate(rect.Min.X, rect.Min.Y)
	options.ColorScale.ScaleWithColor(tint)
	screen.DrawImage(k.pixel, &options)
}
