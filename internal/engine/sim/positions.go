package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// motion is the scratch of SolvePositions.
type motion struct {
	round   uint8
	changed []int32   // roots whose moves have changed in this round
	seeds   []int32   // rows whose islands need solving
	trust   []float64 // by island
	before  []geom.Vec2
	first   []float64 // by node: the time of its first hit

	escaped  []int32     // movers that have outgrown the grid
	boxes    []geom.Rect // their wider bounds
	reached  []Slot      // by the bounds last widened
	partners []Slot
	paired   bool // pairEscaped has seen them all
	grid     broad.Grid

	sliders []int32 // the roots that have the flag slides
	boarded bool    // some mover has the flag boards
	walls   []wall
	planes  solver.Planes
	turns   []bend
	paths   []span // of turns, by node

	near, roused []Slot
	slips        []slipOf
	broken       []Slot
	strays       []Slot
}

func (m *motion) reset() {
	m.round, m.boxes, m.turns = 1, m.boxes[:0], m.turns[:0]
	m.changed, m.seeds, m.escaped = m.changed[:0], m.seeds[:0], m.escaped[:0]
	m.slips, m.broken, m.near = m.slips[:0], m.broken[:0], m.near[:0]
}

// maxRounds bounds the chain of collisions between dynamic bodies in one tick.
// What is left after that overlaps, and is pushed apart on the next.
const maxRounds = 8

// In an island of more rows than crowd, every round is dear and finds another
// nudge somewhere. There, only fast pairs are swept after crowdRounds.
const (
	crowd       = 64
	crowdRounds = 1
)

// SolvePositions moves every body. It solves displacements, never velocities,
// so removing an overlap launches nothing.
//
// In each round, bodies slide along what they cannot move, dynamic pairs are
// swept, and the contacts that this finds are solved. A last slide has the
// final word, which is why nothing tunnels however far the solver fell short.
func (w *World) SolvePositions() {
	w.aimMoves()
	for mo := &w.motion; ; {
		w.solveMoves()
		if w.widenChanged(); mo.round == maxRounds {
			break
		}
		w.slideChanged()
		w.sweepPairs()
		if mo.round, mo.changed = mo.round+1, mo.changed[:0]; len(mo.seeds) == 0 {
			break
		}
	}
	w.slideLast()
	w.solveImpacts()
	w.finish()
}

func (w *World) noteMoved(root int32) {
	if mv := &w.movers[root]; mv.round != w.motion.round {
		mv.round, w.motion.changed = w.motion.round, append(w.motion.changed, root)
	}
}

// aimMoves turns the backstops from velocities to moves, and adds the joints to
// the seeds. Other rows are turned only if their islands need solving.
func (w *World) aimMoves() {
	for _, row := range w.backstops {
		w.aimBackstop(row, w.move)
	}
	for i := range w.bonds {
		if row := w.bonds[i].rows[0]; row != 0 {
			w.motion.seeds = append(w.motion.seeds, row-1)
		}
	}
}

// wanted returns the least relative move along its normal that a contact allows.
func (w *World) wanted(c *contact) float64 {
	if c.Separation < 0 && !c.struck {
		return min(-c.Separation, exact.Round(float64(exact.DepenetrationSpeed*w.dt)))
	}
	return -c.Separation
}

func (w *World) aimMove(row int32) {
	r := &w.solver.Rows[row]
	r.NormalImpulse, r.Friction, r.TangentImpulse = 0, 0, 0
	switch from := w.sourceOf(row); {
	case from >= 0:
		c := &w.contacts[from]
		r.Target = w.wanted(c) - w.bias(w.move, &w.pairs[c.pair].link).Dot(c.Normal)
	case from != backstopSource:
		w.aimBondMove(&w.bonds[from.bond()])
	}
}

func (w *World) solveMoves() {
	mo := &w.motion
	islands, all := w.solver.Find(mo.seeds)
	for i := range islands {
		if len(islands[i].Rows) > crowd {
			for _, node := range islands[i].Nodes {
				w.movers[node].flags |= crowded
			}
		}
	}
	mo.seeds, mo.before = mo.seeds[:0], mo.before[:0]
	for _, row := range all.Rows {
		w.aimMove(row)
	}
	for _, node := range all.Nodes {
		mo.before = append(mo.before, w.move[node])
	}
	mo.trust = mo.trust[:0]
	for i := 0; i < len(islands) && len(w.bonds) > 0; i++ {
		mo.trust = append(mo.trust, w.trust(&islands[i]))
	}
	w.solver.Solve(w.move, w.invMass, w.Crew)
	for i, first := 0, 0; i < len(mo.trust); i, first = i+1, first+len(islands[i].Nodes) {
		w.restrain(islands[i].Nodes, mo.before[first:], mo.trust[i])
	}
	for i, node := range all.Nodes {
		if w.move[node] != mo.before[i] {
			w.move[node] = exact.RoundVec(capped(w.move[node]))
			w.noteMoved(node)
		}
	}
}

// trust returns how far the solver may move any body of an island. A joint's row
// is true only for short moves, and a taut chain could meet them all by a long one sideways.
func (w *World) trust(island *solver.Island) float64 {
	worst, jointed := 0.0, false
	for _, row := range island.Rows {
		worst, jointed = max(worst, w.solver.Rows[row].ConstraintError(w.move)), jointed || w.sourceOf(row) < backstopSource
	}
	if !jointed {
		return math.Inf(1)
	}
	return worst
}

// restrain shortens all of an island's corrections alike, so that none is over a limit.
func (w *World) restrain(nodes []int32, before []geom.Vec2, limit float64) {
	longest := 0.0
	for i, node := range nodes {
		longest = max(longest, w.move[node].Sub(before[i]).Len())
	}
	if longest > limit+exact.Touch {
		for i, node := range nodes {
			w.move[node] = before[i].Lerp(w.move[node], limit/longest)
		}
	}
}

// widenChanged finds the pairs that this round's changes have made possible.
func (w *World) widenChanged() {
	mo := &w.motion
	if w.tied && len(mo.changed) > 0 {
		for m := int32(1); int(m) < len(w.movers); m++ {
			for at := w.movers[m].frame; at != 0; at = w.movers[at].frame {
				if w.movers[at].round == mo.round {
					w.noteMoved(m)
				}
			}
		}
	}
	for _, root := range mo.changed {
		w.widenGroup(root, geom.Rect{})
	}
	w.pairEscaped()
}

func (w *World) widenGroup(root int32, lean geom.Rect) (widened bool) {
	for m := root; m != 0; m = w.movers[m].fellow {
		widened = w.widen(m, lean) || widened
	}
	return widened
}
