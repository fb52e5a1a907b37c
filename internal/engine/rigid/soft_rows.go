package rigid

import (
	"math"

	"github.com/ballast/ballast/internal/engine/exact"
)

// softRow is a joint's row in the substeps. Its nodes are the substepper's numbers, its bias is its rate if no velocity changes, and its impulse is over one substep.
type softRow struct {
	row
	joint    int32
	excess   float64 // q less its bound or its rest, at the start of the tick
	pushRate float64 // 1/s: how fast it takes an excess away
	push     float64 // the part of its target that relax takes back
	total    float64
}

// addRows gives rows to a joint's constraints from one on. A spring is implicit over a substep h:
//
//	λ = −h·(k·(q + rate·h − Rest) + c·rate)
func (o *softJoints) addRows(s *Solver, t *substepper, index, first int32, dt float64) {
	j, step, share := &s.Joints[index], dt/float64(t.substeps), 1/float64(t.substeps)
	start, pull := j.start(), 0.0
	for i := first; i < j.end; i++ {
		pull -= s.constraints[i].Impulse
	}
	for i := first; i < j.end; i++ {
		c := &s.constraints[i]
		kinds, count := c.rowKinds(i == j.first)
		for _, kind := range kinds[:count] {
			o.rows = append(o.rows, softRow{row: row{a: t.number[j.B], b: t.number[j.A], source: i, kind: kind, limit: float64(min(c.MaxForce, Unbounded) * step)}, joint: index})
			r, q := &o.rows[len(o.rows)-1], start.value(c.Coordinate)
			j.setJacobian(&r.row, &start, c.Coordinate)
			low, high := r.jointBounds(0)
			r.impulse = clamp(float64(c.Impulse*share), low, high)
			switch {
			case kind == transverse:
				j.setTransverse(&r.row, &start)
				r.impulse = 0
				r.soften(float64(step * max(pull, 0) / max(q, jointSlop)))
			case c.Law == Motor:
				r.bias -= c.Speed
			case c.Law == Spring:
				resistance := float64(c.Stiffness*step) + c.Damping
				r.excess, r.pushRate = q-c.Rest, float64(c.Stiffness*reciprocal(resistance))
				r.soften(float64(resistance * step))
			case kind == upperBound:
				r.excess = q - c.High
			default:
				r.excess = q - c.Low
			}
			if r.isBound() && j.loose {
				r.pushRate = pushShare * min(t.pace.Length, 1) / step
			}
			r.bias += r.along(t.start)
			mobility := r.onA.mul(r.onA).dot(t.nodes[r.a].invMass.get()) + r.onB.mul(r.onB).dot(t.nodes[r.b].invMass.get())
			r.mass = reciprocal(mobility + r.softness)
			if r.mass == 0 {
				r.softness, r.impulse = 0, 0
			}
		}
	}
}

// aim sets a row's target for a substep, some time into the tick. A bound that is not reached may be, within the step.
func (r *softRow) aim(nodes []softNode, time, step float64) {
	excess := r.excess + float64(r.bias*time) + (r.onA.dot(nodes[r.a].move.get()) - r.onB.dot(nodes[r.b].move.get()))
	r.target, r.push = 0, 0
	switch {
	case !r.isBound():
		r.target = float64(-r.pushRate * excess)
	case violation(r.kind, -excess) != 0:
		r.push = clamp(float64(-r.pushRate*excess), -exact.DepenetrationSpeed, exact.DepenetrationSpeed)
	case math.Abs(excess) > 2*jointSlop:
		r.target = -excess / step
	}
}

// solveRow is one step of Gauss-Seidel.
func (o *softJoints) solveRow(index int, nodes []softNode, pushing bool) {
	r := &o.rows[index]
	rate := r.onA.dot(nodes[r.a].velocity.get()) - r.onB.dot(nodes[r.b].velocity.get()) + r.bias
	impulse := r.impulse + float64(r.mass*(r.target-rate-float64(r.softness*r.impulse)))
	if pushing && r.push != 0 {
		impulse = float64(firmness * (impulse + float64(r.mass*r.push)))
	}
	low, high := r.jointBounds(o.rows[max(index-1, 0)].impulse)
	impulse = clamp(impulse, low, high)
	if change := impulse - r.impulse; change != 0 {
		r.impulse = impulse
		r.apply(change, nodes)
	}
}

func (r *softRow) apply(impulse float64, nodes []softNode) {
	a, b := &nodes[r.a], &nodes[r.b]
	a.velocity.set(a.velocity.get().add(r.onA.scale(impulse).mul(a.invMass.get())))
	b.velocity.set(b.velocity.get().sub(r.onB.scale(impulse).mul(b.invMass.get())))
}
