package rigid

import "math"

// Gauss-Seidel passes spread a load by one body a pass, and by far less from a heavy body to a
// light one. But they soon show which rows are free: strictly between their bounds. Those must
// hold as equations, which a factorisation solves at once. So the two take turns, as in
// projected Gauss-Seidel with subspace minimisation. Stopped at any turn, the impulses are valid.

const (
	// A solve may take directWork over its rows in direct steps, but at least
	// fewestSteps. What is left over then waits for the next tick.
	directWork  = 1000
	fewestSteps = 16
	// Passes come between the direct steps, and alone where there can be no more of those.
	passesBetween = 2
	passesAlone   = 6
	// enough is the share of the first error that may be left after a direct solve. Sliding friction
	// follows its load a turn behind, so that the last digits come slowly.
	enough = 1e-4
	// penalty is how much stiffer than its own mass a free row is made. Unlike
	// equations, penalties may repeat one another, as a table's legs do. It must be
	// well above the ratio of any load to the mass that bears it.
	penalty = 1e9
)

// solve changes the rows' impulses, and v, until no row's error is over a tolerance or the work is spent.
func (y *system) solve(tolerance float64) {
	first := y.iterate()
	if first <= tolerance {
		return
	}
	if y.thin {
		steps := max(directWork/len(y.rows), fewestSteps)
		for steps > 0 {
			if y.converges(passesBetween, tolerance) {
				return
			}
			y.markFree()
			for done := false; !done && steps > 0; steps-- {
				done = y.directStep()
			}
			tolerance = max(tolerance, float64(enough*first))
		}
	}
	y.converges(passesAlone, tolerance)
}

func (y *system) converges(passes int, tolerance float64) bool {
	for range passes {
		if y.iterate() <= tolerance {
			return true
		}
	}
	return false
}

func (y *system) markFree() {
	for i := range y.rows {
		r := &y.rows[i]
		low, high := y.bounds(i)
		r.free = r.mass > 0 && r.impulse > low && r.impulse < high
	}
}

// directStep goes towards the impulses that meet the free rows as equations. It reports whether
// it got there. If not, it has stopped where a row met its bound, and that row is no longer free.
func (y *system) directStep() bool {
	y.factorise()
	y.findSteps()

	// Rows that conflict shift their load among themselves until one lets go.
	// If none ever would, as in a crush, they share the error instead.
	share, blocked := y.firstBound()
	if blocked < 0 {
		for i := range y.rows {
			if r := &y.rows[i]; r.free {
				conceded := float64(r.step * r.give())
				r.target, r.conceded, r.step = r.target-conceded, r.conceded+conceded, r.useful
			}
		}
		share, blocked = y.firstBound()
	}
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			change := float64(share * r.step)
			if r.isNormal() && (i == blocked || change < -r.impulse) {
				change = -r.impulse
			}
			if r.isJoint() && i == blocked {
				change = y.boundAhead(i) - r.impulse
			}
			r.impulse += change
			r.apply(change, y.v, y.invMass)
		}
	}
	if blocked >= 0 {
		y.rows[blocked].free = false
	}
	return blocked < 0
}

// firstBound returns the share of the steps at which a row first meets a bound, and that row; or 1 and -1.
func (y *system) firstBound() (share float64, blocked int) {
	share, blocked = 1, -1
	for i := range y.rows {
		if !y.rows[i].free {
			continue
		}
		if room := y.room(i); room < share {
			share, blocked = room, i
		}
	}
	return share, blocked
}

// room returns the share of the steps at which a row meets its bound, or 1 if it does not.
func (y *system) room(index int) float64 {
	r := &y.rows[index]
	if r.isJoint() {
		if left := math.Abs(y.boundAhead(index) - r.impulse); left < math.Abs(r.step) {
			return left / math.Abs(r.step)
		}
		return 1
	}
	before, after := r.impulse, r.impulse+r.step // how far it is inside the bound
	if !r.isNormal() {
		load, loadAfter := 0.0, 0.0
		for j := r.from; j < r.to; j++ {
			load, loadAfter = load+y.rows[j].impulse, loadAfter+(y.rows[j].impulse+y.rows[j].step)
		}
		if after < 0 {
			before, after = -before, -after
		}
		before, after = max(float64(r.limit*load)-before, 0), float64(r.limit*loadAfter)-after
	}
	if after >= 0 {
		return 1
	}
	return before / (before - after)
}

// boundAhead returns the bound that a row's step goes towards.
func (y *system) boundAhead(index int) float64 {
	low, high := y.bounds(index)
	if y.rows[index].step < 0 {
		return low
	}
	return high
}

// give returns the softness that the penalty adds to a row's own.
func (r *row) give() float64 { return 1 / float64(penalty*r.mass) }

func (r *row) weight() float64 {
	if r.softness == 0 {
		return float64(penalty * r.mass)
	}
	return 1 / (r.softness + r.give())
}

// factorise works on the nodes' side, where redundant rows and locked axes do no harm. With S = √M⁻¹:
//
//	H = I + Σ over free rows of weight·(S Jᵀ)(S Jᵀ)ᵀ
//
// A line of the factor depends only on those before it. So it starts at the first node with a row that has been freed or bound.
func (y *system) factorise() {
	m := &y.matrix
	from := m.stale
	for i := range y.rows {
		if r := &y.rows[i]; r.factored != r.free {
			from, r.factored = min(from, r.firstNode()), r.free
		}
	}
	if int(from) == len(y.v) {
		return
	}
	m.reopen(from)
	for i := range y.rows {
		if r := &y.rows[i]; r.free && max(r.a, r.b) >= from {
			m.addOuter(r.a, r.b, r.onA, r.onB, r.weight())
		}
	}
	m.factorise()
}

// firstNode returns the lower of a row's nodes, but for Static.
func (r *row) firstNode() int32 {
	if r.a == Static || r.b == Static {
		return max(r.a, r.b)
	}
	return min(r.a, r.b)
}

// findSteps finds the impulses that meet the free rows. With W the weights and d the deficits, they are
//
//	(I - R)·W·d, where R = W J S H⁻¹ S Jᵀ
//
// R keeps the impulses that move something, so a second use of it splits them into the useful
// part and the rest. That cancels itself, and is nearly zero unless rows conflict. It is left in step.
func (y *system) findSteps() {
	for i := range y.rows {
		r := &y.rows[i]
		r.step = 0
		if r.free {
			r.step = float64(r.weight() * r.deficit(y.v))
		}
	}
	response := y.respond()
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			r.step -= float64(r.weight() * r.along(response))
			r.useful = 0
			if r.softness > 0 { // as far as it gives way by design, it conflicts with nothing
				r.useful = float64(r.step * r.softness * r.weight())
				r.step -= r.useful
			}
		}
	}
	response = y.respond()
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			moving := float64(r.weight() * r.along(response))
			r.useful, r.step = r.useful+moving, r.step-moving
		}
	}
}

// respond returns S H⁻¹ S Jᵀ·step: how the nodes move under the free rows' steps, against the penalties.
func (y *system) respond() []Motion {
	y.change = zeroed(y.change, len(y.v))
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			y.change[r.a] = y.change[r.a].add(r.onA.scale(r.step))
			y.change[r.b] = y.change[r.b].sub(r.onB.scale(r.step))
		}
	}
	y.matrix.solve(y.change)
	return y.change
}
