package plugin

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
)

// fields draws the attractors, and the flows of the fluids that are in view.
func (s *sketch) fields(w *body.Store) {
	for _, slot := range w.Fields {
		b := &w.Bodies[slot]
		if b.Attracts() {
			s.attractor(body.AttractorBounds(&w.Table, b).Center(), &b.Options().Attractor)
		}
		if b.HasFluids() {
			s.flows(w, b)
		}
	}
}

// attractor draws the rim of a zone, with four arrows along the pull there.
func (s *sketch) attractor(center geom.Vec2, a *body.Attractor) {
	s.cross(center, markSize, attractorInk)
	roundedFaces([]geom.Vec2{center, center, center, center}, a.Radius, func(from, to, _ geom.Vec2) { s.line(from, to, attractorInk) })
	for i, outwards := 0, geom.V(1, 0); i < 4; i, outwards = i+1, outwards.Perp() {
		s.arrow(center.Add(outwards.Scale(a.Radius)), outwards.Scale(-a.Gravity).Unit().Scale(4*markSize), attractorInk)
	}
}

// flows draws an arrow through the middle of each piece of a body's fluids that has a flow.
func (s *sketch) flows(w *body.Store, b *body.Body) {
	const length = 3 * markSize
	rot := w.Rot(b)
	b.Compound.Walk(rot.Inverse().Bounds(s.view.Grow(length).Add(b.Pos.Neg())), geom.Vec2{}, collide.Tiles, func(child collide.Child) float64 {
		if flow := child.FluidOr(b.Options().Fluid).Flow; !flow.IsZero() {
			way := rot.Apply(flow).Unit().Scale(length)
			s.arrow(b.Pos.Add(rot.Apply(child.Center)).Sub(way.Scale(0.5)), way, fluidInk)
		}
		return 1
	})
}
