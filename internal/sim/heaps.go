package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/solver"
)

// The solver never finishes a heap, and what it leaves would keep every ball
// creeping for good. So in a heap a little is rounded to nothing, and it comes to rest.

// stillHeap stops the bodies of a heap that are barely moving, unless the game pushes them.
func (w *World) stillHeap(heap *solver.Island) {
	if !w.liesOnStillGround(heap) {
		return
	}
	for _, node := range heap.Nodes {
		b, vel := w.body(node), w.vel[node]
		creep := w.gravity(node).Scale(float64(exact.Creep * w.dt))
		if vel.Dot(vel) < creep.Dot(creep) && b.wrote() == 0 && w.movers[node].flags&falls != 0 {
			w.vel[node] = geom.Vec2{}
		}
	}
}

// liesOnStillGround reports whether still ground holds a heap in place, by friction or from both
// sides. One that is free to slide must keep its speed, or no gentle push could ever start it.
func (w *World) liesOnStillGround(heap *solver.Island) bool {
	const firm = 0.9 // of the limit of friction, which bracing shifts a little
	var grips, fromLeft, fromRight bool
	for _, row := range heap.Rows {
		r := &w.solver.Rows[row]
		if r.B != solver.Anchor || r.Source < 0 {
			continue
		}
		if c := &w.contacts[r.Source]; c.belt != 0 || !w.bias(w.vel, &w.pairs[c.pair].link).IsZero() {
			return false
		}
		sideways := r.Normal.Dot(w.gravity(r.A).Perp())
		fromLeft, fromRight = fromLeft || sideways < 0, fromRight || sideways > 0
		grips = grips || math.Abs(r.Grip) < float64(float64(firm*r.Friction)*r.Impulse)
	}
	return grips || fromLeft && fromRight
}

// slop returns by how much the moves may break a row before its island needs solving.
func (w *World) slop(r *solver.Row) float64 {
	if w.solver.InHeap(r.B) {
		return exact.HeapSlop
	}
	return exact.Quantum / 2
}
