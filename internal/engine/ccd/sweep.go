// Package ccd is continuous collision detection. Dynamic bodies are swept against each other, and their
// hits become contacts for the solver. Against what it cannot move, a body collides and slides.
package ccd

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/contact"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// MaxRounds bounds the chain of collisions between dynamic bodies in one tick.
// What is left after that overlaps, and is pushed apart on the next.
const MaxRounds = 8

// In an island of more rows than largeIsland, every round is dear and finds another
// nudge somewhere. There, only fast pairs are swept after the first.
const largeIsland = 64

// Sweeper finds the collisions between dynamic bodies.
type Sweeper struct {
	s        *step.Step
	rows     *contact.Rows
	chunks   []sweeperChunk
	firstHit []float64 // by node: its time
}

type sweeperChunk struct {
	narrowphase contact.Narrowphase
	hits        []hit
	turningHits []turningHit
	_           parallel.Padding
}

// hit is a collision that is yet to be accepted.
type hit struct {
	collide.Contact
	pair    int32
	turning int32 // its turningHit, plus one
	time    float64
}

// NewSweeper returns the stage.
func NewSweeper(s *step.Step, rows *contact.Rows) *Sweeper {
	w := &Sweeper{s: s, rows: rows, chunks: step.PerChunk[sweeperChunk](s)}
	for i := range w.chunks {
		w.chunks[i].narrowphase = contact.NewNarrowphase(s)
	}
	return w
}

// Reserve makes room for a load.
func (w *Sweeper) Reserve(room step.Load) {
	for i := range w.chunks {
		buffer.Reserve(room.Events, &w.chunks[i].hits)
		if w.s.HasAngles {
			buffer.Reserve(room.Events, &w.chunks[i].turningHits)
		}
	}
}

// MarkLarge flags the nodes of the large ones among some islands.
func (w *Sweeper) MarkLarge(islands []solver.Island) {
	for i := range islands {
		if len(islands[i].Rows) > largeIsland {
			for _, node := range islands[i].Nodes {
				w.s.SolverBodies[node].Flags |= step.InLargeIsland
			}
		}
	}
}

// Run sweeps the pairs whose paths are new, and adds a contact for each hit that is the
// first for both bodies. The rest may never happen, and wait for the next round.
func (w *Sweeper) Run() {
	s := w.s
	w.firstHit = step.BySolverBody(s, w.firstHit)
	first, chunks := w.firstHit, w.chunks[:s.Run(step.PairWork*s.FirmPairs(), w)]
	eachHit := func(visit func(own *sweeperChunk, h *hit, a, b int32)) {
		for i := range chunks {
			for j := range chunks[i].hits {
				h := &chunks[i].hits[j]
				a, b := s.Pairs[h.pair].NodeA, s.Pairs[h.pair].NodeB
				if h.turning != 0 { // it may be with a wall, which has no first hit
					a, b = cmp.Or(a, b), cmp.Or(b, a)
				}
				visit(&chunks[i], h, a, b)
			}
		}
	}
	eachHit(func(_ *sweeperChunk, _ *hit, a, b int32) { first[a], first[b] = 1, 1 })
	eachHit(func(_ *sweeperChunk, h *hit, a, b int32) {
		first[a], first[b] = min(first[a], h.time), min(first[b], h.time)
	})
	eachHit(func(own *sweeperChunk, h *hit, a, b int32) {
		switch p := &s.Pairs[h.pair]; {
		case h.time > min(first[a], first[b])+exact.Settled && s.Round < MaxRounds-1 && !inLargeIsland(s, p):
			p.Flags |= step.SweepAgain
		case h.turning != 0:
			w.acceptTurning(h.pair, &own.turningHits[h.turning-1])
		default:
			w.rows.AddTOI(h.pair, &h.Contact)
		}
	})
}

