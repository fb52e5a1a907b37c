package plugin

import (
	"image/color"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/query"
)

// DebugLine is a line of debug geometry, in the world.
type DebugLine struct {
	From, To geom.Vec2
	Color    color.RGBA
}

// DebugParts is a set of things for [Physics.DebugLines] to show. The zero set is all but DebugBounds.
type DebugParts uint32

// The parts, which combine with |.
const (
	// DebugShapes outlines colliders and the open faces of tiles: green if static,
	// blue if kinematic, orange if dynamic and grey if asleep. Sensors are cyan,
	// fluids deep blue, hulls brown, and the faces on which a one-way surface blocks are yellow.
	// A circle that has an Angle shows a radius, and a body that has a Spin a white
	// cross at its centre of mass. A red cross marks a body that is set aside.
	DebugShapes DebugParts = 1 << iota
	// DebugBounds outlines each body's bounds, and [Config.Bounds], in faint white.
	DebugBounds
	// DebugContacts draws a red line through each point of each contact, along its normal.
	DebugContacts
	// DebugJoints draws each unbroken joint in pink: a spring as a coil, a hinge as a ring, a slider
	// or a wheel on its axis, a pull as an arrow, and the rest as lines. Limits are pale green.
	DebugJoints
	// DebugFrames outlines each frame's area in violet, with an arrow along its gravity.
	DebugFrames
	// DebugFields draws the rim of each attractor in magenta, with arrows along its pull, and blue arrows along the flow of fluids.
	DebugFields
)

// The colours as 0xRRGGBBAA, with alpha premultiplied.
const (
	staticInk    = 0x5ac86eff
	kinematicInk = 0x5a96ffff
	dynamicInk   = 0xffa03cff
	asleepInk    = 0x9696a0ff
	sensorInk    = 0x3cdcdcff
	hullInk      = 0xaa7850ff
	oneWayInk    = 0xfff050ff
	openFaceInk  = 0x50481850 // of a one-way surface
	boundsInk    = 0x50505050
	centerInk    = 0xffffffff
	contactInk   = 0xff4646ff
	faultInk     = 0xff0000ff
	jointInk     = 0xff82d2ff
	limitInk     = 0xc8ffb4ff
	fluidInk     = 0x2864f0ff
	attractorInk = 0xe650ffff
	frameInk     = 0xaa6effff
)

// markSize is how far a mark reaches from the point that it stands for, in px.
const markSize = 3

// DebugLines appends a drawing of the world, clipped to a view and in no fixed
// order. It is a query, as [Filter] describes, and its cost follows what is in
// view. Package debugdraw puts the lines on an Ebitengine screen.
func (p *Physics) DebugLines(dst []DebugLine, view geom.Rect, show DebugParts) []DebugLine {
	if !(view.Min.X <= view.Max.X && view.Min.Y <= view.Max.Y) {
		return dst
	}
	if show == 0 {
		show = ^DebugBounds
	}
	everywhere := geom.Rect{}.Grow(4 * exact.MaxPos)
	view = geom.Rect{Min: everywhere.Clamp(view.Min), Max: everywhere.Clamp(view.Max)}
	s, w := sketch{lines: dst, view: view}, p.world.Store
	if show&DebugBounds != 0 {
		s.rect(p.config.Bounds, boundsInk)
		query.Near(w, view, func(b *body.Body) { s.rect(w.Bounds(b), boundsInk) })
	}
	if show&DebugFrames != 0 {
		s.frames(w)
	}
	if show&DebugFields != 0 {
		s.fields(w)
	}
	if show&DebugShapes != 0 {
		query.Near(w, view.Grow(markSize), func(b *body.Body) { s.body(w, b) })
		for _, slot := range w.Faults {
			if b := &w.Bodies[slot]; b.Options().Components&body.HasPos != 0 && inRange(b.Pos) {
				s.cross(b.Pos, 2*markSize, faultInk)
			}
		}
	}
	if show&DebugJoints != 0 {
		s.joints(w)
	}
	if show&DebugContacts != 0 {
		query.Near(w, view.Grow(markSize), func(b *body.Body) { s.contacts(w, b) })
	}
	return s.lines
}

func (s *sketch) frames(w *body.Store) {
	for _, slot := range w.Frames {
		b := &w.Bodies[slot]
		frame := &b.Options().Frame
		area, stance := frame.Area, w.Stance(b)
		corners := [...]geom.Vec2{area.Min, {X: area.Max.X, Y: area.Min.Y}, area.Max, {X: area.Min.X, Y: area.Max.Y}}
		for i, corner := range corners {
			s.line(stance.ToWorld(corner), stance.ToWorld(corners[(i+1)%len(corners)]), frameInk)
		}
		s.arrow(stance.ToWorld(area.Center()), stance.Rot.Apply(frame.Gravity.Unit()).Scale(4*markSize), frameInk)
	}
}

// contacts draws the contacts that a body owns, so that each is drawn once.
func (s *sketch) contacts(w *body.Store, b *body.Body) {
	for _, touch := range w.Contacts(b) {
		if other := w.Find(touch.Other); other.Present() && !touch.Sensor() {
			var patch query.Patch
			touch.Normal = w.Axes(b).Apply(touch.Normal)
			m := query.Meeting{Store: w, A: b, B: other, SubA: &touch.Mine, SubB: &touch.Theirs, Normal: touch.Normal}
			m.Locate(&patch)
			reach := touch.Normal.Scale(markSize)
			for _, point := range patch.Points[:patch.Count] {
				s.line(point.Pos.Sub(reach), point.Pos.Add(reach), contactInk)
			}
		}
	}
}
