package contact

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Heaps brings large granular islands to rest. The solver never finishes one, and what
// it leaves would keep every ball creeping for good. So there a little is rounded to nothing.
type Heaps struct {
	s       *step.Step
	grounds []ground // by heap
}

// ground is what the immovable things that a heap touches do to it.
type ground struct{ moves, grips, fromLeft, fromRight bool }

// holds reports whether it keeps the heap in place. One that is free to slide
// must keep its speed, or no gentle push could ever start it.
func (g ground) holds() bool { return !g.moves && (g.grips || g.fromLeft && g.fromRight) }

// NewHeaps returns the stage.
func NewHeaps(s *step.Step) *Heaps { return &Heaps{s: s} }

// StopCreep stops the bodies that are barely moving in each heap that its ground holds, unless the game pushes them.
func (h *Heaps) StopCreep(heaps *solver.Island) {
	s := h.s
	h.findGrounds(heaps)
	for _, node := range heaps.Nodes {
		if !h.grounds[s.Solver.HeapOf(node)].holds() {
			continue
		}
		vel, creep := s.Vel[node], s.Gravity(node).Scale(float64(exact.Creep*s.DT))
		if vel.Dot(vel) < creep.Dot(creep) && s.Body(node).WrittenAxes() == 0 && s.SolverBodies[node].Flags&step.OnlyGravity != 0 {
			s.Vel[node] = geom.Vec2{}
		}
	}
}

func (h *Heaps) findGrounds(heaps *solver.Island) {
	const sticking = 0.9 // of the limit of friction, which shock propagation shifts a little
	s := h.s
	h.grounds = buffer.Resize(h.grounds, s.Solver.Heaps()+1)
	clear(h.grounds)
	for _, row := range heaps.Rows {
		r, c := &s.Solver.Rows[row], s.ContactOf(row)
		if r.B != solver.Static || c == nil {
			continue
		}
		g, sideways := &h.grounds[s.Solver.HeapOf(r.A)], r.Normal.Dot(s.Gravity(r.A).Perp())
		g.moves = g.moves || c.TangentSpeed != 0 || !s.Bias(s.Vel, &s.Pairs[c.Pair].Relation).IsZero()
		g.grips = g.grips || math.Abs(r.TangentImpulse) < float64(float64(sticking*r.Friction)*r.NormalImpulse)
		g.fromLeft, g.fromRight = g.fromLeft || sideways < 0, g.fromRight || sideways > 0
	}
}

// slop returns by how much the deltas may violate a row before its island needs solving.
func slop(s *step.Step, r *solver.Row) float64 {
	if s.Solver.InHeap(r.B) {
		return exact.HeapSlop
	}
	return exact.Quantum / 2
}
