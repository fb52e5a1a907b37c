package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/solver"
)

// riders is the scratch of inheritThrust.
type riders struct {
	gain  []command // by node
	state []riderState
	queue []int32
}

// command is how the game has just moved a kinematic body.
type command struct{ thrust, step geom.Vec2 }

type riderState uint8

const (
	unreached riderState = iota
	riding
	braked // it also leans on something immovable whose velocity has not changed alike
)

// inheritThrust passes the game's change to a kinematic body's velocity, and any
// step, on to whatever stands on it, and up each stack. So a lift can reverse without
// throwing its riders off or leaving them behind.
func (w *World) inheritThrust() {
	r := &w.riders
	r.gain, r.state, r.queue = byMover(w, r.gain), byMover(w, r.state), r.queue[:0]
	clear(r.state)
	w.eachLoadOnAnchor(func(node int32, normal geom.Vec2, given command) {
		if r.state[node] == unreached && given != (command{}) && w.supports(node, normal) {
			r.state[node], r.gain[node], r.queue = riding, given, append(r.queue, node)
		}
	})
	if len(r.queue) == 0 {
		return
	}
	w.eachLoadOnAnchor(func(node int32, _ geom.Vec2, given command) {
		if r.state[node] == unreached || r.gain[node] != given {
			r.state[node] = braked
		}
	})
	for i := 0; i < len(r.queue); i++ {
		node := r.queue[i]
		if r.state[node] != riding {
			continue
		}
		w.vel[node] = w.vel[node].Add((w.body(node).wrote() | w.body(node).options.Lock).without(r.gain[node].thrust))
		if step := r.gain[node].step; !step.IsZero() {
			w.Push(w.movers[node].slot, geom.Vec2{}, step)
			w.movers[node].flags |= nudged
		}
		w.solver.Neighbours(node, func(row, other int32, push geom.Vec2) {
			from := w.sourceOf(row)
			if other != solver.Static && r.state[other] == unreached && from >= 0 && w.contacts[from].NormalImpulse > 0 && w.supports(other, push) {
				r.state[other], r.gain[other], r.queue = riding, r.gain[node], append(r.queue, other)
			}
		})
	}
}

// eachLoadOnAnchor visits the contacts by which something immovable pushed a
// node on the last tick, with the game's change to that thing's velocity since.
func (w *World) eachLoadOnAnchor(visit func(node int32, normal geom.Vec2, given command)) {
	for i := range w.contacts {
		c := &w.contacts[i]
		p := &w.pairs[c.pair]
		if p.nodeB != solver.Static {
			continue
		}
		old := w.Touches(w.body(p.a))
		if at := find(old, &c.Touch); at < 0 || !old[at].Loaded {
			continue
		}
		var given command
		for at := w.movers[p.b].root; at != p.common; at = w.movers[at].frame {
			if e := &w.Extras[w.movers[at].slot]; w.movers[at].flags&free == 0 {
				given = command{given.thrust.Add(e.Thrust), given.step.Add(e.Step)}
			}
		}
		visit(p.nodeA, c.Normal, given)
	}
}
