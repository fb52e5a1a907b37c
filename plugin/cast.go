package plugin

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/query"
	"github.com/ballast/ballast/internal/engine/shape"
)

// RayCast returns the first piece on the line from a point to that point plus
// move. A ray ignores what it starts inside, and one-way surfaces from behind.
func (p *queries) RayCast(from, move geom.Vec2, filter Filter) (Hit, bool) {
	if !inRange(from) || !inRange(move) {
		return Hit{}, false
	}
	return filter.cast(p, shape.Shape{}, from, move, nil)
}

// RayCastAll appends every piece that the ray of [Physics.RayCast] enters, once each, in order along it.
// The face between two solid tiles is no surface, so a thick wall is one hit.
func (p *queries) RayCastAll(dst []Hit, from, move geom.Vec2, filter Filter) []Hit {
	if !inRange(from) || !inRange(move) {
		return dst
	}
	start := len(dst)
	first, _ := filter.cast(p, shape.Shape{}, from, move, func(hit Hit) { dst = append(dst, hit) })
	return alongPath(dst, start, first)
}

// ShapeCast returns the first piece that would stop a collider on its way from
// a place by move. As in a tick, it slides along what it only touches; and it
// ignores what it starts inside, and one-way surfaces from behind. The
// collider's own sensor parts stop at nothing.
func (p *queries) ShapeCast(collider components.ColliderData, from, move geom.Vec2, filter Filter) (first Hit, found bool) {
	return filter.castParts(p, shape.Collider(collider), from, move, nil)
}

// ShapeCastAll is [Physics.RayCastAll] for the path of [Physics.ShapeCast]. A collider that meets
// several tiles of a wall's face has a hit for each.
func (p *queries) ShapeCastAll(dst []Hit, collider components.ColliderData, from, move geom.Vec2, filter Filter) []Hit {
	start := len(dst)
	first, _ := filter.castParts(p, shape.Collider(collider), from, move, func(hit Hit) { dst = append(dst, hit) })
	return alongPath(dst, start, first)
}

func (f *Filter) castParts(p *queries, collider shape.Collider, from, move geom.Vec2, each func(Hit)) (first Hit, found bool) {
	if !inRange(from) || !inRange(move) || body.CheckCollider(collider) != nil {
		return Hit{}, false
	}
	for part := range collider.Pieces() {
		if part.Sensor {
			continue
		}
		if hit, ok := f.cast(p, part.Shape, body.OnGrid(from).Add(part.Offset), move, each); ok && (!found || hit.Distance < first.Distance) {
			first, found = hit, true
		}
	}
	return first, found
}

// cast returns the first hit of a convex probe, and gives every hit to each, unless that is nil.
func (f *Filter) cast(p *queries, probe shape.Shape, from, move geom.Vec2, each func(Hit)) (Hit, bool) {
	s := f.search(p)
	s.Accept = func(b *body.Body) bool { return f.accepts(p, b) }
	var visit func(query.Found)
	if each != nil {
		visit = func(found query.Found) { each(hitAlong(&found, move)) }
	}
	found, ok := query.Cast(p.world.Store, probe, from, move, &s, visit)
	if !ok {
		return Hit{}, false
	}
	return hitAlong(&found, move), true
}

func hitAlong(found *query.Found, move geom.Vec2) Hit {
	found.Distance = float64(found.Distance * move.Len())
	return hitOf(found)
}

// alongPath keeps the nearest hit on each piece from start on, and sorts them by distance. Among equals, the
// answer of the single cast leads, since that prefers a face to the corner beside it.
func alongPath(hits []Hit, start int, first Hit) []Hit {
	hits = ordered(hits, start)
	path := hits[start:]
	slices.SortStableFunc(path, func(a, b Hit) int { return cmp.Compare(a.Distance, b.Distance) })
	if i := slices.IndexFunc(path, func(hit Hit) bool { return hit.Piece == first.Piece }); i >= 0 && path[0].Distance == first.Distance {
		copy(path[1:], path[:i])
		path[0] = first
	}
	return hits
}
