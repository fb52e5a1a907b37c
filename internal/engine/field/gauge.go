package field

import (
	"cmp"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// placed is a body as it stands and moves, seen from the pivot of the one that is being measured.
type placed struct {
	body   *body.Body
	origin geom.Vec2
	rot    shape.Rot
	vel    geom.Vec2 // of its point that is at that pivot
	spin   float64
}

// walk visits the children of a compound body that may touch a box.
func (p *placed) walk(box geom.Rect, choice collide.Choice, visit func(collide.Child)) {
	p.body.Compound.Walk(p.rot.Inverse().Bounds(box.Add(p.origin.Neg())), geom.Vec2{}, choice, func(child collide.Child) float64 {
		visit(child)
		return 1
	})
}

// place sets c to one of the body's shapes, and returns where its centre is.
func (p *placed) place(c *shape.Convex, s *shape.Shape, center geom.Vec2) geom.Vec2 {
	c.Set(s)
	c.Turn(p.rot)
	return p.origin.Add(p.rot.Apply(center))
}

// pool is one convex piece of a fluid: a part, a piece of one, or a tile.
type pool struct {
	shape.Fluid
	owner int // among the gauge's holders
	child collide.Child
}

// gauge finds which parts of one body are under which fluids.
type gauge struct {
	subject placed
	holders []placed  // the bodies near it that have fluids, in the order of ids
	down    geom.Vec2 // a unit vector
}

// measure visits pieces of the body that do not overlap, and that together are all of it that is under.
func (g *gauge) measure(visit func(pool, wetted)) {
	b := g.subject.body
	if b.Compound == nil {
		primitive := b.Collider.Primitive()
		g.measureShape(&primitive, geom.Vec2{}, b.Options().Layers, visit)
		return
	}
	near, choice := body.Nowhere(), collide.Tiles
	for _, h := range g.holders {
		near = near.Union(h.rot.Bounds(h.body.Compound.Bounds).Add(h.origin))
	}
	if floatsByHull(b) {
		choice = collide.Proxies
	}
	g.subject.walk(near, choice, func(child collide.Child) {
		if child.Sensor == b.Compound.OnlySensors {
			g.measureShape(&child.Shape, child.Center, child.LayersOr(b.Options().Layers), visit)
		}
	})
}

// floatsByHull reports whether a body's hull parts stand in for its tiles, so that a boat displaces its rooms too.
func floatsByHull(b *body.Body) bool { return b.HasTiles() && b.Compound.HasProxy }

func (g *gauge) measureShape(s *shape.Shape, center geom.Vec2, layers shape.Layers, visit func(pool, wetted)) {
	var convex shape.Convex
	var whole, wet polygon
	var r region
	center = g.subject.place(&convex, s, center)
	whole.set(&convex, center, g.down)
	g.eachPool(whole.bounds(), layers, func(p pool) {
		g.outline(&r, p)
		wet = whole
		wet.clipTo(&r, 0)
		g.measureUncovered(&wet, p, layers, visit)
	})
}

// sliver, in px, is the overlap between two fluids that only rounding makes.
const sliver = 1e-6

// measureUncovered visits what no fluid that outranks a pool covers of a polygon in it.
// What lies outside a convex cover is convex pieces again, one beyond each of its sides.
func (g *gauge) measureUncovered(wet *polygon, in pool, layers shape.Layers, visit func(pool, wetted)) {
	if wet.count == 0 {
		return
	}
	cover, covered := g.findCover(wet, in, layers)
	if !covered {
		visit(in, wet.measure(g.down))
		return
	}
	var r region
	var outside polygon
	g.outline(&r, cover)
	for _, side := range r.sides[:r.count] {
		outside = *wet
		outside.clip(side.opposite())
		g.measureUncovered(&outside, in, layers, visit)
		wet.clip(side)
	}
}

// findCover returns the first pool that outranks another, and overlaps a polygon in that.
func (g *gauge) findCover(wet *polygon, in pool, layers shape.Layers) (cover pool, found bool) {
	g.eachPool(wet.bounds().Grow(-2*exact.Touch), layers, func(p pool) { // the box leaves out the next tile
		if !found && p.outranks(in) {
			var r region
			g.outline(&r, p)
			shared := *wet
			shared.clipTo(&r, sliver)
			cover, found = p, shared.count > 0
		}
	})
	return cover, found
}

// eachPool visits those that may touch a box, and that meet some layers.
func (g *gauge) eachPool(box geom.Rect, layers shape.Layers, visit func(pool)) {
	for i := range g.holders {
		o := g.holders[i].body.Options()
		g.holders[i].walk(box, collide.Tiles, func(child collide.Child) {
			if fluid := child.FluidOr(o.Fluid); fluid.Exists() && layers.Meets(child.LayersOr(o.Layers)) {
				visit(pool{fluid, i, child})
			}
		})
	}
}

func (g *gauge) outline(r *region, p pool) {
	var convex shape.Convex
	center := g.holders[p.owner].place(&convex, &p.child.Shape, p.child.Center)
	r.set(&convex, center)
}

// outranks reports whether p counts where it overlaps another. Between equal fluids the choice only has to be fixed.
func (p pool) outranks(other pool) bool {
	a, b := &p.child.SubShape, &other.child.SubShape
	return cmp.Or(cmp.Compare(p.Density, other.Density), cmp.Compare(p.Flow.Dot(p.Flow), other.Flow.Dot(other.Flow)), cmp.Compare(p.Drag, other.Drag),
		cmp.Compare(p.owner, other.owner), branchless.Count(a.Tile)-branchless.Count(b.Tile),
		cmp.Compare(a.Index, b.Index), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col)) > 0
}
