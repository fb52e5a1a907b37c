package ccd

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/pairs"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Guard keeps nodes from going through walls where either turns. It is to those pairs what the last slide is to the rest.
type Guard struct {
	s           *step.Step
	pairs       *pairs.Finder
	narrowphase contact.Narrowphase
}

// NewGuard returns the stage.
func NewGuard(s *step.Step, finder *pairs.Finder) *Guard {
	return &Guard{s: s, pairs: finder, narrowphase: contact.NewNarrowphase(s)}
}

// Run guards the roots of one rank. Static walls go last, so they win a crush. Where the new path finds more pairs, it starts again.
func (g *Guard) Run(rank step.Rank) {
	s := g.s
	for root := range s.Count() {
		if sb := &s.SolverBodies[root]; sb.Rank != rank || sb.Flags&step.HasTurningWalls == 0 || g.isClear(root) {
			continue
		}
		for range maxSegments {
			known := len(s.Pairs)
			for priority := step.KinematicPriority; priority <= step.StaticPriority; priority++ {
				g.guardGroup(root, priority)
			}
			if len(s.Pairs) == known {
				break
			}
		}
	}
}

// isClear is a quick test of whether a root is too far from all its walls to need guarding.
func (g *Guard) isClear(root int32) bool {
	s := g.s
	for at := s.SolverBodies[root].FirstPair; at != 0; at = s.Pairs[at-1].Next {
		p := &s.Pairs[at-1]
		if p.Flags&(step.Turning|step.LonePair) == step.Turning && !cannotSink(s, p, s.Relative(s.Delta, &p.Relation), 2*exact.Graze) {
			return false
		}
	}
	return s.SolverBodies[root].NextWelded == 0
}

func (g *Guard) guardGroup(root int32, priority uint8) {
	s := g.s
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		for at := s.SolverBodies[i].FirstPair; at != 0; at = s.Pairs[at-1].Next {
			if p := &s.Pairs[at-1]; p.Flags&step.Turning != 0 && s.IsWall(p, true) && s.CrushPriority(p) == priority {
				g.guard(root, p)
			}
		}
	}
}

// guard does nothing unless a root would sink into a wall by a good part of its own thickness, which a
// solve that has worked never allows. Then it stops at the touch, and the wall carries it for the rest of the tick.
func (g *Guard) guard(root int32, p *step.Pair) {
	s, b := g.s, g.s.Body(p.A)
	depth := min(max(b.Thickness()/4, 2*exact.Graze), exact.MaxSink)
	if cannotSink(s, p, s.Relative(s.Delta, &p.Relation), depth) {
		return
	}
	motion, placed := s.Motion(p), g.narrowphase.Place(p, geom.Vec2{})
	placed.Strict = !startsDeeper(s, p, 2*depth) // or it could not be brought out through the next tile
	if p.FirstContact == 0 {                     // or it would hold up for good what the sweep lets through, and no contact stops
		placed.OneWayDepth = exact.Graze
	}
	impact, found := placed.TimeOfImpact(&motion, depth, b.Flags&body.Dropping != 0)
	if !found {
		return
	}
	apart := placed.Offset.Add(placed.RotA.Apply(motion.CenterA)).Sub(placed.RotB.Apply(motion.CenterB))
	carried := float64(motion.TurnB * (1 - impact.Time))
	move := shape.RotOf(carried).Apply(apart.Add(motion.Move.Scale(impact.Time))).Sub(apart)
	g.shift(root, move.Sub(motion.Move))
	if a := &s.Angular[root]; a.InvInertia > 0 {
		a.Delta = float64(motion.TurnA*impact.Time) + carried + (a.Delta - motion.TurnA)
	}
	g.pushOut(root, p, &placed, float64(depth/2))
	s.MarkChanged(root)
	s.SolverBodies[root].Flags &^= step.HasCorners
	g.pairs.Enlarge(root, geom.Rect{})
}

// startsDeeper reports whether a pair began the tick with more than some overlap.
func startsDeeper(s *step.Step, p *step.Pair, depth float64) bool {
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		if c := &s.Contacts[at-1]; !c.TOI && c.Separation < -depth {
			return true
		}
	}
	return false
}

// pushOut leaves a root that has been stopped no more than some depth in the wall, so that it cannot work its way in over
// the ticks. It is deeper if a tip went down a seam, or if the wall carried it round and it did not turn as well.
func (g *Guard) pushOut(root int32, p *step.Pair, start *collide.Pair, allowed float64) {
	for range maxSegments {
		motion := g.s.Motion(p)
		end := start.After(&motion, 1)
		var normal geom.Vec2
		depth := allowed + exact.Touch
		for _, m := range g.narrowphase.Manifolds(&end, 0) {
			if !m.Marginal && -m.Separation > depth {
				normal, depth = m.Normal, -m.Separation
			}
		}
		if normal.IsZero() {
			return
		}
		g.shift(root, normal.Scale(depth-allowed))
	}
}

func (g *Guard) shift(root int32, by geom.Vec2) {
	s := g.s
	s.Delta[root] = exact.RoundVec(step.Capped(s.Delta[root].Add(s.Body(root).Options().Locks().Zero(by))))
}
