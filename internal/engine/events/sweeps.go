package events

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// eachLeg visits the straight stretches of a pair's path, each with the pair as it stands at its start. A body that slid along a wall did not go straight.
func (r *Recorder) eachLeg(p *step.Pair, visit func(collide.Pair, collide.Motion)) {
	s := r.s
	var from geom.Vec2
	if p.Flags&step.Turning != 0 {
		visit(r.narrowphase.Place(p, from), s.Motion(p))
		return
	}
	d := s.Relative(s.Delta, &p.Relation)
	node, sign := p.NodeA, 1.0
	if s.SolverBodies[node].Flags&step.HasCorners == 0 {
		node, sign = p.NodeB, -1
	}
	for _, corner := range r.slider.Corners(node) {
		detour := corner.At.Sub(s.Delta[node].Scale(corner.Time))
		to := d.Scale(corner.Time).Add(detour.Scale(sign))
		visit(r.narrowphase.Place(p, from), collide.Motion{Move: to.Sub(from)})
		from = to
	}
	visit(r.narrowphase.Place(p, from), collide.Motion{Move: d.Sub(from)})
}

// sense sweeps a pair's sensors along its path.
func (r *Recorder) sense(p *step.Pair) {
	s := r.s
	r.overlaps = r.overlaps[:0]
	r.eachLeg(p, func(placed collide.Pair, leg collide.Motion) { r.overlaps = placed.SensingAlong(r.overlaps, &leg) })
	began := onset{speed: s.Relative(s.Delta, &p.Relation).Len() / s.DT}
	for i := range r.overlaps {
		var overlap body.CachedContact
		contact.Describe(s, &overlap, p, &r.overlaps[i])
		if r.overlaps[i].Marginal {
			r.reportBrief(p, &overlap, began)
		} else {
			r.keep(p, &overlap, began)
		}
	}
}

// graze reports the solid tiles with events of their own that a pair has slid right over within the tick.
func (r *Recorder) graze(p *step.Pair) {
	s := r.s
	reach := 4 * exact.Touch
	if p.Flags&step.Manifolds != 0 { // which touch only within a margin
		reach = exact.BreakingThreshold
	}
	r.overlaps = r.overlaps[:0]
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		if c := &s.Contacts[at-1]; hasHeld(c) {
			r.eachLeg(p, func(placed collide.Pair, leg collide.Motion) {
				r.overlaps = placed.Grazing(r.overlaps, &leg, c.Normal, reach)
			})
		}
	}
	for i := range r.overlaps {
		var touch body.CachedContact
		contact.Describe(s, &touch, p, &r.overlaps[i])
		if !r.hasContactOn(p, &touch) && (p.Flags&step.Manifolds == 0 || !r.endsOn(p, &touch)) {
			r.reportBrief(p, &touch, onset{})
		}
	}
}

// endsOn reports whether a pair with manifolds ends the tick on the two shapes of a touch.
// It is measured only at the start of a tick, so their contact will begin on the next.
func (r *Recorder) endsOn(p *step.Pair, touch *body.CachedContact) bool {
	var end collide.Pair
	r.eachLeg(p, func(placed collide.Pair, leg collide.Motion) { end = placed.After(&leg, 1) })
	r.manifolds = end.Manifolds(r.manifolds[:0], exact.ManifoldMargin)
	for i := range r.manifolds {
		var next body.CachedContact
		contact.Describe(r.s, &next, p, &r.manifolds[i].Contact)
		if next.SameShapes(touch) && (next.Separation <= exact.Touch || shape.Parallel(next.Normal, touch.Normal)) {
			return true
		}
	}
	return false
}

// hasHeld reports whether a contact touched at some time in the tick, and so has its events.
func hasHeld(c *step.Contact) bool { return c.State == step.Touching || c.Pushed || c.Cached != 0 }

// hasContactOn reports whether a pair's own contacts have told of the two shapes of a touch, along whatever normal.
func (r *Recorder) hasContactOn(p *step.Pair, touch *body.CachedContact) bool {
	for at := p.FirstContact; at != 0; at = r.s.Contacts[at-1].Next {
		if c := &r.s.Contacts[at-1]; hasHeld(c) && c.SameShapes(touch) {
			return true
		}
	}
	return false
}
