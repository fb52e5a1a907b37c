package render

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ballast/ballast/geom"
)

// Camera is an upright view of the world. [Camera.Turned] makes it a [View], which can do more.
type Camera struct {
	Center geom.Vec2 // the point of the world in the middle of the screen
	Zoom   float64   // pixels of the screen to one of the world; 0 means 1
}

// GeoM returns the transform for a sprite whose top-left corner is at offset from origin. It snaps to the
// screen's pixels as a level does, so with a ship's position as origin, the sprite never shakes against the
// ship. In a static world, origin is zero.
func (c Camera) GeoM(screen *ebiten.Image, origin, offset geom.Vec2) ebiten.GeoM {
	return c.Turned(0).GeoM(screen.Bounds(), Pose{Pos: origin}, offset)
}

// snap rounds to whole pixels. The tie lies just off one half, where a followed ship often sits, so that the
// last bit of a subtraction cannot make it flicker.
func snap(v geom.Vec2) geom.Vec2 {
	const tie = 0.5 + 1.0/1000
	return geom.V(math.Floor(v.X+tie), math.Floor(v.Y+tie))
}

func vec(p image.Point) geom.Vec2 { return geom.V(float64(p.X), float64(p.Y)) }

func rect(r image.Rectangle) geom.Rect { return geom.Rect{Min: vec(r.Min), Max: vec(r.Max)} }
