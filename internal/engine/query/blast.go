package query

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// clearance is how far a line of sight keeps from the surfaces at its two ends, in px.
// So the floor on which a bomb and a crate both lie hides neither from the other.
const clearance = 1.0 / 16

// Blast visits each body that has a shape nearer to a point than radius, in no fixed order. What is found is the
// body's nearest point, with the Normal that points back at the blast; in or on a shape, that is the way out.
//
// If walls is not nil, a point counts only if nothing that walls finds is in the way.
func Blast(store *body.Store, center geom.Vec2, radius float64, s, walls *Search, visit func(Found)) {
	blast := blast{store: store, center: center, radius: radius}
	if walls != nil {
		blast.leaveWalls(walls)
	}
	blast.eachBody(s, walls, visit)
}

type blast struct {
	store  *body.Store
	center geom.Vec2
	radius float64

	eye    geom.Vec2 // where lines of sight start
	buried bool      // so deep in a wall that none does
}

// leaveWalls moves the eye out of any wall that the blast is on or just in, as a rocket's is.
// A ray ignores what it starts inside, so from there it would see through that wall.
func (bl *blast) leaveWalls(walls *Search) {
	const rounds = 4 // a corner takes two
	bl.eye = bl.center
	for range rounds {
		var wall Found
		around := blast{store: bl.store, center: bl.eye, radius: clearance / 2}
		around.eachBody(walls, nil, func(f Found) {
			if f.nearer(&wall) {
				wall = f
			}
		})
		if wall.Body == nil {
			return
		}
		bl.eye = wall.Point.Add(wall.Normal.Scale(clearance))
	}
	bl.buried = true
}

// nearer reports whether f is better than the best so far, which may be nothing yet. A shape that holds the
// blast beats any that does not, and among those the shortest way out wins.
func (f *Found) nearer(best *Found) bool {
	switch {
	case best.Body == nil:
		return true
	case (f.Distance > 0) != (best.Distance > 0):
		return best.Distance > 0
	case f.Normal.IsZero() != best.Normal.IsZero():
		return best.Normal.IsZero()
	case f.Distance != best.Distance:
		return math.Abs(f.Distance) < math.Abs(best.Distance)
	}
	return f.before(best)
}

func (bl *blast) eachBody(s, walls *Search, visit func(Found)) {
	in, reach := view{s.In}, geom.Rect{}.Grow(bl.radius)
	trees, bounds := bl.store.Index.Fresh(), in.boundsInWorld(bl.store, reach.Add(bl.center))
	for i := range trees {
		trees[i].Query(bounds, s.Mask, func(slot int32) {
			b := &bl.store.Bodies[slot]
			origin, rot := in.place(bl.store, b)
			from := bl.center
			if !rot.IsUpright() {
				from = exact.RoundVec(turnedAbout(origin, rot.Inverse(), from))
			}
			var best Found
			// offer reports whether a point is no better than the best, or has become the best.
			offer := func(f Found) (settled bool) {
				if f.Distance >= bl.radius || !f.nearer(&best) {
					return true
				}
				f.turn(origin, rot)
				if walls != nil && !bl.sees(&f, walls) {
					return false
				}
				best = f
				return true
			}
			s.walk(b, origin, reach.Add(from), geom.Vec2{}, 1, func(t target) float64 {
				if !offer(t.nearestPoint(b, origin, from, s)) {
					t.eachOtherPoint(b, from, offer)
				}
				return 1
			})
			if best.Body != nil {
				visit(best)
			}
		})
	}
}

// sees reports whether the way from the eye to a point is open.
func (bl *blast) sees(f *Found, walls *Search) bool {
	if f.Distance <= clearance {
		return true
	}
	way := f.Point.Sub(bl.eye)
	_, blocked := Cast(bl.store, shape.Shape{}, bl.eye, way.Scale(max(1-clearance/way.Len(), 0)), walls, nil)
	return !blocked && !bl.buried
}

