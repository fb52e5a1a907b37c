package gallery

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// camera shows a rectangle of the world in one of the screen.
type camera struct {
	view, port geom.Rect
	zoom       float64
}

// fit returns the largest camera that shows a view within an area of the screen.
func fit(view, area geom.Rect) camera {
	room := geom.V(max(area.Size().X, 1), max(area.Size().Y, 1))
	zoom := min(room.X/view.Size().X, room.Y/view.Size().Y)
	if whole := math.Floor(zoom); whole > 0.9*zoom {
		zoom = whole // pixel art is worth a narrow margin
	}
	size := view.Size().Scale(zoom)
	corner := round(area.Center().Sub(size.Scale(0.5)))
	return camera{view: view, port: geom.Rect{Min: corner, Max: corner.Add(size)}, zoom: zoom}
}

func (c camera) toScreen(p geom.Vec2) geom.Vec2 {
	return p.Sub(c.view.Min).Scale(c.zoom).Add(c.port.Min)
}
func (c camera) toWorld(p geom.Vec2) geom.Vec2 {
	return p.Sub(c.port.Min).Scale(1 / c.zoom).Add(c.view.Min)
}

// rect returns the whole pixels of the screen that a rectangle of the world covers.
func (c camera) rect(r geom.Rect) geom.Rect {
	return geom.Rect{Min: round(c.toScreen(r.Min)), Max: round(c.toScreen(r.Max))}
}

// pixel is the size on the screen of one pixel of the art.
func (c camera) pixel() float64 { return max(math.Floor(c.zoom+0.3), 1) }

func (c camera) clip(screen *ebiten.Image) *ebiten.Image {
	return screen.SubImage(image.Rect(int(c.port.Min.X), int(c.port.Min.Y), int(c.port.Max.X), int(c.port.Max.Y))).(*ebiten.Image)
}

func round(v geom.Vec2) geom.Vec2 { return geom.V(math.Round(v.X), math.Round(v.Y)) }

func scaled(r geom.Rect, by float64) geom.Rect {
	return geom.Rect{Min: r.Min.Scale(by), Max: r.Max.Scale(by)}
}

// stroke is the width of a line that is as thick in every scene, however far out its camera is.
func (c camera) stroke() float64 { return max(math.Floor(c.port.Size().Y/288+0.3), 1) }

// fill returns the camera that covers an area of the screen with a view of the same shape.
func fill(view, area geom.Rect) camera {
	return camera{view: view, port: geom.Rect{Min: round(area.Min), Max: round(area.Max)}, zoom: area.Size().Y / view.Size().Y}
}
