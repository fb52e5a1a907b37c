package ccd

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/pairs"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// maxSegments is how many straight stretches a slide may have. After that the body is stuck.
const maxSegments = 8

// Slider is collide-and-slide: it cuts a root's delta down to what its walls allow. Each hit on
// the way adds a plane, and the path then heads for the allowed point nearest to the wanted end.
type Slider struct {
	s           *step.Step
	pairs       *pairs.Finder
	rows        *contact.Rows
	narrowphase contact.Narrowphase

	walls   []wall        // of the root in hand
	planes  solver.Planes // likewise
	corners []Corner      // of all paths
	paths   []body.Span   // of corners, by node
}

// wall is a pair whose other body does not give way during a slide.
type wall struct {
	pair     int32
	priority uint8 // in a crush
	ignored  bool
	delta    geom.Vec2 // its own, as the sliding body's parent sees it
}

// Corner is a turn in a path: how far the body had come, and at what fraction of the tick.
type Corner struct {
	At   geom.Vec2
	Time float64
}

// NewSlider returns the stage.
func NewSlider(s *step.Step, finder *pairs.Finder, rows *contact.Rows) *Slider {
	return &Slider{s: s, pairs: finder, rows: rows, narrowphase: contact.NewNarrowphase(s)}
}

// Reserve makes room for a load.
func (sl *Slider) Reserve(room step.Load) {
	buffer.Reserve(room.Events/8+step.FewItems, &sl.corners)
	buffer.Reserve(step.FewItems, &sl.walls)
	buffer.Reserve(step.FewItems, &sl.planes)
}

// Reset forgets the last tick's paths.
func (sl *Slider) Reset() { sl.corners = sl.corners[:0] }

// Corners returns those of a node's path.
func (sl *Slider) Corners(node int32) []Corner {
	if sl.s.SolverBodies[node].Flags&step.HasCorners == 0 {
		return nil
	}
	path := sl.paths[node]
	return sl.corners[path.Start : path.Start+path.Count]
}

// SlideCarriers slides the roots that carry a frame, and whose deltas are new in this round.
func (sl *Slider) SlideCarriers() { sl.slideChanged(true) }

// SlideOthers slides the rest of those whose deltas are new.
func (sl *Slider) SlideOthers() { sl.slideChanged(false) }

func (sl *Slider) slideChanged(carriers bool) {
	s, roots := sl.s, sl.s.Changed
	if s.Round == 1 {
		roots = s.Sliders
	}
	for _, root := range roots {
		if flags := s.SolverBodies[root].Flags; flags&step.HasWalls != 0 && (flags&step.CarriesFrame != 0) == carriers {
			sl.slide(root, false)
		}
	}
}

// SlideLast slides the roots of one rank for the last time, with dynamic tilemaps as walls too.
func (sl *Slider) SlideLast(rank step.Rank) {
	s := sl.s
	for root := range s.Count() {
		sb := &s.SolverBodies[root]
		if sb.Rank == rank && (sb.Flags&step.HasTileWalls != 0 || sb.Flags&step.HasWalls != 0 && sb.Round == s.Round) {
			sl.slide(root, true)
		}
	}
}

// slide starts again whenever the new path leaves its bounds and finds more pairs, which may be walls.
func (sl *Slider) slide(root int32, last bool) {
	s, want := sl.s, sl.s.Delta[root]
	for range maxSegments {
		s.Delta[root] = want
		moves := sl.findWalls(root, last)
		if !moves {
			return
		}
		first := len(sl.corners)
		end, cornerBounds := sl.trace(root, &want)
		if len(sl.corners) > first {
			sl.paths = step.BySolverBody(s, sl.paths)
			sl.paths[root] = body.Span{Start: int32(first), Count: int32(len(sl.corners) - first)}
			s.SolverBodies[root].Flags |= step.HasCorners
		}
		if end == s.Delta[root] && cornerBounds == (geom.Rect{}) {
			return
		}
		s.Delta[root] = end
		s.MarkChanged(root)
		known := len(s.Pairs)
		sl.pairs.Enlarge(root, cornerBounds)
		if len(s.Pairs) == known {
			return
		}
	}
}

// findWalls lists a root's walls, and the planes of those that it starts against. It reports whether it moves relative to any.
func (sl *Slider) findWalls(root int32, last bool) (moves bool) {
	s := sl.s
	sl.walls, sl.planes = sl.walls[:0], sl.planes[:0]
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		for at := s.SolverBodies[i].FirstPair; at != 0; at = s.Pairs[at-1].Next {
			p := &s.Pairs[at-1]
			if !s.IsWall(p, last) || p.Flags&step.Turning != 0 {
				continue
			}
			d := s.Relative(s.Delta, &p.Relation)
			w := wall{pair: at - 1, priority: s.CrushPriority(p), delta: s.Delta[root].Sub(d)}
			sl.walls, moves = append(sl.walls, w), moves || !d.IsZero()
			for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
				if c := &s.Contacts[at-1]; !c.TOI {
					// Bringing it out of an overlap is the solver's job; here it only gets no deeper.
					sl.planes = sl.planes.With(w.plane(c.Normal, max(c.Separation, 0)))
				}
			}
		}
	}
	for _, axis := range [...]geom.Vec2{{X: 1}, {Y: 1}} {
		if moves && s.InvMass[root].Dot(axis) == 0 { // a locked axis is two planes that face each other
			sl.planes = sl.planes.With(solver.Plane{Normal: axis, Priority: step.OwnPriority}).With(solver.Plane{Normal: axis.Neg(), Priority: step.OwnPriority})
		}
	}
	return moves
}

