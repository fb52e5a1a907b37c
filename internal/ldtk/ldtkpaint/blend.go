package ldtkpaint

import (
	"image"
	"image/color"
	"math"
)

// shade lays the colour that at gives for each pixel of area over dst, at an opacity from 0 to 1.
func shade(dst *image.RGBA, area image.Rectangle, opacity float64, at func(p image.Point) color.RGBA) {
	area = area.Intersect(dst.Rect)
	alpha := uint8(math.Round(opacity * 0xff))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if c := at(image.Pt(x, y)); c.A != 0 {
				dst.SetRGBA(x, y, over(faded(c, alpha), dst.RGBAAt(x, y)))
			}
		}
	}
}

func fill(dst *image.RGBA, area image.Rectangle, opacity float64, c color.RGBA) {
	shade(dst, area, opacity, func(image.Point) color.RGBA { return c })
}

// within returns a part of dst, which shares its pixels.
func within(dst *image.RGBA, area image.Rectangle) *image.RGBA {
	return dst.SubImage(area).(*image.RGBA)
}

func over(top, bottom color.RGBA) color.RGBA {
	b := faded(bottom, 0xff-top.A)
	return color.RGBA{R: top.R + b.R, G: top.G + b.G, B: top.B + b.B, A: top.A + b.A}
}

func faded(c color.RGBA, alpha uint8) color.RGBA {
	scale := func(v uint8) uint8 { return uint8((uint(v)*uint(alpha) + 0x7f) / 0xff) }
	return color.RGBA{R: scale(c.R), G: scale(c.G), B: scale(c.B), A: scale(c.A)}
}

// floor is safe for the wild numbers that a broken file can hold.
func floor(v float64) int {
	const most = 1 << 28
	if !(v > -most) {
		return -most
	}
	return int(math.Floor(min(v, most)))
}
