package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// Layout is for [ebiten.Game.Layout]. It gives a game every pixel of the display, so that nothing is stretched or
// blurred. A small window on a coarse display gets twice as many, since no whole scale of the font would suit it.
func Layout(width, height int) (int, int) {
	const small = 480
	density := ebiten.Monitor().DeviceScaleFactor()
	if min(width, height) < small && density < 2 {
		density *= 2
	}
	return int(math.Ceil(float64(width) * density)), int(math.Ceil(float64(height) * density))
}

// Canvas is a screen that is measured in art pixels. Unless the window is tiny, it is at least 440 by 240, or
// 240 by 360 if it is upright.
type Canvas struct {
	Size  geom.Vec2
	Scale float64 // pixels of the screen to one of the canvas

	kit    *Kit
	screen *ebiten.Image
}

// Canvas returns a canvas that covers a screen.
func (k *Kit) Canvas(screen *ebiten.Image) Canvas {
	size := geom.V(float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy()))
	least := geom.V(440, 240)
	if size.Y > size.X {
		least = geom.V(240, 360)
	}
	scale := max(math.Floor(min(size.X/least.X, size.Y/least.Y)), 1)
	return Canvas{Size: size.Scale(1 / scale), Scale: scale, kit: k, screen: screen}
}

// Upright reports whether the canvas is taller than it is wide, as on a phone in one hand.
func (c Canvas) Upright() bool { return c.Size.Y > c.Size.X }

// Fill draws a rectangle.
func (c Canvas) Fill(rect geom.Rect, tint color.Color) {
	c.kit.Fill(c.screen, c.rectToScreen(rect), tint)
}

// Outline draws a line just inside a rectangle, without its corners.
func (c Canvas) Outline(r geom.Rect, tint color.Color) {
	c.Fill(geom.R(r.Min.X+1, r.Min.Y, r.Max.X-1, r.Min.Y+1), tint)
	c.Fill(geom.R(r.Min.X+1, r.Max.Y-1, r.Max.X-1, r.Max.Y), tint)
	c.Fill(geom.R(r.Min.X, r.Min.Y+1, r.Min.X+1, r.Max.Y-1), tint)
	c.Fill(geom.R(r.Max.X-1, r.Min.Y+1, r.Max.X, r.Max.Y-1), tint)
}

// Panel draws a dark box with an edge.
func (c Canvas) Panel(rect geom.Rect, edge Color) {
	c.Fill(rect.Grow(-1), Black.Faded(0.85))
	c.Outline(rect, edge)
}

// Button draws a box with a word in its middle, and returns the box in pixels of the screen, for [Pointer.Clicked].
func (c Canvas) Button(box geom.Rect, label string, lit bool) geom.Rect {
	tint := Grey
	c.Panel(box, Slate)
	if lit {
		c.Fill(box.Grow(-1), Orange)
		c.Outline(box, Gold)
		tint = White
	}
	c.Centred(label, box.Center().Sub(geom.V(-0.5, 3.5)), tint)
	return c.rectToScreen(box)
}

// disc draws a circle with an edge, row by row so that it is made of art pixels.
func (c Canvas) disc(centre geom.Vec2, radius float64, inside, edge color.Color) {
	halfRow := func(radius, y float64) float64 { return math.Round(math.Sqrt(max(radius*radius-(y+0.5)*(y+0.5), 0))) }
	for y := -radius; y < radius; y++ {
		outer, inner := halfRow(radius, y), halfRow(radius-1.2, y)
		c.Fill(geom.R(-outer, y, -inner, y+1).Add(centre), edge)
		c.Fill(geom.R(-inner, y, inner, y+1).Add(centre), inside)
		c.Fill(geom.R(inner, y, outer, y+1).Add(centre), edge)
	}
}

// Sprite draws a part of the sprite sheet from its top-left corner.
func (c Canvas) Sprite(sprite image.Rectangle, at geom.Vec2, tint color.Color) {
	c.draw(c.kit.Sprite(sprite), at, tint)
}

func (c Canvas) draw(img *ebiten.Image, at geom.Vec2, tint color.Color) {
	var options ebiten.DrawImageOptions
	at = c.toScreen(at)
	options.GeoM.Scale(c.Scale, c.Scale)
	options.GeoM.Translate(at.X, at.Y)
	options.ColorScale.ScaleWithColor(tint)
	c.screen.DrawImage(img, &options)
}

func (c Canvas) toScreen(at geom.Vec2) geom.Vec2 {
	return geom.V(math.Round(at.X*c.Scale), math.Round(at.Y*c.Scale))
}

func (c Canvas) rectToScreen(rect geom.Rect) geom.Rect {
	return geom.Rect{Min: c.toScreen(rect.Min), Max: c.toScreen(rect.Max)}
}
