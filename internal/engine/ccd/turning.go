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
	time         float64
	turnA, turnB float64 // how far each body had turned by then
}

// cannotSink reports whether a turning pair is sure to go no more than depth into each other, so that it needs no sweep.
func cannotSink(s *step.Step, p *step.Pair, d geom.Vec2, depth float64) bool {
	swing := s.Swing(p)
	if p.FirstContact == 0 && p.Axis.IsZero() {
		return d.Len()+swing <= p.Separation+depth
	}
	if p.FirstContact == 0 {
		return p.Separation+min(d.Dot(p.Axis), 0)-swing > -depth
	}
	sunk, sunkAtEnd := 0.0, 0.0
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		sunk, sunkAtEnd = max(sunk, -c.Separation), max(sunkAtEnd, -contact.EndSeparation(s, c, d))
	}
	// One plane keeps two convex shapes apart, for as long as they turn by little.
	if swing <= exact.ManifoldMargin && (p.Flags&step.LonePair != 0 || s.Body(p.A).IsLone() && s.Bodies[p.Other].IsLone()) {
		return sunkAtEnd <= depth
	}
	return sunk+d.Len()+swing <= depth
}

// allowedDepth returns how deep a turning pair may go with no hit.
func allowedDepth(s *step.Step, p *step.Pair) float64 {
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
	return depth
}

// sweepTurning finds the first hit of a turning pair, by conservative advancement.
func (w *Sweeper) sweepTurning(own *sweeperChunk, pair int32, d geom.Vec2) {
	s, p := w.s, &w.s.Pairs[pair]
	depth := allowedDepth(s, p)
	if cannotSink(s, p, d, depth) {
		return
	}
	var t turningHit
	result := unsure
	if p.Flags&step.LonePair != 0 {
		result = t.sweepLones(s, p, depth)
	}
	if result == unsure {
		result = t.sweepCompounds(s, &own.narrowphase, p, depth)
	}
	if result == misses {
		return
	}

	// A contact's separation is measured at the start of the tick.
	t.found.Separation = math.Inf(1)
	for i := range t.found.Count {
		point := &t.points.Points[i]
		point.Separation -= float64(t.time * s.Opening(p, point, t.found.Normal, d))
		t.found.Separation = min(t.found.Separation, point.Separation)
	}
	if !hasPlane(s, p, &t.found.Contact) {
		turnA, turnB := s.Turns(&p.Relation)
		t.turnA, t.turnB = float64(turnA*t.time), float64(turnB*t.time)
		own.turningHits = append(own.turningHits, t)
		own.hits = append(own.hits, hit{pair: pair, time: t.time, turning: int32(len(own.turningHits))})
	}
}

// outcome is that of a sweep.
type outcome uint8

const (
	unsure outcome = iota
	misses
	hits
)

// sweepLones settles the clear cases of a LonePair: a miss, or a square blow of two that had no contact.
func (t *turningHit) sweepLones(s *step.Step, p *step.Pair, depth float64) outcome {
	f := step.Flight(s, p)
	if p.FirstContact == 0 {
		if f.Misses(0) {
			return misses
		}
		if f.Strikes(&t.found, depth, exact.ManifoldMargin+s.Swing(p)) {
			a, b := s.Body(p.A).Compound, s.Body(p.B).Compound
			t.time, t.found.A.Value, t.found.B.Value = f.Time, a.LoneValue, b.LoneValue
			contact.SetManifold(s, &t.points, p, &t.found, f.Apart, geom.Vec2{})
			return hits
		}
	}
	if f.Misses(-depth) {
		return misses
	}
	return unsure
}

// sweepCompounds settles any case.
func (t *turningHit) sweepCompounds(s *step.Step, n *contact.Narrowphase, p *step.Pair, depth float64) outcome {
	motion, placed := s.Motion(p), n.Place(p, geom.Vec2{})
	impact, found := placed.TimeOfImpact(&motion, depth, s.Body(p.A).Flags&body.Dropping != 0)
	if !found {
		return misses
	}

	// The sweep found one point. The manifold there has both, if a face lands flat.
	t.time = impact.Time
	t.found = collide.Manifold{Contact: impact.Contact, Count: 1, Points: [2]collide.Point{{At: impact.Point, Separation: impact.Separation}}}
	placed = placed.After(&motion, impact.Time)
	best := exact.SameNormal
	for _, m := range n.Manifolds(&placed, exact.ManifoldMargin+s.Swing(p)) {
		if alike := m.Normal.Dot(impact.Normal); alike > best && m.Separation <= impact.Separation+exact.Graze {
			t.found, best = m, alike
		}
	}
	contact.SetManifold(s, &t.points, p, &t.found, placed.Offset.Add(placed.RotA.Apply(motion.CenterA)), placed.RotB.Apply(motion.CenterB))
	return hits
}

// acceptTurning adds a hit's contact. A row is true only for short turns, so a node that would
// go on to turn far stops turning at the hit: it spends the rest of the tick as it struck.
func (w *Sweeper) acceptTurning(pair int32, t *turningHit) {
	s, p := w.s, &w.s.Pairs[pair]
	w.rows.AddTurningTOI(pair, &t.found, &t.points)
	wholeA, wholeB := s.Turns(&p.Relation)
	stop := func(i, node int32, turn, whole float64) {
		a := &s.Angular[node]
		// A row takes a point along its tangent, which strays from the arc by r·θ²/2.
		if rest := math.Abs(whole) - math.Abs(turn); a.InvInertia > 0 && rest > 0 && float64(s.Angular[i].Reach*rest*rest) > 2*exact.Graze {
			a.Delta = turn + (a.Delta - whole)
		}
	}
	stop(p.A, p.NodeA, t.turnA, wholeA)
	stop(p.B, p.NodeB, t.turnB, wholeB)
}
