package sim

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/solver"
)

// wall is a pair whose other body does not give way during a slide.
type wall struct {
	pair  int32
	rank  uint8
	drift geom.Vec2 // its move, as the sliding body's frame sees it
}

// maxLegs is how often a slide may turn. After that the body is stuck.
const maxLegs = 8

// isWall reports whether a pair's owner slides along the other. A dynamic
// tilemap is a wall only at the last, when the solver has had its say.
func (w *World) isWall(p *pair, last bool) bool {
	return p.nodeA != solver.Static && p.nodeA == w.movers[p.a].root &&
		(p.nodeB == solver.Static || last && w.Bodies[p.other].tiled())
}

// slideChanged slides what has a new move. Ships go first, for their passengers' paths follow from theirs.
func (w *World) slideChanged() {
	if w.tied {
		w.slideDue(host)
		w.widenChanged()
	}
	w.slideDue(0)
	w.pairEscaped()
}

func (w *World) slideDue(hosts moverFlags) {
	due := w.motion.changed
	if w.motion.round == 1 {
		due = w.motion.sliders
	}
	for _, m := range due {
		if w.movers[m].flags&(slides|host) == slides|hosts {
			w.slide(m, false)
		}
	}
}

// slideLast settles ships, then other tilemaps, then the rest, each against those before it.
func (w *World) slideLast() {
	mo := &w.motion
	for _, rank := range [...]rank{shipRank, tilesRank, plainRank} {
		if !mo.boarded && len(mo.changed) == 0 {
			return
		}
		changes := len(mo.changed)
		for m := range w.movers {
			if mv := &w.movers[m]; mv.rank == rank && (mv.flags&boards != 0 || mv.flags&slides != 0 && mv.round == mo.round) {
				w.slide(int32(m), true)
			}
		}
		if len(mo.changed) > changes {
			w.widenChanged()
		}
	}
}

// slide cuts a root's move down to what its walls allow. Where the new path
// leaves its bounds there may be more walls, so it goes again.
func (w *World) slide(root int32, last bool) {
	mo, want := &w.motion, w.move[root]
	for range maxLegs {
		if !w.findWalls(root, want, last) {
			return
		}
		first := len(mo.turns)
		end, lean := w.follow(root, &want)
		if len(mo.turns) > first {
			mo.paths = byMover(w, mo.paths)
			mo.paths[root] = span{int32(first), int32(len(mo.turns) - first)}
			w.movers[root].flags |= bent
		}
		if end == w.move[root] && lean == (geom.Rect{}) {
			return
		}
		w.move[root] = end
		w.noteMoved(root)
		if pairs := len(w.pairs); !w.widenGroup(root, lean) || len(w.pairs) == pairs {
			return
		}
	}
}

// findWalls lists a root's walls and the planes of those that it starts
// against. It reports whether there is any work to do.
func (w *World) findWalls(root int32, want geom.Vec2, last bool) (moves bool) {
	mo := &w.motion
	mo.walls, mo.planes, w.move[root] = mo.walls[:0], mo.planes[:0], want
	for m := root; m != 0; m = w.movers[m].fellow {
		for at := w.movers[m].pairs; at != 0; at = w.pairs[at-1].next {
			p := &w.pairs[at-1]
			if !w.isWall(p, last) {
				continue
			}
			d := w.relative(w.move, &p.link)
			moves = moves || !d.IsZero()
			found := wall{at - 1, w.anchorRank(p), want.Sub(d)}
			mo.walls = append(mo.walls, found)
			for at := p.contacts; at != 0; at = w.contacts[at-1].next {
				if c := &w.contacts[at-1]; !c.struck {
					// Bringing it out of an overlap is the solver's job; here it only gets no deeper.
					mo.planes = mo.planes.With(found.plane(c.Normal, max(c.Separation, 0)))
				}
			}
		}
	}
	for _, axis := range [...]geom.Vec2{{X: 1}, {Y: 1}} {
		if moves && w.invMass[root].Dot(axis) == 0 {
			mo.planes = mo.planes.With(solver.Plane{Normal: axis, Priority: ownAnchor}).With(solver.Plane{Normal: axis.Neg(), Priority: ownAnchor})
		}
	}
	return moves
}

func (wl *wall) plane(normal geom.Vec2, gap float64) solver.Plane {
	return solver.Plane{Normal: normal, Offset: wl.drift.Dot(normal) - gap, Priority: wl.rank}
}

