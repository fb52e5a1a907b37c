package query

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Cast moves a probe by d and returns the first shape that would stop it, as
// the simulation would: it passes what it only grazes, what it starts inside,
// and one-way surfaces from behind. A point, which is a ray, grazes nothing.
func Cast(store *body.Store, probe shape.Shape, from, d geom.Vec2, s *Search) (best Found, ok bool) {
	c := caster{limit: 1}
	if !probe.Half.IsZero() {
		c.graze = exact.Touch
	}
	var asked, room placement
	asked.set(&probe, from)
	trees, in := store.Index.Fresh(), view{s.In}
	bounds, way := in.boundsInWorld(store, asked.box), in.wayInWorld(store, d)
	for i := range trees {
		trees[i].Cast(bounds, way, s.Mask, c.limit, func(slot int32) float64 {
			b := &store.Bodies[slot]
			origin, rot := in.place(store, b)
			p, move := asked.seenFrom(origin, rot, &room), rot.Unapply(d)
			return s.walk(b, origin, p.box, move, c.limit, func(t target) float64 { return c.try(b, &t, p, move, s) })
		})
	}
	if c.best.Body == nil {
		return Found{}, false
	}
	origin, rot := in.place(store, c.best.Body)
	if c.graze > 0 {
		p, t := asked.seenFrom(origin, rot, &room), &c.hitShape
		offset := p.center.Add(rot.Unapply(d).Scale(c.hit.Time)).Sub(t.center)
		c.best.Point = t.center.Add(shape.ContactPoint(&p.shape, &t.shape, offset, c.hit.Normal))
	}
	c.best.turn(origin, rot)
	if c.graze == 0 {
		c.best.Point = from.Add(d.Scale(c.hit.Time))
	}
	return c.best, true
}

// caster keeps the best hit so far, on its body taken as upright.
type caster struct {
	graze, limit float64
	best         Found
	hit          shape.Hit
	hitShape     target
}

// try sweeps a probe against one shape, and returns the fraction of the move that still matters.
func (c *caster) try(b *body.Body, t *target, p *placement, move geom.Vec2, s *Search) (limit float64) {
	probe := p.shape
	if t.blocks != 0 {
		collide.Narrow(&probe, &t.shape, t.blocks)
	}
	general := probe.IsGeneral() || t.shape.IsGeneral()
	hidden := func(n geom.Vec2) bool {
		if !t.child.SubShape.Tile || t.child.Sensor {
			return false
		}
		if general { // a turned probe's normals are the tile's only to within rounding
			n = shape.Straightened(n)
			if t.shape.Slope != shape.NoCorner && shape.Parallel(n, t.shape.InclineNormal()) {
				return false
			}
		}
		return b.Compound.Hides(&t.child, n, s.solidTo())
	}
	passes := func(n geom.Vec2) bool { return t.blocks != 0 && t.blocks&shape.SideOf(n) == 0 }

	var hit shape.Hit
	var ok bool
	if general {
		hit, ok = shape.SweepOpen(&probe, &t.shape, p.center.Sub(t.center), move, c.graze, hidden)
	} else {
		hit, ok = shape.Sweep(&probe, &t.shape, p.center.Sub(t.center), move, c.graze)
	}
	if !ok || c.best.Body != nil && c.hit.Before(&hit) {
		return c.limit
	}
	if !hit.Other.IsZero() && (hidden(hit.Normal) || c.graze == 0 && passes(hit.Normal)) {
		hit.TakeOther()
	}
	f := t.found(b)
	if hidden(hit.Normal) || passes(hit.Normal) || c.best.Body != nil && !hit.Before(&c.hit) && !f.before(&c.best) {
		return c.limit
	}
	f.Normal, f.Distance = hit.Normal, hit.Time
	c.best, c.hit, c.hitShape, c.limit = f, hit, *t, min(hit.Horizon()+exact.Settled, 1)
	return c.limit
}
