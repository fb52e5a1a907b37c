package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Search says what a query looks for. Queries only read, so they may run side by side.
type Search struct {
	Mask         uint64           // of the layers to look on
	Accept       func(*Body) bool // nil accepts all
	Solids       bool
	Sensors      bool
	IgnoreOneWay bool
	As           shape.Layers // if not zero, pieces must also meet these
}

// Found is a piece of a body that a query has found.
type Found struct {
	Body *Body
	collide.SubShape
	Point, Normal geom.Vec2
	Distance      float64 // along a cast, as a fraction of it; otherwise in px, negative inside
	OneWay        bool
}

// Before orders equally good results: by id, then parts before tiles, then by index, row and column.
func (f *Found) Before(other *Found) bool {
	order := func(f *Found) uint64 {
		order := uint64(f.Index)<<32 | uint64(f.Row)<<16 | uint64(f.Col)
		if f.Tile {
			order |= 1 << 48
		}
		return order
	}
	if f.Body != other.Body {
		return f.Body.ID < other.Body.ID
	}
	return order(f) < order(other)
}

// target is a piece that a search accepts, placed in the world.
type target struct {
	shape  shape.Shape
	center geom.Vec2
	blocks shape.Sides
	piece  collide.Child // its Part is nil for a bare collider
}

