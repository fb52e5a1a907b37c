package query

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
)

// findEnds follows a contact from the two shapes that it names over the seams of their surfaces.
func (m *Meeting) findEnds(ends *extent, a, b *placed) {
	var nearest, next manifold.Manifold
	if !ends.collide(&nearest, a, b, exact.MaxSize) {
		return
	}
	// The names are from the start of the tick, and the contact may have moved on to a neighbour since.
	origin := b.center
	if nearest.Separation > exact.Touch {
		sameWay := exact.SameNormal
		if nearest.Separation > exact.ManifoldMargin {
			sameWay = 0
		}
		m.eachPair(a, b, nearest.Separation, func(a, b placed) {
			if ends.collide(&next, &a, &b, nearest.Separation) && next.Separation < nearest.Separation && next.Normal.Dot(m.Normal) > sameWay {
				nearest, origin = next, b.center
			}
		})
	}
	ends.addWithin(&nearest, origin, max(nearest.Separation, 0)+exact.ManifoldMargin)
	if a.IsDisc() || b.IsDisc() {
		return
	}
	// A neighbour that is much deeper lies behind the other shape, and one that is met round its corner is a ghost.
	deepest := min(nearest.Separation, 0) - exact.ManifoldMargin
	m.eachPair(a, b, exact.ManifoldMargin, func(a, b placed) {
		if ends.collide(&next, &a, &b, exact.ManifoldMargin) && !next.Curved && next.Separation >= deepest && next.Normal.Dot(m.Normal) > exact.SameNormal {
			ends.addWithin(&next, b.center, exact.ManifoldMargin)
		}
	})
}

// eachPair visits the shapes of the two surfaces that may be within reach of each other, if either has seams.
func (m *Meeting) eachPair(a, b *placed, reach float64, visit func(a, b placed)) {
	seamedA, seamedB := m.SubA.Tile || a.IsPiece(), m.SubB.Tile || b.IsPiece()
	visitB := func(a placed) {
		m.walkSurface(m.B, m.SubB, a.Bounds(a.center).Grow(reach), func(b placed) { visit(a, b) })
	}
	switch {
	case seamedA && seamedB:
		m.walkSurface(m.A, m.SubA, m.Store.Bounds(m.B).Grow(reach), visitB)
	case seamedA:
		m.walkSurface(m.A, m.SubA, b.Bounds(b.center).Grow(reach), func(a placed) { visit(a, *b) })
	case seamedB:
		visitB(*a)
	}
}

// walkSurface visits the tiles or pieces near a box that are one surface with sub.
func (m *Meeting) walkSurface(b *body.Body, sub *collide.SubShape, box geom.Rect, visit func(placed)) {
	rot := m.Store.Rot(b)
	b.Compound.Walk(rot.Inverse().Bounds(box.Add(b.Pos.Neg())), geom.Vec2{}, collide.Tiles, func(child collide.Child) float64 {
		if child.SubShape.SameSurface(sub) {
			var p placed
			p.setChild(b, rot, &child)
			visit(p)
		}
		return 1
	})
}
