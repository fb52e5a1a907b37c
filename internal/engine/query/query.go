// Package query searches the bodies between ticks. It only reads, so queries may run side by side.
package query

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Search says what a query looks for.
type Search struct {
	Mask         uint64                // of the layers to look on
	Accept       func(*body.Body) bool // nil accepts all
	Solids       bool
	Sensors      bool
	IgnoreOneWay bool
	As           shape.Layers // if not zero, shapes must also meet these
}

// Found is a shape of a body that a query has found.
type Found struct {
	Body *body.Body
	collide.SubShape
	Point, Normal geom.Vec2
	Distance      float64 // along a cast, as a fraction of it; otherwise in px, negative inside
	OneWay        bool
}

// before orders equally good results: by id, then parts before tiles, then by index, row and column.
func (f *Found) before(other *Found) bool {
	return cmp.Or(cmp.Compare(f.Body.ID, other.Body.ID), branchless.Count(f.Tile)-branchless.Count(other.Tile),
		cmp.Compare(f.Index, other.Index), cmp.Compare(f.Row, other.Row), cmp.Compare(f.Col, other.Col)) < 0
}

// target is a shape that a search accepts, placed in the world.
type target struct {
	shape  shape.Shape
	center geom.Vec2
	blocks shape.Sides
	child  collide.Child // its Part is nil for a primitive
}

func (t *target) found(b *body.Body) Found {
	return Found{Body: b, SubShape: t.child.SubShape, OneWay: t.blocks != 0}
}

func (s *Search) accepts(layers shape.Layers, sensor bool, blocks shape.Sides) bool {
	return layers.Member&s.Mask != 0 && (s.As == shape.Layers{} || s.As.Meets(layers)) &&
		(sensor && s.Sensors || !sensor && s.Solids && (blocks == 0 || !s.IgnoreOneWay))
}

// solidTo returns the layers for which a tile hides its neighbour's face.
func (s *Search) solidTo() shape.Layers {
	if s.As != (shape.Layers{}) {
		return shape.Layers{Member: s.As.Member, Mask: s.As.Mask & s.Mask}
	}
	return shape.Layers{Member: math.MaxUint64, Mask: s.Mask}
}

// walk visits the shapes of a body that box may touch as it moves by d.
func (s *Search) walk(b *body.Body, box geom.Rect, d geom.Vec2, limit float64, visit func(target) float64) float64 {
	if s.Accept != nil && !s.Accept(b) {
		return limit
	}
	o := b.Options()
	if b.Compound == nil {
		if s.accepts(o.Layers, false, o.OneWay) {
			limit = visit(target{shape: b.Collider.Primitive(), center: b.Pos, blocks: o.OneWay})
		}
		return limit
	}
	b.Compound.Walk(box.Add(b.Pos.Neg()), d, collide.Tiles, func(p collide.Child) float64 {
		blocks := p.Blocks
		if blocks == 0 {
			blocks = o.OneWay
		}
		if s.accepts(p.LayersOr(o.Layers), p.Sensor, blocks) {
			limit = visit(target{p.Shape, b.Pos.Add(p.Center), blocks, p})
		}
		return limit
	})
	return limit
}

// Overlap visits each shape that a probe overlaps, in no fixed order. Touching
// is not overlapping, except that a point is inside what it is on the edge of.
func Overlap(store *body.Store, probe shape.Shape, center geom.Vec2, s *Search, visit func(Found)) {
	box, depth := probe.Bounds(center).Grow(exact.Touch), -exact.Touch
	if probe.Half.X == 0 || probe.Half.Y == 0 {
		depth = 0
	}
	trees := store.Index.Fresh()
	for i := range trees {
		trees[i].Query(box, s.Mask, func(slot int32) {
			b := &store.Bodies[slot]
			s.walk(b, box, geom.Vec2{}, 1, func(t target) float64 {
				offset := center.Sub(t.center)
				if separation := shape.Separate(&probe, &t.shape, offset); separation.Dist <= depth {
					f := t.found(b)
					f.Normal, f.Distance = separation.Normal, separation.Dist
					f.Point = t.center.Add(shape.ContactPoint(&probe, &t.shape, offset, separation.Normal))
					visit(f)
				}
				return 1
			})
		})
	}
}

