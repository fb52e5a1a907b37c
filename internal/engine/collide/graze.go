package collide

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Grazing appends a contact for each solid tile with events of its own that the pair slides over
// during a motion, on a surface whose normal is n. The narrowphase sees only the two ends of a path, and this
// finds the tiles between. Those that are still ahead at its end, or already behind at its start, are left out.
//
// A tile is slid over if the path would enter it, were A pressed into the surface by reach.
func (p *Pair) Grazing(dst []Contact, motion *Motion, n geom.Vec2, reach float64) []Contact {
	m, pressed, lifted := p.withoutIdleSpin(*motion), *p, *p
	pressed.Offset, lifted.Offset = p.Offset.Sub(n.Scale(reach)), p.Offset.Add(n.Scale(reach))
	ahead := m.Move.Sub(n.Scale(m.Move.Dot(n))).Unit()
	pressed.childPairs(&m, 0, false, func(a, b Child) float64 {
		if !a.OwnEvents && !b.OwnEvents || !pressed.enters(&m, a, b) {
			return 1
		}
		t := track{pair: *p, motion: m, a: a, b: b}
		var start, end sample
		t.sample(&start, 0)
		t.sample(&end, 1)
		const level = 1e-9 // the cosine that only rounding gives
		switch {
		case start.gap.Normal.Dot(ahead) > level, end.gap.Normal.Dot(ahead) < -level:
		case p.hidden(&start.childPair, n), start.passes(n):
		case start.blocks != 0 && lifted.enters(&m, a, b): // it is passing through a one-way tile
		default:
			c := start.contact(n, 0)
			dst = merge(dst, 0, &c)
		}
		return 1
	})
	return dst
}

// enters reports whether two children overlap at any time during a motion.
func (p *Pair) enters(m *Motion, a, b Child) bool {
	t := track{pair: *p, motion: *m, a: a, b: b}
	var s sample
	t.sample(&s, 0)
	switch {
	case s.gap.Dist < -exact.Touch:
		return true
	case m.turns():
		t.advance(&s, exact.Touch, 1)
		return s.gap.Dist < -exact.Touch
	}
	hit, ok := shape.Sweep(&s.shapeA, &s.shapeB, s.offset, m.Move, exact.Touch)
	return ok && hit.Horizon() < 1
}
