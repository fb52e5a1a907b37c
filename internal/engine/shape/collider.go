package shape

import (
	"iter"
	"slices"
	"unique"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/hash"
)

// MaxParts is the most parts that one collider may have.
const MaxParts = 1024

// Collider is an immutable list of parts that == compares in constant time.
//
// The usual collider, one centred box or circle, is held inline and costs no
// allocation. Any other is an interned list, so equal lists are one pointer.
type Collider struct {
	half   geom.Vec2
	radius float64
	list   unique.Handle[node]
}

type node struct {
	part Part
	next unique.Handle[node]
}

// NewCollider returns the collider made of parts.
func NewCollider(parts ...Part) Collider {
	if len(parts) == 1 {
		if p := &parts[0]; *p == (Part{Shape: Shape{Half: p.Half, Radius: p.Radius}}) {
			return Collider{half: p.Half, radius: p.Radius}
		}
	}
	var c Collider
	for _, part := range slices.Backward(parts) {
		c.list = unique.Make(node{part, c.list})
	}
	return c
}

// IsPrimitive reports whether c is one centred shape with no surface of its own.
func (c *Collider) IsPrimitive() bool { return c.list == unique.Handle[node]{} }

// Primitive returns the shape of a collider that IsPrimitive.
func (c *Collider) Primitive() Shape { return Shape{Half: c.half, Radius: c.radius} }

// PrimitiveSize returns the same as two numbers, which unlike a Shape stay in registers.
func (c *Collider) PrimitiveSize() (half geom.Vec2, radius float64) { return c.half, c.radius }

// Parts yields c's parts in order. The zero Collider has one, of no size.
func (c Collider) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		if c.IsPrimitive() {
			yield(Part{Shape: c.Primitive()})
			return
		}
		for at := c.list; at != (unique.Handle[node]{}); {
			n := at.Value()
			if !yield(n.part) {
				return
			}
			at = n.next
		}
	}
}

// Hash folds c into h.
func (c *Collider) Hash(h hash.Sum) hash.Sum {
	if c.IsPrimitive() {
		return h.Vec(c.half).Float(c.radius)
	}
	for part := range c.Parts() {
		h = part.Hash(h)
	}
	return h
}
