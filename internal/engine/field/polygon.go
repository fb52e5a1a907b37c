package field

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
)

// A round shape is measured as a polygon, with this many chords to a quarter turn.
const (
	chords             = 8
	chordCos, chordSin = 0.9807852804032304, 0.19509032201612825 // of a quarter turn over that
)

func nextChord(n geom.Vec2) geom.Vec2 { return shape.Rot{Cos: chordCos, Sin: chordSin}.Apply(n) }

// polygon is a convex piece of a body, or what clipping has left of one. It runs clockwise on the screen.
type polygon struct {
	count    int
	vertices [10 * chords]vertex // a round shape has 4·(chords + 1), and clipping by another adds 4·chords
}

type vertex struct {
	at     geom.Vec2
	onBody bool // the side that starts here is part of the body's outline, and not a cut
}

// add leaves out a vertex for which there is no room, as can happen only among several round fluids.
func (p *polygon) add(at geom.Vec2, onBody bool) {
	if p.count < len(p.vertices) {
		p.vertices[p.count] = vertex{at, onBody}
		p.count++
	}
}

// set makes p a convex shape about a centre. A circle is laid out about the unit vector down, so that it has no side to roll to.
func (p *polygon) set(c *shape.Convex, center, down geom.Vec2) {
	p.count = 0
	switch {
	case c.Radius > 0 && c.Count == 1:
		p.setRounded(c, center, down)
	case c.Radius > 0:
		p.setRounded(c, center, c.Normals[0])
	case c.Count == 2: // a polyline is a wire 1 px thick, as it is for its mass
		from, to, side := center.Add(c.Vertices[0]), center.Add(c.Vertices[1]), c.Normals[0].Scale(0.5)
		for _, at := range [...]geom.Vec2{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)} {
			p.add(at, true)
		}
	default:
		for _, at := range c.Core() {
			p.add(center.Add(at), true)
		}
	}
}

// setRounded makes p a rounded box, of which one face looks along n. The inner vertices
// of each corner stand out by a factor s, which gives the corner its true area:
//
//	r²·sin θ·(2s + (chords − 2)·s²)/2 = π·r²/4
func (p *polygon) setRounded(c *shape.Convex, center, n geom.Vec2) {
	outer := float64(c.Radius * ((math.Sqrt(1+(chords-2)*math.Pi/2/chordSin) - 1) / (chords - 2)))
	for range 4 {
		end := n.Perp()
		farthest, _ := c.Farthest(n.Add(end))
		corner := center.Add(c.Vertices[farthest])
		p.add(corner.Add(n.Scale(c.Radius)), true)
		for range chords - 1 {
			n = nextChord(n)
			p.add(corner.Add(n.Scale(outer)), true)
		}
		p.add(corner.Add(end.Scale(c.Radius)), true)
		n = end
	}
}

func (p *polygon) bounds() geom.Rect {
	bounds := geom.Rect{Min: p.vertices[0].at, Max: p.vertices[0].at}
	for _, v := range p.vertices[1:p.count] {
		bounds = bounds.Union(geom.Rect{Min: v.at, Max: v.at})
	}
	return bounds
}

// halfPlane is the points x for which normal·x ≤ offset.
type halfPlane struct {
	normal geom.Vec2
	offset float64
}

func (h halfPlane) height(at geom.Vec2) float64 { return h.normal.Dot(at) - h.offset }

func (h halfPlane) opposite() halfPlane { return halfPlane{h.normal.Neg(), -h.offset} }

// clip keeps what is in a half-plane, by the method of Sutherland and Hodgman. What only touches it is dropped.
func (p *polygon) clip(h halfPlane) {
	anyInside, anyOutside := false, false
	for _, v := range p.vertices[:p.count] {
		height := h.height(v.at)
		anyInside, anyOutside = anyInside || height < 0, anyOutside || height > 0
	}
	if !anyInside {
		p.count = 0
	}
	if !anyInside || !anyOutside {
		return
	}
	whole := *p
	p.count = 0
	for i, from := range whole.vertices[:whole.count] {
		to := whole.vertices[(i+1)%whole.count]
		start, end := h.height(from.at), h.height(to.at)
		if start <= 0 {
			p.add(from.at, from.onBody)
		}
		if (start <= 0) != (end <= 0) {
			p.add(from.at.Lerp(to.at, start/(start-end)), from.onBody && start > 0)
		}
	}
}