// Do is a chunk of Run's search for hits.
func (w *Sweeper) Do(chunk, of int) {
	s, own := w.s, &w.chunks[chunk]
	n := &own.narrowphase
	own.hits, own.turningHits = own.hits[:0], own.turningHits[:0]
	from, to := parallel.Split(s.FirmPairs(), chunk, of)
	for at := from; at < to; at++ {
		i := s.FirmPair(at)
		p := &s.Pairs[i]
		inContact := p.Flags&step.Primitives != 0 && p.FirstContact != 0 // partsInContact, known before the sweep
		if p.Flags&step.Solid == 0 || inContact || !hasNewPath(s, p) || s.IsWall(p, false) && p.Flags&step.Turning == 0 {
			continue
		}
		p.Flags &^= step.SweepAgain
		if isSqueezed(s, p) {
			continue
		}
		d := s.Relative(s.Delta, &p.Relation)
		turns := p.Flags&step.Turning != 0
		if !turns && (p.StaysApart(d) || d.IsZero() || onlyJostles(s, p, d)) || s.AnyGeneral && springsSuffice(s, p, d) {
			continue
		}
		if turns {
			w.sweepTurning(own, i, d)
			continue
		}
		found := n.Sweep(p, geom.Vec2{}, d)
		if found && !hasPlane(s, p, &n.Contact) && !partsInContact(s, p, &n.Contact) {
			own.hits = append(own.hits, hit{Contact: n.Contact, pair: i, time: n.Hit.Time})
		}
	}
}

func inLargeIsland(s *step.Step, p *step.Pair) bool {
	return s.SolverBodies[p.NodeA].Flags&s.SolverBodies[p.NodeB].Flags&step.InLargeIsland != 0
}

// isSqueezed reports whether a pair of nodes is within a mass of overlapping bodies, or after the first round at its edge.
func isSqueezed(s *step.Step, p *step.Pair) bool {
	a, b := s.SolverBodies[p.NodeA].Flags, s.SolverBodies[p.NodeB].Flags
	return (a|b)&step.Squeezed != 0 && (a&b&step.Squeezed != 0 || s.Round > 1 && a&b&step.Awake != 0 && p.Flags&step.Tiles == 0)
}

// springsSuffice reports whether a pair within soft islands moves by less than the thinner body's half width.
// It cannot pass through, and the next tick's contact mends so slight an overlap.
func springsSuffice(s *step.Step, p *step.Pair, d geom.Vec2) bool {
	if s.SolverBodies[p.NodeA].Flags&s.SolverBodies[p.NodeB].Flags&step.Soft == 0 {
		return false
	}
	room := min(s.Thickness(p.A), s.Thickness(p.B)) - s.Swing(p)
	return room > 0 && exact.WellWithin(d, room)
}

// onlyJostles reports whether a pair is too slow to be worth another round: any overlap that comes of its delta is gone a tick later.
func onlyJostles(s *step.Step, p *step.Pair, d geom.Vec2) bool {
	return s.Round > 1 && inLargeIsland(s, p) && exact.Within(d, float64(exact.DepenetrationSpeed*s.DT))
}

// hasNewPath reports whether a pair has yet to be swept along its present deltas.
func hasNewPath(s *step.Step, p *step.Pair) bool {
	all := s.SolverBodies
	return s.Round == 1 || p.Flags&step.SweepAgain != 0 || all[all[p.A].Root].Round == s.Round || all[all[p.B].Root].Round == s.Round
}

// hasPlane reports whether a pair already has a contact with the plane that was found.
func hasPlane(s *step.Step, p *step.Pair, found *collide.Contact) bool {
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		if c := &s.Contacts[at-1]; c.Normal == found.Normal && math.Abs(c.Separation-found.Separation) <= exact.Touch {
			return true
		}
	}
	return false
}

// partsInContact reports whether the two parts that were found already have a contact. One plane keeps
// two convex shapes apart, so they can meet again only where the solver fell short, and a second would not help.
func partsInContact(s *step.Step, p *step.Pair, found *collide.Contact) bool {
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		if c := &s.Contacts[at-1]; c.Mine == found.A && c.Theirs == found.B && !c.Mine.Tile && !c.Theirs.Tile {
			return true
		}
	}
	return false
}
