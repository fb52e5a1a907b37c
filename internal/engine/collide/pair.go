package collide

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Pair is two compounds. Only their offset is known, so no result can depend on where in the world they are.
type Pair struct {
	A, B   *Compound
	Offset geom.Vec2 // of A's origin from B's

	// A one-way body is one-way only to what can be pushed: it still stands on a floor.
	OneWayA, OneWayB bool
}

// childPair is a child of each compound, ready for the narrowphase.
type childPair struct {
	a, b           Child
	shapeA, shapeB shape.Shape
	offset         geom.Vec2   // of a's centre from b's
	blocks         shape.Sides // the normals that count; zero means all
}

// childPairs calls visit for each two children that may come within reach of each other as A moves
// by d, and whose layers meet. It visits either those of which one is a sensor, or the others.
func (p *Pair) childPairs(d geom.Vec2, reach float64, sensors bool, visit func(a, b Child) float64) {
	choiceA, choiceB := Tiles, Tiles
	if len(p.A.Grids) > 0 && len(p.B.Grids) > 0 {
		if p.A.HasProxy {
			choiceA = Proxies
		}
		if p.B.HasProxy {
			choiceB = Proxies
		}
	}
	p.A.Walk(p.B.Bounds.Add(p.Offset.Neg()).Grow(reach), d.Neg(), choiceA, func(a Child) float64 {
		layers := a.LayersOr(p.A.Layers)
		if a.Sensor && !sensors || a.SubShape.Tile && !sensors && len(p.B.Grids) > 0 && p.A.buried(&a, p.B.Layers) {
			return 1
		}
		limit := 1.0
		p.B.Walk(a.Bounds(a.Center.Add(p.Offset)).Grow(reach), d, choiceB, func(b Child) float64 {
			if sensors == (a.Sensor || b.Sensor) && layers.Meets(b.LayersOr(p.B.Layers)) {
				limit = visit(a, b)
			}
			return limit
		})
		return limit
	})
}

func (p *Pair) prepare(a, b *Child) childPair {
	m := childPair{a: *a, b: *b, shapeA: a.Shape, shapeB: b.Shape, offset: a.Center.Add(p.Offset).Sub(b.Center)}
	if blocks := blocksOf(b, p.B, p.OneWayB); blocks != 0 {
		m.blocks = blocks
		Narrow(&m.shapeA, &b.Shape, blocks)
	} else if blocks := blocksOf(a, p.A, p.OneWayA); blocks != 0 {
		m.blocks = blocks.Mirrored(true, true)
		Narrow(&m.shapeB, &a.Shape, blocks)
	}
	return m
}

func blocksOf(child *Child, of *Compound, oneWay bool) shape.Sides {
	if child.Blocks == 0 && oneWay {
		return of.Blocks
	}
	return child.Blocks
}

// Narrow cuts the round shoulders off a shape that meets a one-way box, since
// they could catch on its corner and be pushed sideways.
func Narrow(s, platform *shape.Shape, blocks shape.Sides) {
	if s.Radius == 0 || !platform.IsBox() {
		return
	}
	switch {
	case blocks&(shape.Left|shape.Right) == 0:
		s.Half.X, s.Radius = max(s.Half.X-s.Radius, exact.MinSize), 0
	case blocks&(shape.Up|shape.Down) == 0:
		s.Half.Y, s.Radius = max(s.Half.Y-s.Radius, exact.MinSize), 0
	}
}

// passes reports whether a one-way surface lets a contact along n through.
func (m *childPair) passes(n geom.Vec2) bool { return m.blocks != 0 && m.blocks&shape.SideOf(n) == 0 }

func (p *Pair) hidden(m *childPair, n geom.Vec2) bool {
	return m.b.SubShape.Tile && p.B.Hides(&m.b, n, m.a.LayersOr(p.A.Layers)) ||
		m.a.SubShape.Tile && p.A.Hides(&m.a, n.Neg(), m.b.LayersOr(p.B.Layers))
}

// Contact is a surface of B that a child of A touches, or nearly does.
type Contact struct {
	Normal       geom.Vec2 // from B to A; zero for a sensor
	Separation   float64
	A, B         SubShape
	PartA, PartB *shape.Part
	OneWay       bool

	// Marginal marks a contact that holds only if it held a moment ago (hysteresis): one that
	// has opened a little on a curve, or one that is inside a one-way platform.
	Marginal bool

	distance float64 // squared, between the children's centres
}

func (m *childPair) contact(normal geom.Vec2, gap float64) Contact {
	return Contact{
		Normal: normal, Separation: gap, A: m.a.SubShape, B: m.b.SubShape, PartA: m.a.Part, PartB: m.b.Part,
		OneWay: m.blocks != 0, distance: m.offset.Dot(m.offset),
	}
}

// merge appends c, unless it is the same surface as one from first on. Then
// the deeper stands for both, or else the nearer; so a floor of many tiles is one contact.
func merge(dst []Contact, first int, c *Contact) []Contact {
	for i := first; i < len(dst); i++ {
		if old := &dst[i]; old.Normal == c.Normal && old.A.SameSurface(&c.A) && old.B.SameSurface(&c.B) {
			if c.better(old) {
				*old = *c
			}
			return dst
		}
	}
	return append(dst, *c)
}

func (c *Contact) better(other *Contact) bool {
	switch {
	case c.Marginal != other.Marginal:
		return other.Marginal
	case c.Separation < other.Separation-exact.Noise || c.Separation > other.Separation+exact.Noise:
		return c.Separation < other.Separation
	case c.OneWay != other.OneWay:
		return other.OneWay
	}
	return c.distance < other.distance
}
