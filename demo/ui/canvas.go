package ui

import (
	"image"
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// Canvas is a screen that is measured in art pixels. Unless the window is tiny, it is at least 480 by 270.
type Canvas struct {
	Size  geom.Vec2
	Scale float64 // pixels of the screen to one of the canvas

	kit    *Kit
	screen *ebiten.Image
}

// Canvas returns a canvas that covers a screen.
func (k *Kit) Canvas(screen *ebiten.Image) Canvas {
	size := geom.V(float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy()))
	scale := max(math.Floor(min(size.X/480, size.Y/270)), 1)
	return Canvas{Size: size.Scale(1 / scale), Scale: scale, kit: k, screen: screen}
}

// Fill draws a rectangle.
func (c Canvas) Fill(rect geom.Rect, tint color.Color) {
	c.kit.Fill(c.screen, geom.Rect{Min: c.toScreen(rect.Min), Max: c.toScreen(rect.Max)}, tint)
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
