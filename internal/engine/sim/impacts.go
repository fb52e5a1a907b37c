package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// solveImpacts finds what touches now that the bodies have moved, and changes
// the velocities of those that have just met.
func (w *World) solveImpacts() {
	mo := &w.motion
	mo.seeds = mo.seeds[:0]
	pairs, moves := w.pairs, w.move
	for i := range pairs {
		if p := &pairs[i]; p.flags&solid != 0 && !p.liesStill(moves) {
			w.review(int32(i))
		}
	}
	if len(mo.seeds) == 0 {
		return
	}
	for _, row := range w.backstops {
		w.aimBackstop(row, w.vel)
	}
	w.solveImpact(w.solver.Find(mo.seeds))
}

// review sets the state of each of a pair's contacts, and adds those that it has only now come to touch.
func (w *World) review(index int32) {
	p := &w.pairs[index]
	d := w.relative(w.move, &p.link)
	if p.staysClear(d) || d.IsZero() && p.flags&(struck|late) == 0 && (p.flags&simple != 0 || w.body(p.a).Flags&Dropping == 0) {
		return
	}
	for at := p.contacts; at != 0; at = w.contacts[at-1].next {
		c := &w.contacts[at-1]
		if c.Separation, c.state = c.Separation+d.Dot(c.Normal), lapsed; !c.struck || c.Separation > exact.Touch {
			continue
		}
		if p.flags&late != 0 {
			w.motion.near = append(w.motion.near, p.other)
		} else {
			c.state, w.motion.seeds = grazed, append(w.motion.seeds, c.row)
		}
	}
	if p.flags&late == 0 {
		found := w.workers[0].touching(p, d)
		for i := range found {
			w.confirm(index, &found[i], d)
		}
	}
}

// confirm marks the contact that still holds as found, or adds it.
func (w *World) confirm(index int32, found *collide.Contact, d geom.Vec2) {
	p := &w.pairs[index]
	var touch Touch
	w.describe(&touch, p, found)
	var same *contact
	for at := p.contacts; at != 0; at = w.contacts[at-1].next {
		c := &w.contacts[at-1]
		if c.struck && c.state == lapsed || !c.continues(&touch) {
			continue
		}
		// Of several hits on one surface the first, which is listed last, stands for them all.
		if same != nil && same.state == grazed && c.state == grazed {
			same.state = lapsed
		}
		if same == nil || same.state != grazed && c.state != holding {
			same = c
		}
	}
	switch {
	case same != nil && (same.state != holding || same.Normal == touch.Normal):
		if !found.Marginal || same.struck && same.Normal == found.Normal || sustains(&same.Touch, found) {
			if same.Normal != touch.Normal {
				same.resumes = 0
			}
			same.state, same.Normal, same.Separation, same.Mine, same.Theirs = holding, touch.Normal, touch.Separation, touch.Mine, touch.Theirs
		}
	case found.Marginal, found.OneWay && d.Dot(found.Normal) > 0: // it is only passing through
	default:
		w.strike(index, found).run = max(-d.Dot(found.Normal), 0)
	}
}

func (w *World) solveImpact(islands []solver.Island, all solver.Island) {
	for _, row := range all.Rows {
		r := &w.solver.Rows[row]
		r.NormalImpulse, r.TangentImpulse = 0, 0
		switch from := w.sourceOf(row); {
		case from == backstopSource:
		case from < 0:
			w.aimBondVelocity(&w.bonds[from.bond()])
		case w.contacts[from].state == lapsed:
			r.Target, r.Friction = solver.Disabled, 0
		default:
			w.aimVelocity(&w.contacts[from], true)
		}
	}
	// An impact moves a ship's hull, and not those in it.
	for _, node := range all.Nodes {
		if w.tied && w.movers[node].flags&host != 0 {
			w.weigh(node, false)
			w.ties[node].jolt = w.vel[node]
		}
	}
	w.loosen(islands)
	w.solver.Solve(w.vel, w.invMass, w.Crew)
	for _, node := range all.Nodes {
		if w.tied && w.movers[node].flags&host != 0 {
			w.ties[node].jolt = w.vel[node].Sub(w.ties[node].jolt)
		}
	}
	for _, row := range all.Rows {
		if from, r := w.sourceOf(row), &w.solver.Rows[row]; from >= 0 {
			if w.takeImpulse(&w.contacts[from], r); w.tied {
				w.creditContact(&w.contacts[from], r)
			}
		} else if from != backstopSource {
			w.takeBondImpulse(&w.bonds[from.bond()], row, r)
		}
	}
}

// liesStill is a quick test for the usual pair in a pile, of which nothing has changed since the start of the tick.
func (p *pair) liesStill(moves []geom.Vec2) bool {
	return p.plain && p.flags&(simple|struck|late) == simple && moves[p.nodeA] == moves[p.nodeB]
}
