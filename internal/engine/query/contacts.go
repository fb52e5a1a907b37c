package query

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Contacts visits every cached contact that a body has, and says whether the body is its owner.
func Contacts(store *body.Store, b *body.Body, visit func(other *body.Body, c *body.CachedContact, owned bool)) {
	if !b.Present() {
		return
	}
	own := store.Contacts(b)
	for i := range own {
		if other := store.Find(own[i].Other); other.Present() {
			visit(other, &own[i], true)
		}
	}
	visitTheirs := func(slot int32) {
		other := &store.Bodies[slot]
		theirs := store.Contacts(other)
		for i := body.FirstWith(theirs, b.ID); i < len(theirs) && theirs[i].Other <= b.ID; i++ {
			if theirs[i].Other == b.ID {
				visit(other, &theirs[i], false)
			}
		}
	}
	trees, box := store.Index.Fresh(), store.Bounds(b).Grow(exact.Margin)
	trees[body.SleeperTree].Query(box, math.MaxUint64, visitTheirs)
	trees[body.AwakeTree].Query(box, math.MaxUint64, visitTheirs)
}

// findShape finds the shape that sub names, and returns its centre in the world, unless it is gone.
func findShape(b *body.Body, sub *collide.SubShape, into *shape.Shape) (geom.Vec2, bool) {
	if b.Kind == body.Inactive {
		return geom.Vec2{}, false
	}
	if b.Compound == nil {
		into.Half, into.Radius = b.Collider.PrimitiveSize()
		return b.Pos, true
	}
	child, ok := b.Compound.Child(*sub)
	if !ok {
		return geom.Vec2{}, false
	}
	*into = child.Shape
	return b.Pos.Add(child.Center), true
}

// ContactPoint returns the middle of where two shapes touch or overlap. If one
// is gone it is a point of the other, and if both are, the origin.
func ContactPoint(a, b *body.Body, subA, subB *collide.SubShape, normal geom.Vec2) geom.Vec2 {
	var shapeA, shapeB shape.Shape
	centerA, okA := findShape(a, subA, &shapeA)
	centerB, okB := findShape(b, subB, &shapeB)
	switch {
	case !okA || !okB:
		return centerA.Add(centerB)
	case normal.IsZero():
		boxA, boxB := shapeA.Bounds(centerA), shapeB.Bounds(centerB)
		return geom.Rect{Min: boxB.Clamp(boxA.Min), Max: boxB.Clamp(boxA.Max)}.Center()
	}
	return centerB.Add(shape.ContactPoint(&shapeA, &shapeB, centerA.Sub(centerB), normal))
}
