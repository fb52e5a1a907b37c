package query

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// batchSize is how many bodies are taken from the trees at a time.
const batchSize = 64

// Overlap visits each shape that a probe overlaps. Touching is not overlapping, except that a point is
// inside what it is on the edge of. The order is not fixed; but a few bodies come by id, which spares the caller a sort.
func Overlap(store *body.Store, probe shape.Shape, center geom.Vec2, s *Search, visit func(Found)) {
	o := overlapper{depth: -exact.Touch}
	o.asked.set(&probe, center)
	if (probe.Half.X == 0 || probe.Half.Y == 0) && !probe.IsPiece() {
		o.depth = 0
	}
	o.primitive = s.In == nil && !probe.IsGeneral() && probe.Slope == shape.NoCorner && store.Uses(body.PrimitivePairs)

	trees, bounds := store.Index.Fresh(), view{s.In}.boundsInWorld(store, o.asked.box)
	var gather broad.Gather
	var batch [batchSize]int32
	count := 0
	for i := range trees {
		gather.Start(&trees[i], bounds, s.Mask)
		count += gather.Fill(batch[count:])
		for count == batchSize {
			o.tryAll(store, batch[:], s, visit)
			count = gather.Fill(batch[:])
		}
	}
	o.tryAll(store, batch[:count], s, visit)
}

type overlapper struct {
	asked, room placement
	depth       float64 // the greatest separation that counts
	primitive   bool    // the probe is an upright box, circle or capsule, in the world's axes
}

// tryAll tries some bodies in the order of their ids. Reading the ids first also fetches all the bodies at once.
func (o *overlapper) tryAll(store *body.Store, slots []int32, s *Search, visit func(Found)) {
	var ids [batchSize]body.ID
	var sorted [batchSize]int32
	for i, slot := range slots {
		ids[i] = store.Bodies[slot].ID
	}
	for i, slot := range slots {
		place := 0
		for _, other := range ids[:len(slots)] {
			place += branchless.Count(other < ids[i])
		}
		sorted[place] = slot
	}
	for _, slot := range sorted[:len(slots)] {
		if b := &store.Bodies[slot]; o.primitive && b.Compound == nil {
			o.tryPrimitive(b, s, visit)
		} else {
			o.try(store, b, s, visit)
		}
	}
}

func (o *overlapper) try(store *body.Store, b *body.Body, s *Search, visit func(Found)) {
	origin, rot := view{s.In}.place(store, b)
	p := o.asked.seenFrom(origin, rot, &o.room)
	s.walk(b, origin, p.box, geom.Vec2{}, 1, func(t target) float64 {
		offset := p.center.Sub(t.center)
		if separation := shape.Separate(&p.shape, &t.shape, offset); separation.Dist <= o.depth {
			f := t.found(b)
			f.Normal, f.Distance = separation.Normal, separation.Dist
			f.Point = t.center.Add(shape.ContactPoint(&p.shape, &t.shape, offset, separation.Normal))
			f.turn(origin, rot)
			visit(f)
		}
		return 1
	})
}

// tryPrimitive is try for two primitives, which need no turning and no walk.
func (o *overlapper) tryPrimitive(b *body.Body, s *Search, visit func(Found)) {
	options := b.Options()
	if s.Accept != nil && !s.Accept(b) || !s.accepts(options.Layers, false, options.OneWay) {
		return
	}
	var own shape.Shape
	own.Half, own.Radius = b.Collider.PrimitiveSize()
	probe, offset := &o.asked.shape, o.asked.center.Sub(b.Pos)
	if separation := shape.SeparateRounded(probe.Half.Add(own.Half), probe.Radius+own.Radius, offset); separation.Dist <= o.depth {
		point := b.Pos.Add(shape.ContactPoint(probe, &own, offset, separation.Normal))
		visit(Found{Body: b, Point: point, Normal: separation.Normal, Distance: separation.Dist, OneWay: options.OneWay != 0})
	}
}
