package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	"github.com/ballast/ballast/ldtk"
)

// placement maps one sheet to a screen on which it is upright.
//
// A point is snapped in two parts: an origin, and its offset from there. A ship is its own origin, so offsets do
// not change as it moves and nothing shimmers. Static levels share their world's, so that neighbours, like
// chunks, work out a common edge from the same numbers and have no seam at any zoom.
type placement struct {
	anchor geom.Vec2 // the origin, on the screen
	corner geom.Vec2 // of the level, from the origin
	scale  float64
}

// site is where a picture lies: upright in a body or the world, with its own origin at corner in those axes.
type site struct {
	Pose
	corner geom.Vec2
}

// layer returns the site and the scale of one of the picture's layers, as its parallax has them.
func (s site) layer(layer *ldtk.Layer, view View) (site, float64) {
	shift, scale := parallax(layer, s.ToLocal(view.Center).Sub(s.corner))
	s.Pos = s.ToWorld(shift.Add(s.corner.Scale(1 - scale)))
	return s, scale
}

func place(screen image.Rectangle, view View, at site, scale float64) placement {
	return placement{anchor: snap(view.ToScreen(screen, at.Pos)), corner: at.corner, scale: scale * view.zoom()}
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

func (p placement) draw(screen *ebiten.Image, c *chunk) {
	from, to := p.toScreen(c.bounds.Min), p.toScreen(c.bounds.Max)
	if from.X == to.X || from.Y == to.Y {
		return
	}
	// At a fractional zoom, some of the screen's pixels fall exactly between two of the chunk's, and rounding
	// would pick a different one as the ship moves. This is half the least distance that any other can have.
	nudge := geom.V(0.25/(to.X-from.X), 0.25/(to.Y-from.Y))

	var quad [4]ebiten.Vertex
	for i := range quad {
		corner := geom.V(float64(i%2), float64(i/2))
		dst, src := from.Add(to.Sub(from).Mul(corner)), nudge.Add(vec(c.bounds.Size()).Mul(corner))
		quad[i] = ebiten.Vertex{
			DstX: float32(dst.X), DstY: float32(dst.Y), SrcX: float32(src.X), SrcY: float32(src.Y),
			ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1,
		}
	}
	screen.DrawTriangles32(quad[:], []uint32{0, 1, 2, 1, 2, 3}, c.image, nil)
}
