package view

import (
	"image"
	"math"

	"github.com/ballast/ballast/assets"
	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/ldtk/render"
)

const (
	nearHeight = 300 // px of the world that a screen shows on foot, roughly
	farHeight  = 600 // and in flight
	lookAhead  = 1.1 // seconds of flight
	panEase    = 0.07
	zoomEase   = 0.045
)

// camera eases towards its shot in the hauler's frame of reference, so it never trails a ship that is cruising.
// It comes to rest on whole zooms, which keep the pixels crisp.
type camera struct {
	render.Camera
	screen geom.Vec2 // in pixels
	offset geom.Vec2 // from the hauler
	vel    geom.Vec2 // over the last frame
	shake  geom.Vec2
}

// resize reports whether the size is new. If so, the next move is a cut.
func (c *camera) resize(size image.Point) bool {
	screen := geom.V(float64(size.X), float64(size.Y))
	if screen == c.screen {
		return false
	}
	c.screen, c.Zoom = screen, 0
	return true
}

// zoomFor returns the whole zoom that shows about so much of the world's height.
func (c *camera) zoomFor(height float64) float64 {
	return max(math.Round(min(c.screen.Y, c.screen.X*9/16)/height), 1)
}

func (c *camera) toScreen(point geom.Vec2) geom.Vec2 {
	return point.Sub(c.Center).Scale(c.Zoom).Add(c.screen.Scale(0.5))
}

func (v *View) moveCamera() {
	c, anchor := &v.camera, geom.Vec2{}
	if c.screen.IsZero() {
		return
	}
	if v.world.Hauler != 0 {
		anchor = v.world.Pos(v.world.Hauler)
	}
	centre, zoom := v.shot()
	if !v.Tripod.IsZero() {
		centre, zoom = anchor.Add(v.Tripod), c.zoomFor(nearHeight)
	}
	before, cut := c.Center, c.Zoom == 0
	if cut {
		c.offset, c.Zoom = centre.Sub(anchor), zoom
	}
	c.offset = c.offset.Lerp(centre.Sub(anchor), panEase)
	if gap := zoom - c.Zoom; math.Abs(gap) > 0.002 {
		c.Zoom += gap*zoomEase + math.Copysign(0.001, gap)
	} else {
		c.Zoom = zoom
	}
	c.shake = c.shake.Perp().Add(c.shake.Scale(-1.5)).Scale(0.48) // it turns a little less than half way, and dies down
	c.Center = anchor.Add(c.offset).Add(c.shake)
	if !cut {
		c.vel = c.vel.Lerp(c.Center.Sub(before), 0.2)
	}
}

// shot returns where the camera would like to be.
func (v *View) shot() (centre geom.Vec2, zoom float64) {
	w, c := v.world, &v.camera
	first := w.Pos(w.Crew[v.Follow[0]])
	crew, piloting := geom.Rect{Min: first, Max: first}, false
	for _, player := range v.Follow {
		pos := w.Pos(w.Crew[player])
		crew, piloting = crew.Union(geom.Rect{Min: pos, Max: pos}), piloting || v.isPiloting(player)
	}
	centre, zoom = crew.Center(), c.zoomFor(nearHeight)
	switch ship := w.Aboard(w.Crew[v.Follow[0]]); {
	case w.Hauler == 0:
		zoom = c.zoomFor(nearHeight * 0.8 * v.suitScale(w.Crew[0]))
		centre = keepWithin(v.levelBounds(), centre, c.screen.Scale(0.5/zoom))
	case piloting && !v.NoHUD:
		centre, zoom = w.Centre(w.Hauler).Add(w.Vel(w.Hauler).Mul(geom.V(lookAhead, lookAhead/2))), c.zoomFor(farHeight)
	case ship != 0 && game.Helm.Get(w.Entry(w.Hauler)).Port != 0: // both ships
		centre = centre.Lerp(w.Hatch(w.Hauler).Add(geom.V(56, -30)), 0.5)
	case ship != 0:
		centre = centre.Lerp(w.Centre(ship), 0.55)
	}

	// Whatever the shot, nobody leaves the screen.
	needed := crew.Grow(56)
	if fit := min(c.screen.X/needed.Size().X, c.screen.Y/needed.Size().Y); fit < zoom {
		zoom = max(math.Floor(fit), min(fit, 1))
	}
	half := c.screen.Scale(0.5 / zoom)
	return geom.Rect{Min: needed.Max.Sub(half), Max: needed.Min.Add(half)}.Clamp(centre), zoom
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

// isPiloting reports whether a player is near the terminals of a hauler that is under way.
func (v *View) isPiloting(player int) bool {
	const underWay, nearby = 30, 90
	w := v.world
	if w.Hauler == 0 || game.Helm.Get(w.Entry(w.Hauler)).Port != 0 || w.Vel(w.Hauler).Len() < underWay {
		return false
	}
	offset := w.Pos(w.Crew[player]).Sub(w.Pos(w.TerminalFor(assets.Up)))
	return math.Abs(offset.X) < nearby && offset.Y < 20
}
