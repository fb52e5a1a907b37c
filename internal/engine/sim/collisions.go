package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
)

// hit is a collision between two dynamic bodies that is yet to be accepted.
type hit struct {
	collide.Contact
	pair int32
	time float64
}

// sweepPairs finds the collisions between dynamic bodies. One counts only if
// it is the first for both; the rest may never happen, and wait for the next round.
func (w *World) sweepPairs() {
	mo := &w.motion
	mo.first = byMover(w, mo.first)
	workers := w.share(pairWork*len(w.pairs), (*findHits)(w))
	eachHit := func(visit func(*hit, *pair)) {
		for i := range workers {
			for j := range workers[i].hits {
				visit(&workers[i].hits[j], &w.pairs[workers[i].hits[j].pair])
			}
		}
	}
	eachHit(func(_ *hit, p *pair) { mo.first[p.nodeA], mo.first[p.nodeB] = 1, 1 })
	eachHit(func(h *hit, p *pair) {
		mo.first[p.nodeA], mo.first[p.nodeB] = min(mo.first[p.nodeA], h.time), min(mo.first[p.nodeB], h.time)
	})
	eachHit(func(h *hit, p *pair) {
		if h.time <= min(mo.first[p.nodeA], mo.first[p.nodeB])+exact.Settled || mo.round == maxRounds-1 || w.isCrowded(p) {
			w.strike(h.pair, &h.Contact)
		} else {
			p.flags |= again
		}
	})
}

type findHits World

func (job *findHits) Do(share, of int) {
	w := (*World)(job)
	k := &w.workers[share]
	k.hits = k.hits[:0]
	from, to := parallel.Split(len(w.pairs), share, of)
	for i := from; i < to; i++ {
		p := &w.pairs[i]
		if p.flags&solid == 0 || p.flags&simple != 0 && p.contacts != 0 || !w.isDue(p) || w.isWall(p, false) {
			continue
		}
		p.flags &^= again
		if d := w.relative(w.move, &p.link); !p.staysClear(d) && !d.IsZero() && !w.jostles(p, d) && k.sweep(p, geom.Vec2{}, d) && !w.knows(p, &k.struck) {
			k.hits = append(k.hits, hit{k.struck, int32(i), k.hit.Time})
		}
	}
}

func (w *World) isCrowded(p *pair) bool {
	return w.movers[p.nodeA].flags&w.movers[p.nodeB].flags&crowded != 0
}

// jostles reports whether a pair is too slow to be worth another round: any
// overlap that comes of its move is gone a tick later.
func (w *World) jostles(p *pair, d geom.Vec2) bool {
	return w.motion.round > crowdRounds && w.isCrowded(p) && exact.Within(d, float64(exact.DepenetrationSpeed*w.dt))
}

// isDue reports whether a pair has yet to be swept along its present moves.
func (w *World) isDue(p *pair) bool {
	round := w.motion.round
	return round == 1 || p.flags&again != 0 || w.movers[w.movers[p.a].root].round == round || w.movers[w.movers[p.b].root].round == round
}

// knows reports whether a pair already has a contact with the same plane.
func (w *World) knows(p *pair, found *collide.Contact) bool {
	for at := p.contacts; at != 0; at = w.contacts[at-1].next {
		if c := &w.contacts[at-1]; c.Normal == found.Normal && math.Abs(c.Separation-found.Separation) <= exact.Touch {
			return true
		}
	}
	return false
}

// strike adds the contact for a collision in the middle of the tick.
func (w *World) strike(pairIndex int32, found *collide.Contact) *contact {
	w.contacts = w.withContact(w.contacts, pairIndex, found)
	c := &w.contacts[len(w.contacts)-1]
	c.struck, c.run = true, max(found.Separation, 0)
	w.pairs[pairIndex].flags |= struck
	w.attach(int32(len(w.contacts) - 1))
	w.motion.seeds = append(w.motion.seeds, c.row)
	return c
}
