package query

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// findEnds follows a contact from the two shapes that it names over the seams of their surfaces.
func (m *Meeting) findEnds(ends *extent, a, b *placed) {
	if m.SubB.Tile && m.standsOnTiles(ends, a, b) {
		return
	}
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

// standsOnTiles is findEnds for an upright box with a whole tile of one kind under each end, as a
// character mostly has. Those are then the ends of the contact, and the tiles between need no visit.
func (m *Meeting) standsOnTiles(ends *extent, box, tile *placed) bool {
	if m.SubA.Tile || !box.IsBox() || !tile.IsBox() || m.Normal.X != 0 || m.isTurned(m.B) {
		return false
	}
	origin, _ := m.in.place(m.Store, m.B)
	grid, row := m.B.Compound.Grids[m.SubB.Index], int(m.SubB.Row)
	kindAt := func(x float64) *tiles.Kind {
		col := math.Floor((x - origin.X - grid.Offset.X) / grid.Size)
		return grid.Kind(int(min(max(col, -1), float64(grid.Cols))), row)
	}
	kind, face := grid.Kind(int(m.SubB.Col), row), box.center.Y-float64(m.Normal.Y*box.Half.Y)
	if kind.OwnEvents || face != tile.center.Y+float64(m.Normal.Y*tile.Half.Y) || tile.Half.X != grid.Size/2 ||
		kindAt(box.center.X-box.Half.X) != kind || kindAt(box.center.X+box.Half.X) != kind {
		return false
	}
	ends.setAround(geom.V(box.center.X, face), box.Half.Scale(2))
	return true
}

// eachPair visits the shapes of the two surfaces that may be within reach of each other, if either has seams.
func (m *Meeting) eachPair(a, b *placed, reach float64, visit func(a, b placed)) {
	seamedA, seamedB := m.SubA.Tile || a.IsPiece(), m.SubB.Tile || b.IsPiece()
	visitB := func(a placed) {
		m.walkSurface(m.B, m.SubB, a.Bounds(a.center).Grow(reach), func(b placed) { visit(a, b) })
	}
	switch {
	case seamedA && seamedB:
		m.walkSurface(m.A, m.SubA, m.in.bounds(m.Store, m.B).Grow(reach), visitB)
	case seamedA:
		m.walkSurface(m.A, m.SubA, b.Bounds(b.center).Grow(reach), func(a placed) { visit(a, *b) })
	case seamedB:
		visitB(*a)
	}
}

// walkSurface visits the tiles or pieces near a box that are one surface with sub.
func (m *Meeting) walkSurface(b *body.Body, sub *collide.SubShape, box geom.Rect, visit func(placed)) {
	origin, rot := m.in.place(m.Store, b)
	named, _ := b.Compound.Child(*sub)
	b.Compound.Walk(rot.Inverse().Bounds(box.Add(origin.Neg())), geom.Vec2{}, collide.Tiles, func(child collide.Child) float64 {
		if child.SubShape == *sub || child.SubShape.SameSurface(sub) && !child.OwnEvents && (named.Part == nil || !named.OwnEvents) {
			var p placed
			p.setChild(origin, rot, &child)
			visit(p)
		}
		return 1
	})
}