// Cast moves a probe by d and returns the first shape that would stop it, as
// the simulation would: it passes what it only grazes, what it starts inside,
// and one-way surfaces from behind. A point, which is a ray, grazes nothing.
func Cast(store *body.Store, probe shape.Shape, from, d geom.Vec2, s *Search) (best Found, ok bool) {
	c := caster{probe: probe, from: from, d: d, limit: 1}
	if !probe.Half.IsZero() {
		c.graze = exact.Touch
	}
	box := probe.Bounds(from).Grow(exact.Touch)
	trees := store.Index.Fresh()
	for i := range trees {
		trees[i].Cast(box, d, s.Mask, c.limit, func(slot int32) float64 {
			b := &store.Bodies[slot]
			return s.walk(b, box, d, c.limit, func(t target) float64 { return c.try(b, &t, s) })
		})
	}
	if c.best.Body == nil {
		return Found{}, false
	}
	c.best.Point = from.Add(d.Scale(c.hit.Time))
	if c.graze > 0 {
		c.best.Point = c.hitShape.center.Add(shape.ContactPoint(&probe, &c.hitShape.shape, c.best.Point.Sub(c.hitShape.center), c.hit.Normal))
	}
	return c.best, true
}

type caster struct {
	probe        shape.Shape
	from, d      geom.Vec2
	graze, limit float64
	best         Found
	hit          shape.Hit
	hitShape     target
}

func (c *caster) try(b *body.Body, t *target, s *Search) (limit float64) {
	probe := c.probe
	if t.blocks != 0 {
		collide.Narrow(&probe, &t.shape, t.blocks)
	}
	hit, ok := shape.Sweep(&probe, &t.shape, c.from.Sub(t.center), c.d, c.graze)
	if !ok || c.best.Body != nil && c.hit.Before(&hit) {
		return c.limit
	}
	hidden := func() bool {
		return t.child.SubShape.Tile && !t.child.Sensor && b.Compound.Hides(&t.child, hit.Normal, s.solidTo())
	}
	if !hit.Other.IsZero() && (hidden() || t.blocks != 0 && c.graze == 0 && t.blocks&shape.SideOf(hit.Normal) == 0) {
		hit.TakeOther()
	}
	f := t.found(b)
	if hidden() || t.blocks != 0 && t.blocks&shape.SideOf(hit.Normal) == 0 || c.best.Body != nil && !hit.Before(&c.hit) && !f.before(&c.best) {
		return c.limit
	}
	f.Normal, f.Distance = hit.Normal, hit.Time
	c.best, c.hit, c.hitShape, c.limit = f, hit, *t, min(hit.Horizon()+exact.Settled, 1)
	return c.limit
}

// Nearest returns the shape that is nearest to a point, within a distance. Inside a shape the distance is zero.
func Nearest(store *body.Store, point geom.Vec2, within float64, s *Search) (best Found, ok bool) {
	var probe shape.Shape
	try := func(b *body.Body, t *target) {
		separation := shape.Distance(&t.shape, point.Sub(t.center))
		f := t.found(b)
		f.Distance = max(separation.Dist, 0)
		if f.Distance < within || f.Distance == within && (!ok || f.before(&best)) {
			f.Normal, f.Point = separation.Normal, point.Sub(separation.Normal.Scale(f.Distance))
			best, ok, within = f, true, f.Distance
		}
	}
	trees := store.Index.Fresh()
	for i := range trees {
		trees[i].Nearest(point, s.Mask, within+exact.Touch, func(slot int32) float64 {
			b := &store.Bodies[slot]
			// A tilemap is searched in growing squares, so that the cost follows the distance.
			bounds := store.Bounds(b)
			for reach, grow := bounds.Clamp(point).Sub(point).Len(), 16.0; ; grow *= 2 {
				box := probe.Bounds(point).Grow(min(reach+grow, within))
				s.walk(b, box, geom.Vec2{}, 1, func(t target) float64 { try(b, &t); return 1 })
				if b.Compound == nil || reach+grow >= within || exact.Holds(box, bounds) {
					return within + exact.Touch
				}
			}
		})
	}
	return best, ok
}

// Near visits the present bodies whose bounds may touch a box, in no fixed order.
func Near(store *body.Store, box geom.Rect, visit func(*body.Body)) {
	trees := store.Index.Fresh()
	for i := range trees {
		trees[i].Query(box, math.MaxUint64, func(slot int32) { visit(&store.Bodies[slot]) })
	}
}
