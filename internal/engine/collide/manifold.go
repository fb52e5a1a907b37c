package collide

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Manifold is one surface at which a pair touches or nearly does, with up to two of its points.
// Its Separation is the least of theirs, and it is Marginal only inside a one-way surface.
type Manifold struct {
	Contact
	Points [2]Point // in order along Normal.Perp()
	Count  int
}

// Point is a point of a Manifold.
type Point struct {
	At         geom.Vec2 // halfway between the surfaces, from B's origin
	Separation float64
	ID         uint32 // differs between a manifold's two points, and lasts as they slide over seams
}

// ConvexOf returns s for the narrowphase of package manifold. It allocates.
func ConvexOf(s *shape.Shape) manifold.Convex {
	var c shape.Convex
	c.Set(s)
	return manifold.NewConvex(c.Core(), c.Radius)
}

// Manifolds appends a manifold for each surface at which the solid children of the pair are within margin.
func (p *Pair) Manifolds(dst []Manifold, margin float64) []Manifold {
	local, axes := p.local()
	first := len(dst)
	dst = local.manifolds(dst, margin)
	for i := first; i < len(dst); i++ {
		m := &dst[i]
		m.Normal, m.Points[0].At, m.Points[1].At = axes.Apply(m.Normal), axes.Apply(m.Points[0].At), axes.Apply(m.Points[1].At)
	}
	return dst
}

func (p *Pair) manifolds(dst []Manifold, margin float64) []Manifold {
	first := len(dst)
	var embedded childPair // in tiles or pieces whose way out leads into others
	p.childPairs(&Motion{}, margin, false, func(a, b Child) float64 {
		var pair childPair
		p.place(&pair, &a, &b)
		// Turning the vertices, and not the shape, keeps their numbers through a quarter turn.
		var convexA, convexB shape.Convex
		convexA.Set(&a.Shape)
		convexB.Set(&b.Shape)
		convexA.Turn(p.RotA)
		convexB.Turn(p.RotB)
		k := patch{a: &convexA, b: &convexB, offset: pair.offset, margin: margin, oneWay: pair.blocks != 0}
		m := Manifold{Contact: pair.contact(geom.Vec2{}, 0)}
		if k.find(&m, func(n geom.Vec2) bool { return pair.passes(n) || p.hidden(&pair, n) && !p.liesOn(&pair, &k, n) }) {
			center := p.RotB.Apply(b.Center)
			m.Points[0].At, m.Points[1].At = m.Points[0].At.Add(center), m.Points[1].At.Add(center)
			m.Marginal = m.OneWay && m.Separation < -seamDepth
			dst = mergeManifold(dst, first, &m)
		} else if m.Separation < -seamDepth && !m.OneWay && embedded.a.Part == nil {
			embedded = pair
		}
		return 1
	})
	if embedded.a.Part == nil || slices.ContainsFunc(dst[first:], func(m Manifold) bool { return m.leadsOut() }) {
		return dst
	}
	at := p.RotA.Apply(embedded.a.Center).Add(p.Offset)
	if embedded.a.SubShape.Tile && !embedded.b.SubShape.Tile {
		at = p.RotB.Apply(embedded.b.Center)
	}
	for _, c := range p.wayOut(&embedded) {
		dst = append(dst, Manifold{Contact: c, Points: [2]Point{{At: at, Separation: c.Separation}}, Count: 1})
	}
	return dst
}

// liesOn reports whether n is an open face of B's child, against which A's has an open face that is almost flat.
// The seams of that face hide n at the least tilt, yet every stretch of it must be held, or it would rock from end to end.
func (p *Pair) liesOn(m *childPair, k *patch, n geom.Vec2) bool {
	return k.b.HasFace(n) && !p.hiddenByB(m, n) && slices.ContainsFunc(k.a.Faces(), func(face geom.Vec2) bool {
		return -face.Dot(n) > exact.SameNormal && !p.hiddenByA(m, face.Neg())
	})
}

// mergeManifold appends m, unless one from first on can stand for both.
func mergeManifold(dst []Manifold, first int, m *Manifold) []Manifold {
	for i := first; i < len(dst); i++ {
		if old := &dst[i]; shape.Parallel(old.Normal, m.Normal) && old.feelsLike(&m.Contact) && old.span(m) {
			least := min(old.Separation, m.Separation)
			if old.A.SameSurface(&m.A) && old.B.SameSurface(&m.B) && m.better(&old.Contact) {
				old.Contact = m.Contact
			}
			old.Separation = least
			return dst
		}
	}
	return append(dst, *m)
}

// feelsLike reports whether neither the solver nor the game could tell the surfaces of two contacts apart.
func (c *Contact) feelsLike(other *Contact) bool {
	alike := func(p, q *shape.Part) bool {
		return p == q || p.Value == q.Value && p.OwnMaterial == q.OwnMaterial && p.Material == q.Material && p.SurfaceVel == q.SurfaceVel
	}
	return c.OneWay == other.OneWay && c.Marginal == other.Marginal && alike(c.PartA, other.PartA) && alike(c.PartB, other.PartB) && !c.onOtherTile(other)
}

// span gives m the outermost two of its own points and another's. It refuses
// if one between them is deeper than the line that joins them, since that would sink.
func (m *Manifold) span(other *Manifold) bool {
	var store [4]Point
	points, tangent := append(append(store[:0], m.Points[:m.Count]...), other.Points[:other.Count]...), m.Normal.Perp()
	low, high := points[0], points[0]
	for _, p := range points[1:] {
		if p.beyond(low, tangent.Neg()) {
			low = p
		}
		if p.beyond(high, tangent) {
			high = p
		}
	}
	width := high.At.Sub(low.At).Dot(tangent)
	for _, p := range points {
		line := low.Separation
		if width > exact.Touch {
			line += (high.Separation - low.Separation) * p.At.Sub(low.At).Dot(tangent) / width
		}
		if p.Separation < line-exact.Touch {
			return false
		}
	}
	if high.ID == low.ID { // the same corners of two children
		high.ID += secondChild
	}
	m.Points, m.Count = [2]Point{low, high}, 2
	if width <= exact.Touch {
		m.Count = 1
	}
	return true
}

// beyond reports whether p is farther along a direction than another point, or as far and deeper.
func (p *Point) beyond(other Point, direction geom.Vec2) bool {
	ahead := p.At.Sub(other.At).Dot(direction)
	return ahead > exact.Touch || ahead >= -exact.Touch && p.Separation < other.Separation-exact.Noise
}

// secondChild is above every manifold.FeatureID.
const secondChild = 1 << 16
