package render

import (
	"image"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// placement maps one sheet of a level to the screen.
//
// A point is snapped in two parts: an origin, and its offset from there. A ship is its own origin, so offsets do
// not change as it moves and nothing shimmers. Static levels share their world's, so that neighbours, like
// chunks, work out a common edge from the same numbers and have no seam at any zoom.
type placement struct {
	anchor geom.Vec2 // the origin, on the screen
	corner geom.Vec2 // of the level, from the origin
	scale  float64
}

func place(screen image.Rectangle, camera Camera, layer *ldtk.Layer, pos, corner geom.Vec2) placement {
	shift, scale := parallax(layer, camera.Center.Sub(pos))
	return placement{
		anchor: camera.toScreen(screen, pos.Add(shift).Sub(corner.Scale(scale))),
		corner: corner,
		scale:  scale * camera.zoom(),
	}
}

// parallax returns how a layer is moved and scaled while the camera is at a point of its level. Every layer
// lines up with the level's middle when the camera is there.
func parallax(layer *ldtk.Layer, camera geom.Vec2) (shift geom.Vec2, scale float64) {
	switch {
	case layer == nil:
		return geom.Vec2{}, 1
	case layer.ParallaxScaling:
		return camera.Mul(layer.Parallax), max(1-layer.Parallax.X, 0.01)
	default:
		return camera.Sub(vec(layer.Level.Bounds.Size()).Scale(0.5)).Mul(layer.Parallax), 1
	}
}

func (p placement) toScreen(point image.Point) geom.Vec2 {
	return p.anchor.Add(snap(p.corner.Add(vec(point)).Scale(p.scale)))
}

// visible returns the part of the level that may be on the screen.
func (p placement) visible(screen image.Rectangle) image.Rectangle {
	r := rect(screen).Grow(1).Add(p.anchor.Neg())
	r = geom.Rect{Min: r.Min.Scale(1 / p.scale), Max: r.Max.Scale(1 / p.scale)}
	return ldtkpaint.Pixels(r.Add(p.corner.Neg()).Grow(1))
}
