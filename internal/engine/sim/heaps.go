package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// The solver never finishes a heap, and what it leaves would keep every ball
// creeping for good. So in a heap a little is rounded to nothing, and it comes to rest.

// stillHeaps stops the bodies that are barely moving in each heap that its ground holds, unless the game pushes them.
func (w *World) stillHeaps(heaps *solver.Island) {
	w.findGrounds(heaps)
	for _, node := range heaps.Nodes {
		if !w.grounds[w.solver.HeapOf(node)].holds() {
			continue
		}
		b, vel := w.body(node), w.vel[node]
		creep := w.gravity(node).Scale(float64(exact.Creep * w.dt))
		if vel.Dot(vel) < creep.Dot(creep) && b.wrote() == 0 && w.movers[node].flags&falls != 0 {
			w.vel[node] = geom.Vec2{}
		}
	}
}

// ground is what the immovable things that a heap touches do to it.
type ground struct{ moves, grips, fromLeft, fromRight bool }

// holds reports whether it keeps the heap in place. One that is free to slide
// must keep its speed, or no gentle push could ever start it.
func (g ground) holds() bool { return !g.moves && (g.grips || g.fromLeft && g.fromRight) }

func (w *World) findGrounds(heaps *solver.Island) {
	const firm = 0.9 // of the limit of friction, which bracing shifts a little
	w.grounds = resized(w.grounds, w.solver.Heaps()+1)
	clear(w.grounds)
	for _, row := range heaps.Rows {
		r := &w.solver.Rows[row]
		if r.B != solver.Static || r.Source < 0 {
			continue
		}
		c, g, sideways := &w.contacts[r.Source], &w.grounds[w.solver.HeapOf(r.A)], r.Normal.Dot(w.gravity(r.A).Perp())
		g.moves = g.moves || c.belt != 0 || !w.bias(w.vel, &w.pairs[c.pair].link).IsZero()
		g.grips = g.grips || math.Abs(r.TangentImpulse) < float64(float64(firm*r.Friction)*r.NormalImpulse)
		g.fromLeft, g.fromRight = g.fromLeft || sideways < 0, g.fromRight || sideways > 0
	}
}

// slop returns by how much the moves may break a row before its island needs solving.
func (w *World) slop(r *solver.Row) float64 {
	if w.solver.InHeap(r.B) {
		return exact.HeapSlop
	}
	return exact.Quantum / 2
}
