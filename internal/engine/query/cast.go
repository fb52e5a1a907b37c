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
//
// If each is not nil, it is also given every shape that would stop the probe were the rest passed through, in no fixed order.
func Cast(store *body.Store, probe shape.Shape, from, d geom.Vec2, s *Search, each func(Found)) (first Found, ok bool) {
	c := caster{limit: 1}
	if !probe.Half.IsZero() {
		c.graze = exact.Touch
	}
	var asked, room placement
	asked.set(&probe, from)
	trees, in := store.Index.Fresh(), view{s.In}
	bounds, way := in.boundsInWorld(store, asked.box), in.wayInWorld(store, d)
	limit := 1.0 // the fraction of the move that still matters
	for i := range trees {
		trees[i].Cast(bounds, way, s.Mask, limit, func(slot int32) float64 {
			b := &store.Bodies[slot]
			origin, rot := in.place(store, b)
			p, move := asked.seenFrom(origin, rot, &room), rot.Unapply(d)
			return s.walk(b, origin, p.box, move, limit, func(t target) float64 {
				c.try(b, &t, p, move, s)
				if each == nil {
					limit = c.limit
					return limit
				}
				alone := caster{graze: c.graze, limit: 1}
				alone.try(b, &t, p, move, s)
				if alone.best.Body != nil {
					each(alone.result(store, in, &asked, d))
				}
				return limit
			})
		})
	}
	if c.best.Body == nil {
		return Found{}, false
	}
	return c.result(store, in, &asked, d), true
}

// caster keeps the best hit so far, on its body taken as upright.
type caster struct {
	graze, limit float64
	best         Found
	hit          shape.Hit
	hitShape     target
}

// try sweeps a probe against one shape, and keeps the hit if it is the best so far.
func (c *caster) try(b *body.Body, t *target, p *placement, move geom.Vec2, s *Search) {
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
		return
	}
	if !hit.Other.IsZero() && (hidden(hit.Normal) || c.graze == 0 && passes(hit.Normal)) {
		hit.TakeOther()
	}
	f := t.found(b)
	if hidden(hit.Normal) || passes(hit.Normal) || c.best.Body != nil && !hit.Before(&c.hit) && !f.before(&c.best) {
		return
	}
	f.Normal, f.Distance = hit.Normal, hit.Time
	c.best, c.hit, c.hitShape, c.limit = f, hit, *t, min(hit.Horizon()+exact.Settled, 1)
}

// result returns the best hit where it really is, with its point.
func (c *caster) result(store *body.Store, in view, asked *placement, d geom.Vec2) Found {
	f := c.best
	origin, rot := in.place(store, f.Body)
	if c.graze > 0 {
		var room placement
		p, t := asked.seenFrom(origin, rot, &room), &c.hitShape
		offset := p.center.Add(rot.Unapply(d).Scale(c.hit.Time)).Sub(t.center)
		f.Point = t.center.Add(shape.ContactPoint(&p.shape, &t.shape, offset, c.hit.Normal))
	}
	f.turn(origin, rot)
	if c.graze == 0 {
		f.Point = asked.center.Add(d.Scale(c.hit.Time))
	}
	return f
}
