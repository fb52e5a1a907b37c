package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// View is a [Camera] that can turn. Its methods take the bounds of the screen, so that they serve in a game's
// Update too. It converts to the View of package debugdraw.
type View struct {
	Center geom.Vec2 // the point of the world in the middle of the screen
	Zoom   float64   // pixels of the screen to one of the world; 0 means 1
	Angle  float64   // a body at this angle is upright on the screen
}

// Turned returns the camera as a view in which a body at the angle is upright.
func (c Camera) Turned(angle float64) View { return View{Center: c.Center, Zoom: c.Zoom, Angle: angle} }

// ToScreen returns where a point of the world is on the screen.
func (v View) ToScreen(screen image.Rectangle, point geom.Vec2) geom.Vec2 {
	return v.pose().ToLocal(point).Scale(v.zoom()).Add(rect(screen).Center())
}

// ToWorld returns the point of the world at a point of the screen, such as the cursor.
func (v View) ToWorld(screen image.Rectangle, point geom.Vec2) geom.Vec2 {
	return v.pose().ToWorld(point.Sub(rect(screen).Center()).Scale(1 / v.zoom()))
}

// Visible returns a rectangle of the world that holds all that is on the screen.
func (v View) Visible(screen image.Rectangle) geom.Rect {
	reach := v.reach(screen, 0)
	return geom.Rect{Min: v.Center.Sub(reach), Max: v.Center.Add(reach)}
}

// Within returns the view moved as little as keeps the whole screen inside bounds. Those are in the axes of a body,
// or of the world for the zero Pose. Along an axis on which the screen cannot fit, the view is centred.
func (v View) Within(screen image.Rectangle, bounds geom.Rect, of Pose) View {
	slack := bounds.Size().Scale(0.5).Sub(v.reach(screen, of.Angle))
	slack = geom.V(max(slack.X, 0), max(slack.Y, 0))
	allowed := geom.Rect{Min: slack.Neg(), Max: slack}.Add(bounds.Center())
	if center := of.ToLocal(v.Center); !allowed.Contains(center) {
		v.Center = of.ToWorld(allowed.Clamp(center))
	}
	return v
}

// GeoM returns the transform for a sprite that is upright in a body, with its top-left corner at offset in that
// body's axes. While the body is upright on the screen, it snaps to pixels as [Camera.GeoM] does.
func (v View) GeoM(screen image.Rectangle, of Pose, offset geom.Vec2) ebiten.GeoM {
	var m ebiten.GeoM
	m.Scale(v.zoom(), v.zoom())
	at := snap(v.ToScreen(screen, of.Pos)).Add(snap(offset.Scale(v.zoom())))
	if !aligned(of.Angle, v.Angle) {
		m.Rotate(of.Angle - v.Angle)
		at = v.ToScreen(screen, of.ToWorld(offset))
	}
	m.Translate(at.X, at.Y)
	return m
}

// reach returns how far the screen's corners lie from its centre along axes at an angle, in px of the world.
func (v View) reach(screen image.Rectangle, axes float64) geom.Vec2 {
	half := rect(screen).Size().Scale(0.5 / v.zoom())
	sin, cos := math.Sincos(v.Angle - axes)
	sin, cos = math.Abs(sin), math.Abs(cos)
	return geom.V(cos*half.X+sin*half.Y, sin*half.X+cos*half.Y)
}

func (v View) pose() Pose { return Pose{Pos: v.Center, Angle: v.Angle} }

func (v View) zoom() float64 {
	if v.Zoom > 0 {
		return v.Zoom
	}
	return 1
}

// aligned reports whether two angles differ by whole turns, but for rounding.
func aligned(a, b float64) bool { return math.Abs(math.Remainder(a-b, 2*math.Pi)) < 1e-9 }