// clipTo keeps what is in a region by more than a depth.
func (p *polygon) clipTo(r *region, depth float64) {
	for _, side := range r.sides[:r.count] {
		p.clip(halfPlane{side.normal, side.offset - depth})
	}
}

// region is a convex piece of a fluid, as the half-planes that bound it.
type region struct {
	count int
	sides [4 * chords]halfPlane
}

// set makes r a convex shape about a centre. A round one is bounded by tangents.
// Of a circle's, one faces the origin, so an ocean is as deep all round its planet.
func (r *region) set(c *shape.Convex, center geom.Vec2) {
	if c.Radius == 0 && c.Count == 2 { // a polyline holds nothing
		r.count, r.sides[0] = 1, halfPlane{}
		return
	}
	if c.Radius == 0 {
		r.count = c.Count
		for i, n := range c.Faces() {
			r.sides[i] = halfPlane{n, n.Dot(center.Add(c.Vertices[i]))}
		}
		return
	}
	n := c.Normals[0]
	if c.Count == 1 {
		n = unitOrDown(center.Neg())
	}
	r.count = len(r.sides)
	for i := range r.sides {
		_, reach := c.Farthest(n)
		r.sides[i], n = halfPlane{n, n.Dot(center) + reach}, nextChord(n)
	}
}

func unitOrDown(v geom.Vec2) geom.Vec2 {
	if unit := v.Unit(); !unit.IsZero() {
		return unit
	}
	return geom.V(0, 1)
}

// wetted is the measures of a piece of a body that is under a fluid, with r from the pivot.
type wetted struct {
	area   float64
	moment geom.Vec2 // ∫r dA
	polar  float64   // ∫r² dA

	// How fast the area grows as the body sinks, which is its width at the surface: ∫dl, ∫l dl and ∫l² dl, with the lever
	// l = r × down. These are taken along the body's own outline, so that the seams between fluids leave no trace.
	waterline [3]float64
}

func (w *wetted) add(other *wetted, weight float64) {
	w.area, w.moment, w.polar = w.area+float64(weight*other.area), w.moment.Add(other.moment.Scale(weight)), w.polar+float64(weight*other.polar)
	for i := range w.waterline {
		w.waterline[i] += float64(weight * other.waterline[i])
	}
}

// measure sums the triangles (0, a, b) from the first vertex o, and then moves their moments to the origin:
//
//	area = a×b/2,  moment = area·(a + b)/3,  polar = area·(a·a + a·b + b·b)/6
//	about the origin, polar += 2·o·moment + area·o²,  moment += area·o
func (p *polygon) measure(down geom.Vec2) (w wetted) {
	first := p.vertices[0].at
	for i, from := range p.vertices[:p.count] {
		to := p.vertices[(i+1)%p.count]
		a, b := from.at.Sub(first), to.at.Sub(first)
		triangle := float64(a.Cross(b) / 2)
		w.area, w.moment = w.area+triangle, w.moment.Add(a.Add(b).Scale(triangle/3))
		w.polar += triangle * (a.Dot(a) + a.Dot(b) + b.Dot(b)) / 6
		if from.onBody {
			start, end := from.at.Cross(down), to.at.Cross(down)
			width := start - end
			w.waterline[0] += width
			w.waterline[1] += float64(width * (start + end) / 2)
			w.waterline[2] += width * (float64(start*start) + float64(start*end) + float64(end*end)) / 3
		}
	}
	w.polar += float64(2*first.Dot(w.moment)) + float64(w.area*first.Dot(first))
	w.moment = w.moment.Add(first.Scale(w.area))
	return w
}
