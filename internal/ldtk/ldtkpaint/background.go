package ldtkpaint

import (
	"image"
	"image/color"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk"
)

func backgroundSheet(level *ldtk.Level, load *imageLoader) Sheet {
	var picture *image.RGBA
	if level.Background != nil {
		picture = load.load("a level's background", level.Background.Image)
	}
	return Sheet{Bounds: levelBounds(level), Reach: unedited, paint: func(dst *image.RGBA, _ cells) {
		fill(dst, dst.Rect, 1, level.Color)
		if picture != nil {
			shade(dst, dst.Rect, 1, func(p image.Point) color.RGBA { return backgroundAt(level, picture, centre(p)) })
		}
	}}
}

func backgroundAt(level *ldtk.Level, picture *image.RGBA, at geom.Vec2) color.RGBA {
	bg := level.Background
	size := bg.Crop.Size()
	if bg.Repeat {
		// One copy sits at the pivot, and the others spread from it.
		at = at.Sub(bg.Pivot.Mul(vec(level.Bounds.Size()).Sub(size)))
		at = at.Sub(size.Mul(geom.V(math.Floor(at.X/size.X), math.Floor(at.Y/size.Y))))
	} else {
		at = at.Sub(bg.TopLeft)
		at = geom.V(at.X/bg.Scale.X, at.Y/bg.Scale.Y)
	}
	if at = at.Add(bg.Crop.Min); !bg.Crop.Contains(at) {
		return color.RGBA{}
	}
	return picture.RGBAAt(floor(at.X), floor(at.Y))
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }

func centre(pixel image.Point) geom.Vec2 { return vec(pixel).Add(geom.V(0.5, 0.5)) }

// Pixels returns the pixels that a rectangle covers, to the nearest one.
func Pixels(r geom.Rect) image.Rectangle {
	return image.Rect(floor(r.Min.X+0.5), floor(r.Min.Y+0.5), floor(r.Max.X+0.5), floor(r.Max.Y+0.5))
}
