package view

import (
	"image"
	"math"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk/render"
)

const (
	nearHeight = 300 // px of the world that a screen shows on foot, roughly
	farHeight  = 600 // and in flight
	farWidth   = 760 // and at least, so that a pilot sees what is coming
	lookAhead  = 0.2 // of the screen's width, beyond the middle of a ship that is being flown
	panEase    = 0.07
	zoomEase   = 0.045
)

// camera turns to the player's bearing. It eases towards its shot in the hauler's axes, so it never trails a ship
// that is cruising or turning. It comes to rest on whole zooms, which keep the pixels crisp.
type camera struct {
	render.View
	screen geom.Vec2 // in pixels
	offset geom.Vec2 // in the hauler's axes
	vel    geom.Vec2 // over the last frame
	shake  geom.Vec2
}

// resize reports whether the size is new. If so, the next move is a cut.
func (c *camera) resize(size image.Point) bool {
	screen := vec(size)
	if screen == c.screen {
		return false
	}
	c.screen, c.Zoom = screen, 0
	return true
}

// zoomFor returns the whole zoom that shows about so much of the world's height, and on an upright screen, of its width.
func (c *camera) zoomFor(height float64) float64 {
	return max(math.Round(min(c.screen.Y, c.screen.X*0.8)/height), 1)
}

func (c *camera) toScreen(point geom.Vec2) geom.Vec2 {
	return c.ToScreen(image.Rect(0, 0, int(c.screen.X), int(c.screen.Y)), point)
}

func (v *View) moveCamera() {
	c, anchor := &v.camera, render.Pose{}
	if c.screen.IsZero() {
		return
	}
	if v.world.Hauler != 0 {
		anchor = v.poseOf(v.world.Hauler)
	}
	c.Angle = v.world.Suit(v.Follow[0]).Bearing
	centre, zoom := v.shot()
	if !v.Tripod.IsZero() {
		centre, zoom = anchor.ToWorld(v.Tripod), c.zoomFor(nearHeight)
		c.Angle, c.shake = anchor.Angle, geom.Vec2{}
	}
	before, cut := c.Center, c.Zoom == 0
	if cut {
		c.offset, c.Zoom = anchor.ToLocal(centre), zoom
	}
	c.offset = c.offset.Lerp(anchor.ToLocal(centre), panEase)
	if gap := zoom - c.Zoom; math.Abs(gap) > 0.002 {
		c.Zoom += gap*zoomEase + math.Copysign(0.001, gap)
	} else {
		c.Zoom = zoom
	}
	c.shake = c.shake.Perp().Add(c.shake.Scale(-1.5)).Scale(0.48) // it turns a little less than half way, and dies down
	c.Center = anchor.ToWorld(c.offset).Add(c.shake)
	if !cut {
		c.vel = c.vel.Lerp(c.Center.Sub(before), 0.2)
	}
}

// shot returns where the camera would like to be.
func (v *View) shot() (centre geom.Vec2, zoom float64) {
	w, c, upright := v.world, &v.camera, render.Pose{Angle: v.camera.Angle}
	first := upright.ToLocal(w.Pos(w.Crew[v.Follow[0]]))
	crew, piloting := geom.Rect{Min: first, Max: first}, false
	for _, player := range v.Follow {
		pos := upright.ToLocal(w.Pos(w.Crew[player]))
		crew, piloting = crew.Union(geom.Rect{Min: pos, Max: pos}), piloting || w.Suit(player).AtHelm
	}
	centre, zoom = upright.ToWorld(crew.Center()), c.zoomFor(nearHeight)
	switch ship := w.Aboard(w.Crew[v.Follow[0]]); {
	case w.Hauler == 0:
		zoom = c.zoomFor(nearHeight * 0.8 * v.suitScale(w.Crew[0]))
		centre = keepWithin(v.levelBounds(), centre, c.screen.Scale(0.5/zoom))
	case piloting && !v.NoHUD:
		zoom = min(c.zoomFor(farHeight), max(math.Floor(c.screen.X/farWidth), 1))
		centre = w.Centre(w.Hauler).Add(geom.V(lookAhead*c.screen.X/zoom, -20).Rotate(w.Angle(w.Hauler)))
	case c.screen.X/zoom < 400: // a ship would not fit
	case ship == 0:
		centre = centre.Lerp(w.Hatch(w.Hauler), 0.25)
	case game.Helm.Get(w.Entry(w.Hauler)).Port != 0: // both ships
		centre = centre.Lerp(w.Hatch(w.Hauler).Add(geom.V(56, -40).Rotate(c.Angle)), 0.5)
	case ship == w.Hauler:
		centre = centre.Lerp(w.Centre(ship), 0.55)
	}

	// Whatever the shot, nobody leaves the screen.
	needed := crew.Grow(56)
	if fit := min(c.screen.X/needed.Size().X, c.screen.Y/needed.Size().Y); fit < zoom {
		zoom = max(math.Floor(fit), min(fit, 1))
	}
	half := c.screen.Scale(0.5 / zoom)
	return upright.ToWorld(geom.Rect{Min: needed.Max.Sub(half), Max: needed.Min.Add(half)}.Clamp(upright.ToLocal(centre))), zoom
}

func (v *View) levelBounds() geom.Rect {
	var bounds image.Rectangle
	for _, instance := range v.world.Levels {
		bounds = bounds.Union(instance.Level.Bounds)
	}
	return geom.Rect{Min: vec(bounds.Min), Max: vec(bounds.Max)}
}

// keepWithin moves the centre of a view so that it shows as little as it can beyond some bounds.
func keepWithin(bounds geom.Rect, centre, half geom.Vec2) geom.Vec2 {
	slack := bounds.Size().Scale(0.5).Sub(half)
	slack = geom.V(max(slack.X, 0), max(slack.Y, 0))
	return geom.Rect{Min: slack.Neg(), Max: slack}.Add(bounds.Center()).Clamp(centre)
}
