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

	RotA, RotB shape.Rot // each about its own origin; the zero Rot is upright
	Slop       float64   // px: how deep the path of a Sweep may graze, if that is more than exact.Touch
	Strict     bool      // TimeOfImpact excuses no hit as a seam, which is safe for a pair that starts well within the depth

	// A one-way body is one-way only to what can be pushed: it still stands on a floor.
	OneWayA, OneWayB bool
}

// childPair is a child of each compound, ready for the narrowphase.
type childPair struct {
	a, b           Child
	shapeA, shapeB shape.Shape
	offset         geom.Vec2   // of a's centre from b's
	blocks         shape.Sides // the normals that count; zero means all
	blockAxes      shape.Rot   // of the body that blocks
}

// childPairs calls visit for each two children that may come within reach of each other during a
// motion, and whose layers meet. It visits either those of which one is a sensor, or the others.
func (p *Pair) childPairs(m *Motion, reach float64, sensors bool, visit func(a, b Child) float64) {
	choiceA, choiceB := Tiles, Tiles
	if len(p.A.Grids) > 0 && len(p.B.Grids) > 0 {
		if p.A.HasProxy {
			choiceA = Proxies
		}
		if p.B.HasProxy {
			choiceB = Proxies
		}
	}
	straight := p.upright() && !m.turns()
	boxOfB, moveOfB := p.B.Bounds.Add(p.Offset.Neg()), m.Move.Neg()
	if !straight {
		swapped, back := p.swapped(), m.swapped()
		box, center := boxOf(p.B.Bounds)
		boxOfB, moveOfB = swapped.pathInB(&back, box, center)
	}
	p.A.Walk(boxOfB.Grow(reach), moveOfB, choiceA, func(a Child) float64 {
		layers := a.LayersOr(p.A.Layers)
		if a.Sensor && !sensors || a.SubShape.Tile && !sensors && len(p.B.Grids) > 0 && p.A.buried(&a, p.B.Layers) {
			return 1
		}
		limit := 1.0
		box, d := a.UprightBounds(a.Center.Add(p.Offset)), m.Move
		if !straight || a.IsGeneral() {
			box, d = p.pathInB(m, a.Shape, a.Center)
		}
		p.B.Walk(box.Grow(reach), d, choiceB, func(b Child) float64 {
			if sensors == (a.Sensor || b.Sensor) && layers.Meets(b.LayersOr(p.B.Layers)) {
				limit = visit(a, b)
			}
			return limit
		})
		return limit
	})
}

// place sets m to two children as they stand in the pair.
func (p *Pair) place(m *childPair, a, b *Child) {
	m.a = *a // one at a time, or each would be copied twice
	m.b = *b
	m.shapeA = a.Shape
	m.shapeB = b.Shape
	m.offset = a.Center.Add(p.Offset).Sub(b.Center)
	if !p.upright() {
		m.shapeA, m.shapeB = a.Turned(p.RotA), b.Turned(p.RotB)
		m.offset = p.RotA.Apply(a.Center).Add(p.Offset).Sub(p.RotB.Apply(b.Center))
	}
	m.blocks, m.blockAxes = blocksOf(b, p.B, p.OneWayB), p.RotB
	if blocks := blocksOf(a, p.A, p.OneWayA); m.blocks == 0 && blocks != 0 {
		m.blocks, m.blockAxes = blocks.Mirrored(true, true), p.RotA
	}
}

// prepare is place, after which it narrows a shape that meets an upright one-way box.
func (p *Pair) prepare(m *childPair, a, b *Child) {
	p.place(m, a, b)
	switch {
	case m.blocks == 0 || !m.blockAxes.IsUpright():
	case blocksOf(b, p.B, p.OneWayB) != 0:
		Narrow(&m.shapeA, &m.shapeB, m.blocks)
	default:
		Narrow(&m.shapeB, &m.shapeA, m.blocks)
	}
}

func (m *childPair) general() bool { return m.shapeA.IsGeneral() || m.shapeB.IsGeneral() }

// ContactPoint returns the middle of where two children meet along a normal, from B's origin, unless
// one of them is gone. With no normal, as for a sensor, it is the middle of where their bounds overlap.
func (p *Pair) ContactPoint(idA, idB SubShape, normal geom.Vec2) (geom.Vec2, bool) {
	a, okA := p.A.Child(idA)
	b, okB := p.B.Child(idB)
	if !okA || !okB {
		return geom.Vec2{}, false
	}
	var m childPair
	p.place(&m, &a, &b)
	center := p.RotB.Apply(b.Center)
	if normal.IsZero() {
		boxA, boxB := m.shapeA.Bounds(m.offset), m.shapeB.Bounds(geom.Vec2{})
		return center.Add(geom.Rect{Min: boxB.Clamp(boxA.Min), Max: boxB.Clamp(boxA.Max)}.Center()), true
	}
	return center.Add(shape.ContactPoint(&m.shapeA, &m.shapeB, m.offset, normal)), true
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
	if s.Radius == 0 || s.IsGeneral() || !platform.IsBox() {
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
func (m *childPair) passes(n geom.Vec2) bool {
	return m.blocks != 0 && m.blocks&shape.SideOf(m.blockAxes.Unapply(n)) == 0
}

// hidden reports whether the way out along n leads into a neighbour of either child.
func (p *Pair) hidden(m *childPair, n geom.Vec2) bool {
	if m.general() || !p.upright() {
		return p.hiddenByB(m, n) || p.hiddenByA(m, n)
	}
	return m.b.SubShape.Tile && p.B.Hides(&m.b, n, m.a.LayersOr(p.A.Layers)) ||
		m.a.SubShape.Tile && p.A.Hides(&m.a, n.Neg(), m.b.LayersOr(p.B.Layers))
}

func (p *Pair) hiddenByA(m *childPair, n geom.Vec2) bool {
	return m.shapeA.Hides(n.Neg()) || m.a.SubShape.Tile && p.A.hidesTurned(&m.a, p.RotA, n.Neg(), m.b.LayersOr(p.B.Layers))
}

func (p *Pair) hiddenByB(m *childPair, n geom.Vec2) bool {
	return m.shapeB.Hides(n) || m.b.SubShape.Tile && p.B.hidesTurned(&m.b, p.RotB, n, m.a.LayersOr(p.A.Layers))
}

// openGap returns the separation along the best face of either child that is not hidden, if there is one.
func (p *Pair) openGap(m *childPair) (shape.Separation, bool) {
	return shape.SeparateOpen(&m.shapeA, &m.shapeB, m.offset, func(n geom.Vec2) bool { return p.hidden(m, n) })
}
