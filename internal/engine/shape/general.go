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

// difference is the Minkowski difference B − A of any two shapes: an edge for each face
// of B, and then for each of A. It has no edge at all if both are circles.
type difference struct {
	a, b  Convex
	store [2 * MaxVertices]edge
	count int
}

// build finds the lines of the edges. Their ends cost more, and only distances to vertices need them.
func (d *difference) build(a, b *Shape) minkowski {
	d.a.Set(a)
	d.b.Set(b)
	for i, n := range d.b.Faces() {
		d.add(n, d.b.height(i)+d.a.extent(n.Neg()))
	}
	for i, face := range d.a.Faces() {
		if n := (geom.Vec2{}).Sub(face); !slices.Contains(d.b.Faces(), n) {
			d.add(n, d.b.extent(n)+d.a.height(i))
		}
	}
	// A difference that may be a mere segment needs its ends capped: a little proud, for a ray at a sharp join.
	if d.a.Count <= 2 && d.b.Count <= 2 && d.count > 0 {
		along := d.store[0].normal.Perp()
		for _, n := range [...]geom.Vec2{along, along.Neg()} {
			d.add(geom.Vec2{}.Add(n), d.b.extent(n)+d.a.extent(n.Neg())+exact.Quantum)
		}
	}
	return minkowski{d.store[:d.count], a.Radius + b.Radius}
}

func (d *difference) add(normal geom.Vec2, height float64) {
	d.store[d.count].normal, d.store[d.count].height = normal, height
	d.count++
}

func (d *difference) findEnds(e *edge) {
	whole := edgeAlong(e.normal, d.a.Core(), d.b.Core())
	e.low, e.high = whole.low, whole.high
}

// fromNearest returns the vector to p from the nearest point of the polygon, or zero if p is inside.
func (d *difference) fromNearest(p geom.Vec2) geom.Vec2 {
	m := minkowski{edges: d.store[:d.count]}
	for i := range m.edges {
		if m.edges[i].distance(p) > 0 {
			d.findEnds(&m.edges[i])
		}
	}
	return m.fromNearest(p)
}

// sharpTurn is the cosine under which two edges make a corner. Those of
// two faces that are all but parallel, as in a stack of crates, make none.
const sharpTurn = 1 - 1e-4

func generalSeparation(a, b *Shape, offset geom.Vec2) Separation {
	var whole difference
	m := whole.build(a, b)
	// B's faces win near ties, so that a tip on a floor's seam is held up and not wedged.
	best, out, facesOfB := 0, m.edges[0].distance(offset), len(whole.b.Faces())
	for i := 1; i < len(m.edges); i++ {
		bias := 0.0
		if best < facesOfB && i >= facesOfB {
			bias = exact.Touch
		}
		if d := m.edges[i].distance(offset); d > out+bias {
			best, out = i, d
		}
	}
	gap := Separation{Normal: m.edges[best].normal, Dist: snapToZero(out - m.radius)}
	if m.radius == 0 && out <= exact.BreakingThreshold {
		second := slices.IndexFunc(m.edges, func(other edge) bool {
			return out >= -exact.Touch && other.distance(offset) >= out-exact.Touch && other.normal.Dot(gap.Normal) < sharpTurn &&
				(!Hidden(nil).hides(a, b, other.normal) || b.fallsAway(other.normal, gap.Normal) || a.fallsAway(other.normal.Neg(), gap.Normal.Neg()))
		})
		gap.Corner = second >= 0
		// At the crest of an outline the slope's contact lasts, as a tile's does.
		if gap.Corner && IsAxis(gap.Normal) && (a.IsPiece() || b.IsPiece()) && !IsAxis(m.edges[second].normal) {
			gap.Normal = m.edges[second].normal
		}
		return gap
	}
	if out <= 0 {
		return gap
	}
	return gap.orArc(whole.fromNearest(offset), m.radius)
}

// SeparateOpen returns the separation along the best of the two shapes' faces that is not hidden, if there is one.
func SeparateOpen(a, b *Shape, offset geom.Vec2, hidden Hidden) (gap Separation, ok bool) {
	var whole difference
	m := whole.build(a, b)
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
	var whole difference
	m, least := whole.build(a, b), math.Inf(1)
	for _, e := range m.edges {
		if along := e.normal.Dot(axis); along > 0 {
			least = min(least, (m.radius-e.distance(offset))/along)
		}
	}
	return least
}

// MaxSunk is how many px deep in a surface a shape may be and still be guided along it past a hidden face.
const MaxSunk = 1.0

// SweepOpen is Sweep for shapes with neighbours, of which one is general. A path that enters by a
// hidden face hits the open face that it is just under there; with no such face it is a neighbour's to stop.
func SweepOpen(a, b *Shape, offset, move geom.Vec2, graze float64, hidden Hidden) (Hit, bool) {
	if move.IsZero() || !exact.Swept(a.Bounds(offset), move).Grow(exact.Touch).Touches(b.Bounds(geom.Vec2{})) {
		return Hit{}, false
	}
	var whole difference
	m := whole.build(a, b)
	for i := range m.edges {
		if m.radius > graze {
			whole.findEnds(&m.edges[i])
		}
		// Hidden faces stand a little proud, so that rounding lets no ray slip between two neighbours.
		if e := &m.edges[i]; graze == 0 && hidden.hides(a, b, e.normal) {
			e.height += exact.Quantum
		}
	}
	c := clip{from: offset, move: move, graze: graze, leave: math.Inf(1), Hit: Hit{entry: math.Inf(-1)}, general: true}
	hit, ok := c.against(&m, a, b)
	if !ok {
		return Hit{}, false
	}
	// A path that all but runs along the face reaches its plane early. It touches once it is past the others too.
	for _, e := range m.edges {
		if closing := -move.Dot(e.normal); closing > 0 {
			hit.Time = max(hit.Time, (e.distance(offset)-m.radius)/closing)
		}
	}
	if hit.Time > 1 || !hidden.hides(a, b, hit.Normal) {
		return hit, hit.Time <= 1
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