// nearestPoint returns the point of a shape's surface that is nearest to another. The Distance is negative inside.
// From there it is never on a seam of the body; a tile that has only seams gives no Normal.
func (t *target) nearestPoint(b *body.Body, origin, from geom.Vec2, s *Search) Found {
	gap := shape.Distance(&t.shape, from.Sub(t.center))
	if gap.Dist <= exact.Touch && b.Compound != nil && t.isSeam(b, origin, from, gap, s) {
		if open := t.nearestOpenSide(b, origin, from, s); t.child.SubShape.Tile || !open.Normal.IsZero() {
			gap = open
		}
	}
	f := t.found(b)
	f.Point, f.Normal, f.Distance = from.Sub(gap.Normal.Scale(gap.Dist)), gap.Normal, gap.Dist
	if math.Abs(f.Distance) <= exact.Touch {
		f.Distance = 0
	}
	return f
}

// isSeam reports whether a way out of a shape leads into another of its body.
func (t *target) isSeam(b *body.Body, origin, from geom.Vec2, way shape.Separation, s *Search) (seam bool) {
	if t.child.SubShape.Tile {
		return b.Compound.Hides(&t.child, way.Normal, s.solidTo())
	}
	beyond := from.Add(way.Normal.Scale(clearance - way.Dist))
	s.walk(b, origin, geom.Rect{Min: beyond, Max: beyond}.Grow(exact.Touch), geom.Vec2{}, 1, func(other target) float64 {
		seam = seam || shape.Distance(&other.shape, beyond.Sub(other.center)).Dist <= 0
		return 1
	})
	return seam
}

// nearestOpenSide is the shortest way out of a shape, along an axis, that is no seam; or else zero.
func (t *target) nearestOpenSide(b *body.Body, origin, from geom.Vec2, s *Search) (best shape.Separation) {
	across := t.shape.Bounds(geom.Vec2{}).Size().Len() + 1
	for _, n := range [...]geom.Vec2{{Y: -1}, {Y: 1}, {X: -1}, {X: 1}} {
		way, out := shape.Separation{Normal: n}, n.Scale(across)
		if hit, ok := shape.Sweep(&shape.Shape{}, &t.shape, from.Sub(t.center).Add(out), out.Neg(), 0); ok {
			way.Dist = exact.Round(float64((hit.Time - 1) * across))
		}
		if (best.Normal.IsZero() || way.Dist > best.Dist) && !t.isSeam(b, origin, from, way, s) {
			best = way
		}
	}
	return best
}

// eachOtherPoint offers the points by which a shape may stick out of cover: where rays towards its middle and
// its corners enter it. A round corner has two, one at each side as the blast sees it.
func (t *target) eachOtherPoint(b *body.Body, from geom.Vec2, offer func(Found) bool) {
	aimAt := func(point geom.Vec2) {
		move := t.center.Add(point).Sub(from)
		if hit, ok := shape.Sweep(&shape.Shape{}, &t.shape, from.Sub(t.center), move.Scale(2), 0); ok {
			f, way := t.found(b), move.Scale(2).Scale(hit.Time)
			f.Point, f.Normal, f.Distance = from.Add(way), move.Unit().Neg(), way.Len()
			offer(f)
		}
	}
	var room [shape.MaxVertices]geom.Vec2
	var middle geom.Vec2
	corners := t.shape.Core(room[:0])
	for _, corner := range corners {
		middle = middle.Add(corner.Scale(1 / float64(len(corners))))
	}
	aimAt(middle)
	side := t.center.Sub(from).Unit().Perp().Scale(t.shape.Radius)
	for _, corner := range corners {
		for _, point := range [...]geom.Vec2{corner.Add(side), corner.Sub(side)} {
			aimAt(point.Add(middle.Sub(point).Unit().Scale(clearance))) // a ray at the very edge might miss
			if side.IsZero() {
				break
			}
		}
	}
}
