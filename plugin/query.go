package plugin

import (
	"cmp"
	"math"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/query"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/engine/shape"
)

// queries gives [Physics], which embeds it, the methods that search the world.
type queries struct{ world *save.World }

// Filter narrows a query. The zero Filter finds every solid piece.
//
// Queries see bodies as the last tick or [Physics.Sync] left them, less any
// that have been removed since. They allocate nothing but room in the slice
// that they are given, and may run on several goroutines between ticks. A query
// with a bad shape, or a number that is NaN or beyond 2²⁷, finds nothing.
//
// Bodies are seen at their angles. To give a probe one, use [components.ColliderData.Turned].
type Filter struct {
	Mask       uint64           // the layers to look on; 0 is all
	Exclude    []donburi.Entity // bodies to pass over
	As         donburi.Entity   // if set, only what this body would meet: not itself, nor what its Layers or [Config.Filter] let pass
	Sensors    bool             // find sensors as well
	SkipSolids bool             // with Sensors, find sensors alone
	SkipOneWay bool

	// If In is a body, the query is made in its axes and from its Pos: places, moves and probes, and each hit's
	// Point and Normal. Inside a ship at any angle, that is as exact and as quick as in an upright level.
	In donburi.Entity
}

// Hit is a piece that a query has found.
type Hit struct {
	Piece
	Point    geom.Vec2 // in the world, unless the filter has an In
	Normal   geom.Vec2 // out of the piece
	Distance float64   // px: along a cast, or to the nearest; for an overlap, minus its depth
	OneWay   bool
}

func hitOf(f *query.Found) (hit Hit) {
	hit.fill(f)
	return hit
}

func (h *Hit) fill(f *query.Found) {
	h.set(f.Body.Key, f.Body.ID, &f.SubShape)
	h.Point, h.Normal, h.Distance, h.OneWay = f.Point, f.Normal, f.Distance, f.OneWay
}

// search returns all of a filter but its test of whole bodies.
func (f *Filter) search(p *queries) query.Search {
	s := query.Search{Mask: cmp.Or(f.Mask, math.MaxUint64), Solids: !f.SkipSolids, Sensors: f.Sensors, IgnoreOneWay: f.SkipOneWay}
	if as := p.world.Body(f.As); as.Present() {
		s.As = as.Layers()
	}
	if f.In != donburi.Null && p.world.Body(f.In).Present() {
		s.In = p.world.Body(f.In)
	}
	return s
}

func (f *Filter) excludes(b *body.Body) bool {
	return donburi.Entity(b.Key) == f.As || slices.Contains(f.Exclude, donburi.Entity(b.Key))
}

func (f *Filter) accepts(p *queries, b *body.Body) bool {
	if f.excludes(b) {
		return false
	}
	if f.As == donburi.Null {
		return true
	}
	as := p.world.Body(f.As)
	return !as.Present() || p.world.Store.Meets(as, b)
}

func inRange(v geom.Vec2) bool { return exact.Within(v, exact.MaxPos) }

// AtPoint appends the pieces that hold a point, edges included, in the order of [Physics.Overlap].
func (p *queries) AtPoint(dst []Hit, point geom.Vec2, filter Filter) []Hit {
	return p.InBox(dst, geom.Rect{Min: point, Max: point}, filter)
}

// InBox appends the pieces that overlap a box, in the order of [Physics.Overlap].
func (p *queries) InBox(dst []Hit, box geom.Rect, filter Filter) []Hit {
	if !inRange(box.Min) || !inRange(box.Max) || box.Min.X > box.Max.X || box.Min.Y > box.Max.Y {
		return dst
	}
	return ordered(filter.overlap(p, dst, shape.Shape{Half: box.Size().Scale(0.5)}, box.Center()), len(dst))
}

// Overlap appends the pieces that a collider would overlap at pos; touching is
// not overlapping. They come by id, parts before tiles, then by index, row and column.
func (p *queries) Overlap(dst []Hit, collider components.ColliderData, pos geom.Vec2, filter Filter) []Hit {
	first := len(dst)
	if !inRange(pos) || body.CheckCollider(shape.Collider(collider)) != nil {
		return dst
	}
	for part := range shape.Collider(collider).Pieces() {
		dst = filter.overlap(p, dst, part.Shape, body.OnGrid(pos).Add(part.Offset))
	}
	return ordered(dst, first)
}

func (f *Filter) overlap(p *queries, dst []Hit, probe shape.Shape, center geom.Vec2) []Hit {
	s := f.search(p)
	if f.As != donburi.Null || len(f.Exclude) > 0 {
		s.Accept = func(b *body.Body) bool { return f.accepts(p, b) }
	}
	query.Overlap(p.world.Store, probe, center, &s, func(found query.Found) {
		dst = append(dst, Hit{})
		dst[len(dst)-1].fill(&found) // in place, since a Hit is large
	})
	return dst
}

// ordered sorts the hits from first on, and keeps the deepest for each piece.
func ordered(hits []Hit, first int) []Hit {
	if isByID(hits[first:]) {
		return hits
	}
	slices.SortStableFunc(hits[first:], func(a, b Hit) int {
		switch {
		case a.ID != b.ID:
			return cmp.Compare(a.ID, b.ID)
		case a.Tile != b.Tile && a.Tile:
			return 1
		case a.Tile != b.Tile:
			return -1
		}
		return cmp.Or(cmp.Compare(a.Index, b.Index), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Col, b.Col), cmp.Compare(a.Distance, b.Distance))
	})
	return hits[:first+len(slices.CompactFunc(hits[first:], func(a, b Hit) bool { return a.Piece == b.Piece }))]
}

// isByID reports whether each hit is on a later body than the one before, as in most queries.
func isByID(hits []Hit) bool {
	for i := 1; i < len(hits); i++ {
		if hits[i].ID <= hits[i-1].ID {
			return false
		}
	}
	return true
}

// Nearest returns the piece whose surface is nearest to a point, within a
// distance that may be infinite. A piece that holds the point is at distance 0,
// and of two equally near the older wins. Bodies on other layers are not visited.
func (p *queries) Nearest(point geom.Vec2, within float64, filter Filter) (Hit, bool) {
	if !inRange(point) || !(within >= 0) {
		return Hit{}, false
	}
	s := filter.search(p)
	s.Accept = func(b *body.Body) bool { return filter.accepts(p, b) }
	f, ok := query.Nearest(p.world.Store, point, min(within, 8*exact.MaxPos), &s)
	if !ok {
		return Hit{}, false
	}
	return hitOf(&f), true
}
