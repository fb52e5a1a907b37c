package sim

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// SolveVelocities makes velocities obey the joints, and the contacts that hold
// at the start of the tick. Bodies that are still apart have no part in it: a
// contact is never guessed at, so it can never be a ghost.
func (w *World) SolveVelocities() {
	w.motion.reset()
	if w.thrust {
		w.inheritThrust()
		for i := range w.contacts {
			w.aimStart(&w.contacts[i])
		}
	}
	w.addBondRows()
	for _, row := range w.backstops {
		w.aimBackstop(row, w.vel)
	}
	mo := &w.motion
	mo.seeds = w.solver.WarmStart(mo.seeds, w.vel, w.invMass)
	islands, _ := w.solver.Find(mo.seeds)
	w.loosen(islands)
	w.solver.Solve(w.vel, w.invMass, w.Crew)
	if last := len(islands) - 1; last >= 0 && islands[last].Heap {
		w.stillHeaps(&islands[last])
	}
	w.replan()
	w.takeImpulses()
	for i := range w.bonds {
		if b := &w.bonds[i]; b.rows[0] != 0 {
			for _, row := range b.rows {
				if row != 0 {
					w.takeBondImpulse(b, row-1, &w.solver.Rows[row-1])
				}
			}
			w.Extras[b.slot].Tension = b.impulse
			w.Bodies[b.slot].marks |= hasCarried
			w.note(b.slot)
		}
	}
}

func (w *World) aimStart(c *contact) {
	r := w.aimVelocity(c, false)
	r.NormalImpulse, r.TangentImpulse = c.NormalImpulse, c.TangentImpulse
}

// replan gives the nodes that have rows the moves that follow from their new velocities.
func (w *World) replan() {
	// Being slowed is the usual change, and cannot take a body out of its bounds.
	slowed := func(now, was float64) bool { return float64(now*(now-was)) <= 0 }
	for node := range int32(len(w.movers)) {
		if !w.solver.HasRows(node) {
			continue
		}
		vel, move := &w.vel[node], &w.move[node]
		old := *move
		if *move = exact.RoundVec(vel.Scale(w.dt)); w.movers[node].flags&nudged != 0 || !exact.WellWithin(*vel, exact.MaxSpeed) {
			*vel = capped(*vel)
			*move = w.plannedMove(node)
		}
		if !slowed(move.X, old.X) || !slowed(move.Y, old.Y) {
			w.noteMoved(node)
		}
	}
}

// takeImpulses keeps each contact's impulse for the next tick. It also finds the
// contacts that the moves break, which saves the position solve a pass.
func (w *World) takeImpulses() {
	mo, contacts := &w.motion, w.contacts
	mo.seeds = mo.seeds[:0]
	for i := range contacts {
		c := &contacts[i]
		r, p := &w.solver.Rows[c.row], &w.pairs[c.pair]
		if c.NormalImpulse, c.TangentImpulse = r.NormalImpulse, r.TangentImpulse; c.bounces { // which it will not do again
			c.NormalImpulse, c.TangentImpulse = 0, 0
		}
		if w.takeImpulse(c, r); w.tied {
			w.creditContact(c, r)
		}
		if (c.Separation < 0 || !p.liesStill(w.move)) && w.wanted(c)-w.relative(w.move, &p.link).Dot(c.Normal) > w.slop(r) {
			mo.seeds = append(mo.seeds, c.row)
		}
	}
}

func (w *World) takeImpulse(c *contact, r *solver.Row) {
	if r.NormalImpulse != 0 {
		c.Loaded = true
		w.movers[r.A].flags |= held
		w.movers[r.B].flags |= held
	}
}

func (w *World) creditContact(c *contact, r *solver.Row) {
	if l := &w.pairs[c.pair].link; r.NormalImpulse != 0 {
		normal := l.normalOf(r)
		w.creditRow(l, normal.Scale(r.NormalImpulse).Add(normal.Perp().Scale(r.TangentImpulse)))
	}
}

// aimVelocity sets what a contact's row asks of the velocities, either at the
// start of the tick or for an impact at its end.
func (w *World) aimVelocity(c *contact, impact bool) *solver.Row {
	p, r := &w.pairs[c.pair], &w.solver.Rows[c.row]
	normal := p.normalOf(r)
	bias := w.bias(w.vel, &p.link)
	closing := w.vel[p.nodeB].Sub(w.vel[p.nodeA]).Sub(bias).Dot(normal)
	target := 0.0
	c.bounces = false
	if c.Separation > 0 && !impact {
		target = -c.Separation / w.dt
	}
	if c.restitution > 0 && closing > 0 {
		if out, ok := w.rebound(c, normal, closing, impact); ok {
			target, c.bounces = out, true
		}
	}
	if c.closing = closing; impact == c.struck && closing > 0 {
		c.speed = closing
	}
	r.Target, r.TangentSpeed = target-bias.Dot(normal), c.belt-bias.Dot(normal.Perp())
	r.Friction, r.NormalImpulse, r.TangentImpulse = c.friction, 0, 0
	return r
}

// rebound returns the speed at which a bouncy pair must part, unless gravity
// would undo the bounce within a tick.
func (w *World) rebound(c *contact, normal geom.Vec2, closing float64, impact bool) (float64, bool) {
	p := &w.pairs[c.pair]
	pullA, pullB := -w.pull(p.nodeA).Dot(normal), w.pull(p.nodeB).Dot(normal)
	least := float64(max(math.Abs(pullA), math.Abs(pullB)) * w.dt)
	falls := func(node int32, pull float64) float64 {
		if impact && w.movers[node].flags&held != 0 {
			return 0
		}
		return pull
	}
	// A stored velocity is the mean over its tick, half a tick's gain away from the true one.
	pull := falls(p.nodeA, pullA) + falls(p.nodeB, pullB)
	half := float64(0.5 * pull * w.dt)
	speed := closing - half
	if !impact {
		half = -half
	} else if c.struck && pull != 0 {
		speed = math.Sqrt(max(float64(speed*speed)+float64(2*pull*c.run), 0))
	}
	out := float64(c.restitution * speed)
	return out + half, out > max(least, exact.Still)
}

// loosen lets each pair that is parting close as fast instead, if something in
// its island bounces. A contact that pushes bodies which were already parting
// adds energy; this way it adds none, and the next tick stops them.
func (w *World) loosen(islands []solver.Island) {
	bounces := func(row int32) bool {
		return w.sourceOf(row) >= 0 && w.contacts[w.sourceOf(row)].bounces && w.contacts[w.sourceOf(row)].state != lapsed
	}
	for i := range islands {
		if rows := islands[i].Rows; len(rows) > 1 && slices.ContainsFunc(rows, bounces) {
			for _, row := range rows {
				if from := w.sourceOf(row); from >= 0 && w.contacts[from].closing < 0 {
					w.solver.Rows[row].Target += w.contacts[from].closing
				}
			}
		}
	}
}
