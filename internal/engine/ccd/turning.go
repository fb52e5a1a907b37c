package ccd

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// turningHit is what a hit has besides, if its pair turns.
type turningHit struct {
	found        collide.Manifold
	points       step.Manifold
	turnA, turnB float64 // how far each body had turned by then
}

// cannotSink reports whether a turning pair is sure to go no more than depth into each other, so that it needs no sweep.
func cannotSink(s *step.Step, p *step.Pair, d geom.Vec2, depth float64) bool {
	swing := s.Swing(p)
	if p.FirstContact == 0 && !p.Axis.IsZero() {
		return p.Separation+min(d.Dot(p.Axis), 0)-swing > -depth
	}
	sunk, sunkAtEnd := 0.0, 0.0
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		sunk, sunkAtEnd = max(sunk, -c.Separation), max(sunkAtEnd, -contact.EndSeparation(s, c, d))
	}
	// One plane keeps two convex shapes apart, for as long as they turn by little.
	if p.FirstContact != 0 && swing <= exact.ManifoldMargin && s.Body(p.A).IsLone() && s.Bodies[p.Other].IsLone() {
		return sunkAtEnd <= depth
	}
	return sunk+d.Len()+swing <= depth
}

// sweepTurning finds the first hit of a turning pair, by conservative advancement.
func (w *Sweeper) sweepTurning(own *sweeperChunk, pair int32) {
	s, n, p := w.s, &own.narrowphase, &w.s.Pairs[pair]
	// What is in contact already may stay as deep as it is. A soft contact also gives a little.
	depth := exact.Graze
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		if c.Soft {
			depth = max(depth, exact.ManifoldMargin-c.Separation)
		} else if !c.TOI {
			depth = max(depth, exact.Graze-c.Separation)
		}
	}
	if cannotSink(s, p, s.Relative(s.Delta, &p.Relation), depth) {
		return
	}
	motion, placed := s.Motion(p), n.Place(p, geom.Vec2{})
	impact, found := placed.TimeOfImpact(&motion, depth, s.Body(p.A).Flags&body.Dropping != 0)
	if !found {
		return
	}

	// The sweep found one point. The manifold there has both, if a face lands flat.
	t := turningHit{turnA: float64(motion.TurnA * impact.Time), turnB: float64(motion.TurnB * impact.Time)}
	t.found = collide.Manifold{Contact: impact.Contact, Count: 1, Points: [2]collide.Point{{At: impact.Point, Separation: impact.Separation}}}
	placed = placed.After(&motion, impact.Time)
	best := exact.SameNormal
	for _, m := range n.Manifolds(&placed, exact.ManifoldMargin+s.Swing(p)) {
		if alike := m.Normal.Dot(impact.Normal); alike > best && m.Separation <= impact.Separation+exact.Graze {
			t.found, best = m, alike
		}
	}
	contact.SetManifold(s, &t.points, p, &t.found, placed.Offset.Add(placed.RotA.Apply(motion.CenterA)), placed.RotB.Apply(motion.CenterB))

	// A contact's separation is measured at the start of the tick.
	t.found.Separation = math.Inf(1)
	for i := range t.found.Count {
		point := &t.points.Points[i]
		point.Separation -= float64(impact.Time * s.Opening(p, point, t.found.Normal, motion.Move))
		t.found.Separation = min(t.found.Separation, point.Separation)
	}
	if !hasPlane(s, p, &t.found.Contact) {
		own.turningHits = append(own.turningHits, t)
		own.hits = append(own.hits, hit{pair: pair, time: impact.Time, turning: int32(len(own.turningHits))})
	}
}

// acceptTurning adds a hit's contact. A row is true only for short turns, so a node that would
// go on to turn far stops turning at the hit: it spends the rest of the tick as it struck.
func (w *Sweeper) acceptTurning(pair int32, t *turningHit) {
	s, p := w.s, &w.s.Pairs[pair]
	w.rows.AddTurningTOI(pair, &t.found, &t.points)
	stop := func(i int32, turn float64) {
		a := &s.Angular[i]
		// A row takes a point along its tangent, which strays from the arc by r·θ²/2.
		if rest := math.Abs(a.Delta) - math.Abs(turn); a.InvInertia > 0 && rest > 0 && float64(a.Reach*rest*rest) > 2*exact.Graze {
			a.Delta = turn
		}
	}
	stop(p.A, t.turnA)
	stop(p.B, t.turnB)
}