func (t *target) found(b *Body) Found {
	return Found{Body: b, SubShape: t.piece.SubShape, OneWay: t.blocks != 0}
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

// walk visits the pieces of a body that box may touch as it moves by d.
func (s *Search) walk(b *Body, box geom.Rect, d geom.Vec2, limit float64, visit func(target) float64) float64 {
	if s.Accept != nil && !s.Accept(b) {
		return limit
	}
	o := b.Options()
	if b.form == nil {
		if s.accepts(o.Layers, false, o.OneWay) {
			limit = visit(target{shape: b.Collider.Primitive(), center: b.Pos, blocks: o.OneWay})
		}
		return limit
	}
	b.form.Walk(box.Add(b.Pos.Neg()), d, collide.Tiles, func(p collide.Child) float64 {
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

// Overlap visits each piece that a shape overlaps, in no fixed order. Touching
// is not overlapping, except that a point is inside what it is on the edge of.
func (w *World) Overlap(probe shape.Shape, center geom.Vec2, s *Search, visit func(Found)) {
	box, depth := probe.Bounds(center).Grow(exact.Touch), -exact.Touch
	if probe.Half.X == 0 || probe.Half.Y == 0 {
		depth = 0
	}
	for i := range w.searchable() {
		w.index.trees[i].Query(box, s.Mask, func(slot int32) {
			b := &w.Bodies[slot]
			s.walk(b, box, geom.Vec2{}, 1, func(t target) float64 {
				offset := center.Sub(t.center)
				if gap := shape.Separate(&probe, &t.shape, offset); gap.Dist <= depth {
					f := t.found(b)
					f.Normal, f.Distance = gap.Normal, gap.Dist
					f.Point = t.center.Add(shape.ContactPoint(&probe, &t.shape, offset, gap.Normal))
					visit(f)
				}
				return 1
			})
		})
	}
}

// Cast moves a shape by d and returns the first piece that would stop it, as
// the simulation would: it passes what it only grazes, what it starts inside,
// and one-way surfaces from behind. A point, which is a ray, grazes nothing.
func (w *World) Cast(probe shape.Shape, from, d geom.Vec2, s *Search) (best Found, ok bool) {
	c := caster{probe: probe, from: from, d: d, limit: 1}
	if !probe.Half.IsZero() {
		c.graze = exact.Touch
	}
	box := probe.Bounds(from).Grow(exact.Touch)
	for i := range w.searchable() {
		w.index.trees[i].Cast(box, d, s.Mask, c.limit, func(slot int32) float64 {
			b := &w.Bodies[slot]
			return s.walk(b, box, d, c.limit, func(t target) float64 { return c.try(b, &t, s) })
		})
	}
	if c.best.Body == nil {
		return Found{}, false
	}
	if c.best.Point = from.Add(d.Scale(c.hit.Time)); c.graze > 0 {
		c.best.Point = c.struck.center.Add(shape.ContactPoint(&probe, &c.struck.shape, c.best.Point.Sub(c.struck.center), c.hit.Normal))
	}
	return c.best, true
}

type caster struct {
	probe        shape.Shape
	from, d      geom.Vec2
	graze, limit float64
	best         Found
	hit          shape.Hit
	struck       target
}

func (c *caster) try(b *Body, t *target, s *Search) (limit float64) {
	probe := c.probe
	if t.blocks != 0 {
		collide.Narrow(&probe, &t.shape, t.blocks)
	}
	hit, ok := shape.Sweep(&probe, &t.shape, c.from.Sub(t.center), c.d, c.graze)
	if !ok || c.best.Body != nil && c.hit.Before(&hit) {
		return c.limit
	}
	hidden := func() bool {
		return t.piece.SubShape.Tile && !t.piece.Sensor && b.form.Hides(&t.piece, hit.Normal, s.solidTo())
	}
	if !hit.Other.IsZero() && (hidden() || t.blocks != 0 && c.graze == 0 && t.blocks&shape.SideOf(hit.Normal) == 0) {
		hit.TakeOther()
	}
	f := t.found(b)
	if hidden() || t.blocks != 0 && t.blocks&shape.SideOf(hit.Normal) == 0 || c.best.Body != nil && !hit.Before(&c.hit) && !f.Before(&c.best) {
		return c.limit
	}
	f.Normal, f.Distance = hit.Normal, hit.Time
	c.best, c.hit, c.struck, c.limit = f, hit, *t, min(hit.Horizon()+exact.Settled, 1)
	return c.limit
}

// Nearest returns the piece that is nearest to a point, within a distance. Inside a piece the distance is zero.
func (w *World) Nearest(point geom.Vec2, within float64, s *Search) (best Found, ok bool) {
	var probe shape.Shape
	try := func(b *Body, t *target) {
		gap := shape.Distance(&t.shape, point.Sub(t.center))
		f := t.found(b)
		if f.Distance = max(gap.Dist, 0); f.Distance < within || f.Distance == within && (!ok || f.Before(&best)) {
			f.Normal, f.Point = gap.Normal, point.Sub(gap.Normal.Scale(f.Distance))
			best, ok, within = f, true, f.Distance
		}
	}
	for i := range w.searchable() {
		w.index.trees[i].Nearest(point, s.Mask, within+exact.Touch, func(slot int32) float64 {
			b := &w.Bodies[slot]
			// A tilemap is searched in growing squares, so that the cost follows the distance.
			bounds := b.Bounds()
			for reach, grow := bounds.Clamp(point).Sub(point).Len(), 16.0; ; grow *= 2 {
				box := probe.Bounds(point).Grow(min(reach+grow, within))
				s.walk(b, box, geom.Vec2{}, 1, func(t target) float64 { try(b, &t); return 1 })
				if b.form == nil || reach+grow >= within || holds(box, bounds) {
					return within + exact.Touch
				}
			}
		})
	}
	return best, ok
}

// Contacts visits every touch that a body has, whoever owns it. mine says
// whether the body is the owner.
func (w *World) Contacts(b *Body, visit func(other *Body, t *Touch, mine bool)) {
	if !b.Present() {
		return
	}
	touches := w.Touches(b)
	for i := range touches {
		if other := &w.Bodies[w.Find(touches[i].Other)]; other.Present() {
			visit(other, &touches[i], true)
		}
	}
	box := b.Bounds().Grow(exact.Margin)
	for _, tree := range [...]treeIndex{sleeperTree, moverTree} {
		w.searchable()[tree].Query(box, math.MaxUint64, func(slot int32) {
			other := &w.Bodies[slot]
			touches := w.Touches(other)
			for i := firstWith(touches, b.ID); i < len(touches) && touches[i].Other <= b.ID; i++ {
				if touches[i].Other == b.ID {
					visit(other, &touches[i], false)
				}
			}
		})
	}
}

// Near visits the present bodies whose bounds may touch a box, in no fixed order.
func (w *World) Near(box geom.Rect, visit func(*Body)) {
	for i := range w.searchable() {
		w.index.trees[i].Query(box, math.MaxUint64, func(slot int32) { visit(&w.Bodies[slot]) })
	}
}
