package sim

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// worker is the scratch of one share of a job. Chunks are stretches in order,
// and their results are joined in that order, so their number changes nothing.
// Work that is not shared uses the first.
type worker struct {
	w        *World
	figures  [2]bareFigure
	measured []collide.Contact
	single   [1]collide.Contact // of a simple pair: most of it stays zero
	hit      shape.Hit          // the last sweep's
	struck   collide.Contact    // likewise

	unusual    []Slot // left for the caller, because they touch shared state
	anyUnusual bool
	journals   journals
	contacts   []contact
	hits       []hit
	_          parallel.Padding
}

// pairWork is what measuring a pair costs, as a multiple of one step for one body.
const pairWork = 4

// share runs a job of some size, and returns the workers that hold its results.
func (w *World) share(size int, job parallel.Job) []worker {
	shares := w.Crew.Chunks(size)
	w.Crew.Run(shares, job)
	return w.workers[:shares]
}

// placed returns a pair's geometry after its owner has moved by d relative to the other.
func (k *worker) placed(p *pair, d geom.Vec2) collide.Pair {
	a, b := k.w.body(p.a), &k.w.Bodies[p.other]
	return collide.Pair{
		A: a.figure(&k.figures[0]), B: b.figure(&k.figures[1]), Offset: a.Pos.Sub(b.Pos).Add(d),
		OneWayA: k.w.movers[p.b].rank == plainRank, OneWayB: true,
	}
}

// touching returns a pair's contacts after a relative move. They last until the next call.
func (k *worker) touching(p *pair, d geom.Vec2) []collide.Contact {
	if p.flags&simple == 0 {
		placed := k.placed(p, d)
		k.measured = placed.Touching(k.measured[:0])
		return k.measured
	}
	a, b := k.w.body(p.a), &k.w.Bodies[p.other]
	halfA, radiusA := a.Collider.PrimitiveSize()
	halfB, radiusB := b.Collider.PrimitiveSize()
	gap := shape.SeparateRounded(halfA.Add(halfB), radiusA+radiusB, a.Pos.Sub(b.Pos).Add(d))
	touching, frail := collide.Classify(gap)
	if !touching {
		return nil
	}
	found := &k.single[0]
	found.Normal, found.Separation, found.Marginal = gap.Normal, gap.Dist, frail
	return k.single[:]
}

// sweep finds what a pair's owner first hits, as it moves by d from a relative move of start.
func (k *worker) sweep(p *pair, start, d geom.Vec2) (found bool) {
	a, b := k.w.body(p.a), &k.w.Bodies[p.other]
	if p.flags&simple == 0 {
		placed := k.placed(p, start)
		k.hit, k.struck, found = placed.Sweep(d, a.Flags&Dropping != 0 && start.IsZero())
		return found
	}
	var shapeA, shapeB shape.Shape
	shapeA.Half, shapeA.Radius = a.Collider.PrimitiveSize()
	shapeB.Half, shapeB.Radius = b.Collider.PrimitiveSize()
	offset := a.Pos.Sub(b.Pos).Add(start)
	if shape.Misses(shapeA.Half.Add(shapeB.Half), offset, d) {
		return false
	}
	k.hit, found = shape.Sweep(&shapeA, &shapeB, offset, d, exact.Touch)
	k.struck = collide.Contact{}
	k.struck.Normal, k.struck.Separation = k.hit.Normal, k.hit.Dist
	return found
}
