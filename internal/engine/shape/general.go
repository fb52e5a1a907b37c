package shape

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// This file is Separate and Sweep for general shapes: polygons, segments, and anything turned.

// Hidden reports whether a normal, from the second of two shapes to the first, leads
// into a neighbour of either, such as the next tile. A nil Hidden knows of no neighbour.
type Hidden func(normal geom.Vec2) bool

// hides adds what the pieces of outlines know of their own neighbours.
func (hidden Hidden) hides(a, b *Shape, n geom.Vec2) bool {
	return b.Hides(n) || a.Hides(n.Neg()) || hidden != nil && hidden(n)
}

// edgeStore has room for the Minkowski difference of any two shapes.
type edgeStore [2 * MaxVertices]edge

// difference returns B − A for any two shapes: an edge for each face of B, and
// then for each of A. It has no edge at all if both are circles.
func difference(a, b *Shape, store *edgeStore) minkowski {
	var ca, cb Convex
	ca.Set(a)
	cb.Set(b)
	m := minkowski{edges: store[:0], radius: a.Radius + b.Radius}
	for _, n := range cb.Faces() {
		m.edges = append(m.edges, edgeAlong(n, ca.Core(), cb.Core()))
	}
	m.facesOfB = len(m.edges)
	for _, n := range ca.Faces() {
		if !slices.Contains(cb.Faces(), n.Neg()) {
			m.edges = append(m.edges, edgeAlong(geom.Vec2{}.Sub(n), ca.Core(), cb.Core()))
		}
	}
	// A difference that may be a mere segment needs its ends capped: a little proud, for a ray at a sharp join.
	if ca.Count <= 2 && cb.Count <= 2 && len(m.edges) > 0 {
		along := m.edges[0].normal.Perp()
		for _, n := range [...]geom.Vec2{along, along.Neg()} {
			end := edgeAlong(geom.Vec2{}.Add(n), ca.Core(), cb.Core())
			end.height += exact.Quantum
			m.edges = append(m.edges, end)
		}
	}
	return m
}

// sharpTurn is the cosine under which two edges make a corner. Those of
// two faces that are all but parallel, as in a stack of crates, make none.
const sharpTurn = 1 - 1e-4

func generalSeparation(a, b *Shape, offset geom.Vec2) Separation {
	var store edgeStore
	m := difference(a, b, &store)
	// B's faces win near ties, so that a tip on a floor's seam is held up and not wedged.
	best, out := 0, m.edges[0].distance(offset)
	for i := 1; i < len(m.edges); i++ {
		bias := 0.0
		if best < m.facesOfB && i >= m.facesOfB {
			bias = exact.Touch
		}
		if d := m.edges[i].distance(offset); d > out+bias {
			best, out = i, d
		}
	}
	gap := Separation{Normal: m.edges[best].normal, Dist: snapToZero(out - m.radius)}
	if m.radius == 0 && out <= exact.BreakingThreshold {
		gap.Corner = out >= -exact.Touch && slices.ContainsFunc(m.edges, func(other edge) bool {
			return other.distance(offset) >= out-exact.Touch && other.normal.Dot(gap.Normal) < sharpTurn &&
				!Hidden(nil).hides(a, b, other.normal)
		})
		return gap
	}
	if out <= 0 {
		return gap
	}
	return gap.orArc(m.fromNearest(offset), m.radius)
}

// SeparateOpen returns the separation along the best of the two shapes' faces that is not hidden, if there is one.
func SeparateOpen(a, b *Shape, offset geom.Vec2, hidden Hidden) (gap Separation, ok bool) {
	var store edgeStore
	m := difference(a, b, &store)
	for _, e := range m.edges {
		if d := e.distance(offset) - m.radius; (!ok || d > gap.Dist) && !hidden.hides(a, b, e.normal) {
			gap, ok = Separation{Normal: e.normal, Dist: d}, true
		}
	}
	return gap, ok
}

// Clearance returns how far a, which overlaps b, must move along an axis to be clear of it.
// Round corners count as sharp.
func Clearance(a, b *Shape, offset, axis geom.Vec2) float64 {
	if !a.general && !b.general {
		return a.Half.Add(b.Half).Dot(axis.Mul(axis)) - offset.Dot(axis)
	}
	var store edgeStore
	m, least := difference(a, b, &store), math.Inf(1)
	for _, e := range m.edges {
		if along := e.normal.Dot(axis); along > 0 {
			least = min(least, (m.radius-e.distance(offset))/along)
		}
	}
	return least
}

// MaxSunk, in px, is how deep in a surface a shape may be and still be guided along it past a hidden face.
const MaxSunk = 1.0

// SweepOpen is Sweep for shapes with neighbours, of which one is general. A path that enters by a
// hidden face hits the open face that it is just under there; with no such face it is a neighbour's to stop.
func SweepOpen(a, b *Shape, offset, move geom.Vec2, graze float64, hidden Hidden) (Hit, bool) {
	if move.IsZero() || !exact.Swept(a.Bounds(offset), move).Grow(exact.Touch).Touches(b.Bounds(geom.Vec2{})) {
		return Hit{}, false
	}
	var store edgeStore
	m := difference(a, b, &store)
	for i := range m.edges {
		// Hidden faces stand a little proud, so that rounding lets no ray slip between two neighbours.
		if e := &m.edges[i]; graze == 0 && hidden.hides(a, b, e.normal) {
			e.height += exact.Quantum
		}
	}
	c := clip{from: offset, move: move, graze: graze, leave: math.Inf(1), Hit: Hit{entry: math.Inf(-1)}, general: true}
	hit, ok := c.against(&m, a, b)
	if !ok || !hidden.hides(a, b, hit.Normal) {
		return hit, ok
	}
	at, nearest, found := offset.Add(move.Scale(hit.Time)), -MaxSunk, false
	if graze == 0 {
		nearest = -exact.Touch
	}
	for _, e := range m.edges {
		start, there := e.distance(offset)-m.radius, e.distance(at)-m.radius
		if there > nearest && start >= -graze && move.Dot(e.normal) < 0 && !hidden.hides(a, b, e.normal) {
			hit.Normal, hit.Dist, nearest, found = e.normal, start, there, true
		}
	}
	hit.Other = geom.Vec2{}
	return hit, found
}