// follow traces a root's path, leg by leg. Each hit adds a plane that the end
// of the path must respect. It returns that end and a box round the turns, and
// takes what friction costs out of the wish.
func (w *World) follow(root int32, wish *geom.Vec2) (end geom.Vec2, lean geom.Rect) {
	mo, want := &w.motion, *wish
	var at geom.Vec2
	var strongest *wall // of those that it has hit
	time := 0.0
	for legs := 1; ; legs++ {
		end = exact.RoundVec(capped(mo.planes.Nearest(want)))
		wl, h, found := w.firstWall(at, end, time)
		if wl == nil {
			return end, lean
		}
		if found.Separation -= at.Sub(wl.drift.Scale(time)).Dot(found.Normal); shape.IsAxis(found.Normal) {
			found.Separation = exact.Round(found.Separation)
		}
		if time > 0 {
			lean = lean.Union(geom.Rect{Min: at, Max: at}).Union(geom.Rect{Min: at.Lerp(end, h.Time), Max: at.Lerp(end, h.Time)})
		}
		at, time = at.Lerp(end, h.Time), time+float64((1-time)*h.Time)
		mo.turns = append(mo.turns, bend{at, time})
		plane := wl.plane(found.Normal, found.Separation)
		if !w.knows(&w.pairs[wl.pair], &found) {
			lost := exact.RoundVec(w.rub(w.strike(wl.pair, &found), root, end.Sub(at).Sub(wl.drift.Scale(1-time)), 1-time))
			want, *wish = want.Sub(lost), wish.Sub(lost)
		}
		mo.planes = mo.planes.With(plane)
		if strongest == nil || wl.rank >= strongest.rank {
			strongest = wl
		}
		crushed := mo.planes.Nearest(want).Dot(plane.Normal) < plane.Offset-exact.Touch
		switch stronger := func(p solver.Plane) bool { return p.Priority > wl.rank && p.Priority != ownAnchor }; {
		case crushed && slices.ContainsFunc(mo.planes, stronger):
			wl.pair = -1 // it goes on through its victim
		case crushed || legs >= maxLegs:
			// Stuck, it goes along with the strongest, unless one that is stronger still is in the way.
			want, legs = at.Add(strongest.drift.Scale(1-time)), 0
			w.ignoreWalls(strongest.rank)
		}
	}
}

func (w *World) ignoreWalls(upTo uint8) {
	mo := &w.motion
	mo.planes = slices.DeleteFunc(mo.planes, func(p solver.Plane) bool { return p.Priority <= upTo })
	for i := range mo.walls {
		if mo.walls[i].rank <= upTo {
			mo.walls[i].pair = -1
		}
	}
}

// firstWall sweeps the leg that runs from at, a fraction time into the tick, to end.
func (w *World) firstWall(at, end geom.Vec2, time float64) (first *wall, hit shape.Hit, found collide.Contact) {
	for i := range w.motion.walls {
		wl := &w.motion.walls[i]
		start := at.Sub(wl.drift.Scale(time))
		d := end.Sub(wl.drift).Sub(start)
		if wl.pair < 0 || d.IsZero() {
			continue
		}
		if k := &w.workers[0]; k.sweep(&w.pairs[wl.pair], start, d) && (first == nil || k.hit.Before(&hit)) {
			first, hit, found = wl, k.hit, k.struck
		}
	}
	return first, hit, found
}

// rub returns what friction takes from the rest of a move that has hit a wall.
func (w *World) rub(c *contact, root int32, rest geom.Vec2, timeLeft float64) geom.Vec2 {
	if w.movers[root].flags&nudged != 0 && !w.step(root).IsZero() {
		return geom.Vec2{} // friction acts on velocity, and a step has none
	}
	tangent := c.Normal.Perp()
	limit := max(float64(c.friction*-rest.Dot(c.Normal)), 0)
	slip := rest.Dot(tangent) - float64(c.belt*w.dt*timeLeft)
	return w.body(root).options.Lock.without(tangent.Scale(min(max(slip, -limit), limit)))
}

// bend is a turn in a path: how far the body had come, and at what fraction of the tick.
type bend struct {
	at   geom.Vec2
	time float64
}

func (w *World) bends(node int32) []bend {
	if w.movers[node].flags&bent == 0 {
		return nil
	}
	path := w.motion.paths[node]
	return w.motion.turns[path.start : path.start+path.count]
}