// plane returns the constraint on the end of a path: (end − wall's delta)·n ≥ −separation.
func (w *wall) plane(normal geom.Vec2, separation float64) solver.Plane {
	return solver.Plane{Normal: normal, Offset: w.delta.Dot(normal) - separation, Priority: w.priority}
}

// trace follows a root's path, segment by segment. It returns the end and a box
// round the corners, and takes what friction costs out of the wanted delta.
func (sl *Slider) trace(root int32, wanted *geom.Vec2) (end geom.Vec2, cornerBounds geom.Rect) {
	var at geom.Vec2
	var strongest *wall // of those that it has hit
	target, time := *wanted, 0.0
	for segments := 1; ; segments++ {
		end = exact.RoundVec(step.Capped(sl.planes.Nearest(target)))
		w, hit, found := sl.firstHit(at, end, time)
		if w == nil {
			return end, cornerBounds
		}
		// A contact's separation is measured at the start of the tick.
		found.Separation -= at.Sub(w.delta.Scale(time)).Dot(found.Normal)
		if shape.IsAxis(found.Normal) {
			found.Separation = exact.Round(found.Separation)
		}
		corner := at.Lerp(end, hit.Time)
		if time > 0 {
			cornerBounds = cornerBounds.Union(geom.Rect{Min: at, Max: at}).Union(geom.Rect{Min: corner, Max: corner})
		}
		at, time = corner, time+float64((1-time)*hit.Time)
		sl.corners = append(sl.corners, Corner{at, time})
		if !hasPlane(sl.s, &sl.s.Pairs[w.pair], &found) {
			c := sl.rows.AddTOI(w.pair, &found)
			lost := exact.RoundVec(sl.friction(c, root, end.Sub(at).Sub(w.delta.Scale(1-time)), 1-time))
			target, *wanted = target.Sub(lost), wanted.Sub(lost)
		}
		plane := w.plane(found.Normal, found.Separation)
		sl.planes = sl.planes.With(plane)
		if strongest == nil || w.priority >= strongest.priority {
			strongest = w
		}
		crushed := sl.planes.Nearest(target).Dot(plane.Normal) < plane.Offset-exact.Touch
		stronger := func(p solver.Plane) bool { return p.Priority > w.priority && p.Priority != step.OwnPriority }
		if crushed && slices.ContainsFunc(sl.planes, stronger) {
			w.ignored = true // it goes on through its victim
		} else if crushed || segments >= maxSegments {
			// Stuck, it goes along with the strongest, unless one that is stronger still is in the way.
			target, segments = at.Add(strongest.delta.Scale(1-time)), 0
			sl.ignoreUpTo(strongest.priority)
		}
	}
}

func (sl *Slider) ignoreUpTo(priority uint8) {
	sl.planes = slices.DeleteFunc(sl.planes, func(p solver.Plane) bool { return p.Priority <= priority })
	for i := range sl.walls {
		sl.walls[i].ignored = sl.walls[i].ignored || sl.walls[i].priority <= priority
	}
}

// firstHit sweeps the segment that runs from at, a fraction time into the tick, to end.
func (sl *Slider) firstHit(at, end geom.Vec2, time float64) (first *wall, hit shape.Hit, found collide.Contact) {
	n := &sl.narrowphase
	for i := range sl.walls {
		w := &sl.walls[i]
		start := at.Sub(w.delta.Scale(time))
		d := end.Sub(w.delta).Sub(start)
		if w.ignored || d.IsZero() {
			continue
		}
		hits := n.Sweep(&sl.s.Pairs[w.pair], start, d)
		if hits && (first == nil || n.Hit.Before(&hit)) {
			first, hit, found = w, n.Hit, n.Contact
		}
	}
	return first, hit, found
}

// friction returns what Coulomb's law takes from the rest of a path that has hit a wall:
//
//	lost = clamp(rest·n⊥ − tangent speed·time left, ±μ·(−rest·n))
func (sl *Slider) friction(c *step.Contact, root int32, rest geom.Vec2, timeLeft float64) geom.Vec2 {
	s := sl.s
	if s.SolverBodies[root].Flags&step.HasPending != 0 && !s.Displacement(root).IsZero() {
		return geom.Vec2{} // friction acts on velocity, and a displacement has none
	}
	tangent, limit := c.Normal.Perp(), max(float64(c.Friction*-rest.Dot(c.Normal)), 0)
	slip := rest.Dot(tangent) - float64(c.TangentSpeed*s.DT*timeLeft)
	return s.Body(root).Options().Locks().Zero(tangent.Scale(min(max(slip, -limit), limit)))
}
