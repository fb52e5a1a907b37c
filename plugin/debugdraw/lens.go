package debugdraw

import (
	"image"
	"math"

	"github.com/ballast/ballast/geom"
)

// lens converts between the world and a screen.
type lens struct {
	screen image.Rectangle
	center geom.Vec2
	right  geom.Vec2 // on the screen, in the world
	zoom   float64
}

func lensOf(view View, screen image.Rectangle) lens {
	l := lens{screen: screen, center: view.Center, right: geom.V(1, 0).Rotate(view.Angle), zoom: 1}
	if view.Zoom > 0 {
		l.zoom = view.Zoom
	}
	return l
}

func (l *lens) canvas() geom.Rect { return geom.Rect{Min: vec(l.screen.Min), Max: vec(l.screen.Max)} }

// way returns a direction of the world as it points on the screen.
func (l *lens) way(d geom.Vec2) geom.Vec2 { return geom.V(l.right.Dot(d), l.right.Cross(d)) }

func (l *lens) toScreen(point geom.Vec2) geom.Vec2 {
	return l.way(point.Sub(l.center)).Scale(l.zoom).Add(l.canvas().Center())
}

func (l *lens) toWorld(point geom.Vec2) geom.Vec2 {
	d := point.Sub(l.canvas().Center()).Scale(1 / l.zoom)
	return l.center.Add(l.right.Scale(d.X)).Add(l.right.Perp().Scale(d.Y))
}

// visible returns a rectangle of the world that holds all that is on the screen.
func (l *lens) visible() geom.Rect {
	half := l.canvas().Grow(1).Size().Scale(0.5 / l.zoom)
	cos, sin := math.Abs(l.right.X), math.Abs(l.right.Y)
	reach := geom.V(cos*half.X+sin*half.Y, sin*half.X+cos*half.Y)
	return geom.Rect{Min: l.center.Sub(reach), Max: l.center.Add(reach)}
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }
