package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// A ship is immovable to its passengers, and their velocities are relative to
// it: so they share whatever changes the ship's velocity, with no work at all.
// Two things then keep momentum. Whatever the ship did to a passenger is paid
// back at the end of the tick, to ship and passengers together. And an impact
// moves the hull alone, so that jolt is taken back out of the passengers.

// credit records an impulse on a link's first mover, and its opposite on the second.
func (w *World) credit(l *link, impulse geom.Vec2) {
	give := func(m, node int32, impulse geom.Vec2) {
		if w.ties[m].strain = w.ties[m].strain.Add(impulse); w.outermost(l, node) != node {
			// It came from outside the ship, so the ship owes nothing for it.
			w.ties[node].expected = w.ties[node].expected.Add(impulse.Mul(w.invMass[node]))
		}
	}
	give(l.a, l.nodeA, impulse)
	give(l.b, l.nodeB, impulse.Neg())
}

// outermost returns the ship that carries one of a link's nodes and not the other, or else the node.
func (w *World) outermost(l *link, node int32) int32 {
	if ship := w.ship(node); ship != 0 && w.commonFrame(l.common, ship) != ship {
		return ship
	}
	return node
}

// blow is an impulse between a passenger and something outside its ship.
type blow struct {
	link
	along   geom.Vec2 // a unit vector
	impulse float64
	taken   float64 // back again
	parting float64 // the speed along it that the solver wanted
}

// creditRow is credit for an impulse that the solver chose.
func (w *World) creditRow(l *link, impulse geom.Vec2) {
	w.credit(l, impulse)
	if !impulse.IsZero() && (w.outermost(l, l.nodeA) != l.nodeA || w.outermost(l, l.nodeB) != l.nodeB) {
		w.blows = append(w.blows, blow{link: *l, along: impulse.Unit(), impulse: impulse.Len()})
	}
}

// relievePinches takes back what was too much of each blow. The solver took the
// hull for immovable, so it may have pushed without end on a passenger that is
// pinched against it. Now that the ship has recoiled, that shows as parting too fast.
func (w *World) relievePinches() {
	const passes = 16
	for range passes {
		for i := range w.blows {
			w.relieve(&w.blows[i])
		}
	}
	for i := range w.blows {
		b := &w.blows[i]
		for side, node := range [...]int32{b.nodeA, b.nodeB} {
			if ship := w.outermost(&b.link, node); ship != node && b.taken > 0 {
				back := b.along.Scale(float64(b.taken*w.dt) * float64(2*side-1)).Mul(w.invMass[ship])
				w.motion.slips = append(w.motion.slips, slipOf{ship, exact.RoundVec(capped(back))})
			}
		}
	}
}

func (w *World) relieve(b *blow) {
	first, second := w.yielding(b, b.nodeA, b.along), w.yielding(b, b.nodeB, b.along.Neg())
	give := b.along.Mul(b.along).Dot(w.invMass[first].Add(w.invMass[second]))
	excess := w.relative(w.vel, &b.link).Dot(b.along) - b.parting
	if give == 0 || excess <= exact.Still && b.taken == 0 {
		return
	}
	taken := min(max(b.taken+excess/give, 0), b.impulse)
	change := b.along.Scale(taken - b.taken)
	w.vel[first], w.vel[second] = w.vel[first].Sub(change.Mul(w.invMass[first])), w.vel[second].Add(change.Mul(w.invMass[second]))
	b.taken = taken
}

// react pays each ship back for what it did to its passengers, and leaves them
// the velocity that they had before its impacts.
func (w *World) react() {
	for i := range w.blows {
		b := &w.blows[i]
		b.parting = max(w.relative(w.vel, &b.link).Dot(b.along), 0)
	}
	for m := int32(1); int(m) < len(w.movers); m++ {
		if w.movers[m].flags&(free|linked) != free|linked {
			continue
		}
		ship := w.ship(m)
		if ship == 0 {
			continue
		}
		if w.movers[m].flags&awake != 0 {
			w.payBack(m, ship)
		}
		if jolt := w.ties[ship].jolt; !exact.Within(jolt, exact.Still) {
			w.vel[m] = w.vel[m].Sub(jolt)
			w.wakeGroup(m)
		}
	}
	w.relievePinches()
}

func (w *World) payBack(root, ship int32) {
	mass, _ := w.weigh(root, true)
	total, lock := w.weigh(ship, true)
	recoil := lock.without(w.ties[root].expected.Sub(w.vel[root]).Scale(mass / total))
	// The recoil comes late, so the ship also makes up the travel: the centre of mass stays on course.
	slip := exact.RoundVec(lock.without(w.ties[root].expected.Scale(w.dt).Sub(w.move[root]).Scale(mass / total)))
	if exact.Within(recoil, exact.Settled) && exact.Within(slip, exact.Noise) {
		return
	}
	w.vel[ship] = w.vel[ship].Add(recoil)
	w.motion.slips = append(w.motion.slips, slipOf{ship, slip})
	if w.movers[ship].flags&awake == 0 {
		w.wakeGroup(ship)
	}
}

// slipOf is a step that a ship takes on the next tick.
type slipOf struct {
	ship int32
	step geom.Vec2
}

func (w *World) wakeGroup(root int32) {
	for m := root; m != 0; m = w.movers[m].fellow {
		w.Wake(w.movers[m].slot)
	}
}

// yielding returns what gives way when a push on a node is taken back: its ship,
// or the node, or nothing if the node was only passing on a push from behind.
func (w *World) yielding(b *blow, node int32, push geom.Vec2) int32 {
	outer := w.outermost(&b.link, node)
	if outer == node && node != solver.Static {
		w.solver.Neighbours(node, func(row, _ int32, onOther geom.Vec2) {
			if from := w.sourceOf(row); from >= 0 && w.contacts[from].Loaded && onOther.Dot(push) > 0.5 {
				outer = solver.Static
			}
		})
	}
	return outer
}
