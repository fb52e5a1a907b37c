package rigid

import "math"

// Gauss-Seidel passes spread a load by one body a pass, and by far less from a heavy body to a
// light one. But they soon show which rows are free: strictly between their bounds. Those must
// hold as equations, which a factorisation solves at once. So the two take turns, as in
// projected Gauss-Seidel with subspace minimisation. Stopped at any turn, the impulses are valid.

var (
	// mostFactorisations bounds the cost of one solve. What is left over waits for the next tick.
	mostFactorisations = 16
	// passesBetween factorisations, and passesAlone in an island that is too thick to have any.
	passesBetween = 2
	passesAlone   = 6
	// penalty is how much stiffer than its own mass a free row is made. Unlike
	// equations, penalties may repeat one another, as a table's legs do. It must be
	// well above the ratio of any load to the mass that bears it.
	penalty = 1e9
)
var Stats struct{ Solves, Factors, Unconverged int }

// solve changes the rows' impulses, and v, until no row's error is over a tolerance or the work is spent.
func (y *system) solve(tolerance float64) {
	if !y.thin {
		y.converges(passesAlone, tolerance)
		return
	}
	Stats.Solves++
	for left := mostFactorisations; !y.converges(passesBetween, tolerance); {
		if left <= 0 {
			Stats.Unconverged++
			return
		}
		left -= y.directStep()
	}
}

func (y *system) converges(passes int, tolerance float64) bool {
	for range passes {
		if y.iterate() <= tolerance {
			return true
		}
	}
	return false
}

// directStep solves the free rows as equations. Those that would cross a bound are
// fixed at it, and the rest are solved again. It returns how many factorisations it took.
func (y *system) directStep() (factorisations int) {
	for i := range y.rows {
		r := &y.rows[i]
		low, high := y.bounds(r)
		r.free, r.step = r.mass > 0 && r.impulse > low && r.impulse < high, 0
	}
	for crossed := true; crossed; crossed = y.fixCrossed() {
		y.factorise()
		y.findSteps()
		factorisations++
		Stats.Factors++
		if factorisations == mostFactorisations {
			y.fixCrossed()
			break
		}
	}
	y.dropConflict()
	y.takeSteps()
	return factorisations
}

// factorise works on the nodes' side, where redundant rows and locked axes do no harm. With S = √M⁻¹:
//
//	H = I + Σ over free rows of penalty·mass·(S Jᵀ)(S Jᵀ)ᵀ
func (y *system) factorise() {
	m := &y.matrix
	m.setIdentity()
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			m.addOuter(r.a, r.b, r.onA, r.onB, float64(penalty*r.mass))
		}
	}
	m.factorise()
}

// findSteps sets the steps that meet the free rows, after the fixed rows have taken theirs.
func (y *system) findSteps() {
	y.change = append(y.change[:0], y.v...)
	for i := range y.rows {
		if r := &y.rows[i]; !r.free && r.step != 0 {
			r.apply(r.step, y.change, y.invMass)
		}
	}
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			r.step = float64(float64(penalty*r.mass) * r.deficit(y.change))
		}
	}
	response := y.respond()
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			r.step -= float64(float64(penalty*r.mass) * r.along(response))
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

// fixCrossed ends each step that crosses a bound at that bound, and reports whether any did.
func (y *system) fixCrossed() (crossed bool) {
	for i := range y.rows {
		r := &y.rows[i]
		if !r.free {
			continue
		}
		after := r.impulse + r.step
		if r.isNormal() {
			if after < 0 {
				r.free, r.step, crossed = false, -r.impulse, true
			}
			continue
		}
		load, loadAfter := 0.0, 0.0
		for j := r.from; j < r.to; j++ {
			load, loadAfter = load+y.rows[j].impulse, loadAfter+(y.rows[j].impulse+y.rows[j].step)
		}
		if math.Abs(after) > float64(r.limit*loadAfter) {
			limit := float64(r.limit * min(load, loadAfter))
			r.free, r.step, crossed = false, clamp(after, -limit, limit)-r.impulse, true
		}
	}
	return crossed
}

// dropConflict deals with rows that no motion can meet, as in a crush. Their steps are
// as large as the penalty, and cancel. It takes that part out, and eases the targets by it.
func (y *system) dropConflict() {
	response := y.respond()
	for i := range y.rows {
		if r := &y.rows[i]; r.free {
			weight := float64(penalty * r.mass)
			useful := float64(weight * r.along(response))
			r.target -= (r.step - useful) / weight
			r.step = useful
		}
	}
}
