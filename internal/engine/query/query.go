// Package query searches the bodies between ticks. It only reads, so queries may run side by side.
//
// A body that is turned is searched as if it were upright: the probe is turned back about the
// body's origin, and the answer is turned forwards. So its tiles and one-way faces stay in its own axes.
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
	In           *body.Body   // if not nil, places and ways, asked and answered, are in this body's axes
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

// target is a shape that a search accepts, placed as if its body were upright.
type target struct {
	shape  shape.Shape
	center geom.Vec2
	blocks shape.Sides
	child  collide.Child // its Part is nil for a primitive
}

func (t *target) found(b *body.Body) Found {
	return Found{Body: b, SubShape: t.child.SubShape, OneWay: t.blocks != 0}
}

// turnedAbout returns a point after a rotation about a body's origin.
func turnedAbout(origin geom.Vec2, rot shape.Rot, point geom.Vec2) geom.Vec2 {
	return origin.Add(rot.Apply(point.Sub(origin)))
}

// turn takes what was found on a body that was taken as upright to where it really is.
func (f *Found) turn(origin geom.Vec2, rot shape.Rot) {
	if !rot.IsUpright() {
		f.Point, f.Normal = turnedAbout(origin, rot, f.Point), geom.Vec2{}.Add(rot.Apply(f.Normal)) // the sum turns −0 into 0
	}
}

// placement is a probe at a place.
type placement struct {
	shape  shape.Shape
	center geom.Vec2
	box    geom.Rect // holds all that it touches
}

func (p *placement) set(probe *shape.Shape, center geom.Vec2) {
	p.shape, p.center, p.box = *probe, center, probe.Bounds(center).Grow(exact.Touch)
}

// seenFrom returns p as it stands to a body that is taken as upright. It is either p itself or room.
func (p *placement) seenFrom(origin geom.Vec2, rot shape.Rot, room *placement) *placement {
	if rot.IsUpright() {
		return p
	}
	room.setTurnedBack(p, origin, rot.Inverse())
	return room
}

func (p *placement) setTurnedBack(from *placement, origin geom.Vec2, back shape.Rot) {
	turned := from.shape.Turned(back)
	p.set(&turned, exact.RoundVec(turnedAbout(origin, back, from.center))) // a point on an edge stays on it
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

// walk visits the shapes of a body, taken as upright at origin, that box may touch as it moves by d.
func (s *Search) walk(b *body.Body, origin geom.Vec2, box geom.Rect, d geom.Vec2, limit float64, visit func(target) float64) float64 {
	if s.Accept != nil && !s.Accept(b) {
		return limit
	}
	o := b.Options()
	if b.Compound == nil {
		if s.accepts(o.Layers, false, o.OneWay) {
			limit = visit(target{shape: b.Collider.Primitive(), center: origin, blocks: o.OneWay})
		}
		return limit
	}
	b.Compound.Walk(box.Add(origin.Neg()), d, collide.Tiles, func(p collide.Child) float64 {
		blocks := p.Blocks
		if blocks == 0 {
			blocks = o.OneWay
		}
		if s.accepts(p.LayersOr(o.Layers), p.Sensor, blocks) {
			limit = visit(target{p.Shape, origin.Add(p.Center), blocks, p})
		}
		return limit
	})
	return limit
}

// Nearest returns the shape that is nearest to a point, within a distance. Inside a shape the distance is zero.
func Nearest(store *body.Store, point geom.Vec2, within float64, s *Search) (best Found, ok bool) {
	var probe shape.Shape
	try := func(b *body.Body, t *target, point geom.Vec2) {
		separation := shape.Distance(&t.shape, point.Sub(t.center))
		f := t.found(b)
		f.Distance = max(separation.Dist, 0)
		if f.Distance < within || f.Distance == within && (!ok || f.before(&best)) {
			f.Normal, f.Point = separation.Normal, point.Sub(separation.Normal.Scale(f.Distance))
			best, ok, within = f, true, f.Distance
		}
	}
	trees, in := store.Index.Fresh(), view{s.In}
	for i := range trees {
		trees[i].Nearest(in.pointInWorld(store, point), s.Mask, within+exact.Touch, func(slot int32) float64 {
			b := &store.Bodies[slot]
			from, bounds := point, store.Bounds(b)
			origin, rot := in.place(store, b)
			if !rot.IsUpright() {
				from = turnedAbout(origin, rot.Inverse(), point)
			}
			if b.Compound != nil {
				bounds = b.Compound.Bounds.Add(origin)
			} else {
				bounds = bounds.Add(origin.Sub(b.Pos))
			}
			// A tilemap is searched in growing squares, so that the cost follows the distance.
			for reach, grow := bounds.Clamp(from).Sub(from).Len(), 16.0; ; grow *= 2 {
				box := probe.Bounds(from).Grow(min(reach+grow, within))
				s.walk(b, origin, box, geom.Vec2{}, 1, func(t target) float64 { try(b, &t, from); return 1 })
				if b.Compound == nil || reach+grow >= within || exact.Holds(box, bounds) {
					return within + exact.Touch
				}
			}
		})
	}
	if ok {
		best.turn(in.place(store, best.Body))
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
