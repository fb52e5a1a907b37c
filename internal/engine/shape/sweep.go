package shape

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Hit is where a moving shape first meets another.
type Hit struct {
	Normal geom.Vec2 // from the shape that is hit
	Other  geom.Vec2 // at a sharp corner, the other face's normal; otherwise zero
	Time   float64   // the fraction of the move at which they touch
	Dist   float64   // from the start to the plane of the hit; under zero if it starts just inside

	entry     float64 // when the path is deeper than it may graze
	otherDist float64
}

// TakeOther makes a hit on a corner a hit on the corner's other face.
func (h *Hit) TakeOther() {
	h.Normal, h.Other, h.Dist, h.otherDist = h.Other, h.Normal, h.otherDist, h.Dist
}

// Before reports whether h comes before other. A face that the path runs into squarely comes
// before a corner beside it, which is why a floor of separate boxes has no seams.
func (h *Hit) Before(other *Hit) bool {
	if h.entry != other.entry {
		return h.entry < other.entry
	}
	return h.Other.IsZero() && !other.Other.IsZero()
}

// Horizon returns the fraction of the move after which no hit can come before h.
func (h *Hit) Horizon() float64 { return min(h.entry, 1) }

// Sweep moves a, whose centre starts at offset from b's, by move, and returns its first touch. A path that would go no
// deeper than graze is no hit, and nor is one that starts deeper than that. Dead on a corner it hits an incline, or
// else the face that it nears more slowly, or else the top or the bottom. It never hits a face that is inside an outline.
func Sweep(a, b *Shape, offset, move geom.Vec2, graze float64) (Hit, bool) {
	if a.general || b.general {
		return SweepOpen(a, b, offset, move, graze, nil)
	}
	half, radius := a.Half.Add(b.Half), a.Radius+b.Radius
	if Misses(half, offset, move) || move.IsZero() {
		return Hit{}, false
	}
	c := clip{from: offset, move: move, graze: graze, leave: math.Inf(1), Hit: Hit{entry: math.Inf(-1)}}
	if a.Slope != NoCorner || b.Slope != NoCorner {
		var store [6]edge
		m := slopeDifference(a, b, &store)
		return c.against(&m, a, b)
	}
	c.cut(geom.V(0, -1), half.Y+offset.Y, -move.Y)
	c.cut(geom.V(0, 1), half.Y-offset.Y, move.Y)
	c.cut(geom.V(-1, 0), half.X+offset.X, -move.X)
	c.cut(geom.V(1, 0), half.X-offset.X, move.X)
	if !c.crosses() {
		return Hit{}, false
	}
	if radius > graze {
		at, core := c.entryPoint(), half.Sub(geom.V(radius, radius))
		if math.Abs(at.X) > core.X && math.Abs(at.Y) > core.Y {
			return c.hitArc(a, b, core.Mul(signs(at)), radius)
		}
	}
	return c.hitFace()
}

// Misses reports whether a point that moves from offset stays to one side of a centred box.
func Misses(half, offset, move geom.Vec2) bool {
	end := offset.Add(move)
	return min(offset.X, end.X) > half.X || min(-offset.X, -end.X) > half.X ||
		min(offset.Y, end.Y) > half.Y || min(-offset.Y, -end.Y) > half.Y
}

// clip cuts a path down to its stretch inside a convex polygon (Cyrus–Beck): from its last entry to its first exit.
type clip struct {
	Hit
	from, move geom.Vec2
	graze      float64
	leave      float64
	closing    float64 // speed towards the plane of the hit
	runnerUp   float64 // entry through the plane of Other
	general    bool    // one of the shapes is
}

// cut clips by one side, given the start's depth behind it and the move along its normal: t = (depth − graze) / along.
func (c *clip) cut(normal geom.Vec2, depth, along float64) {
	inside := depth - c.graze
	switch {
	case along > 0:
		c.leave = min(c.leave, inside/along)
	case along == 0:
		if inside < 0 {
			c.leave = math.Inf(-1)
		}
	default:
		if entry := inside / along; entry > c.entry {
			c.Other, c.otherDist, c.runnerUp = c.Normal, c.Dist, c.entry
			c.Normal, c.entry, c.Dist, c.closing = normal, entry, -depth, -along
		} else if c.Other.IsZero() || entry > c.runnerUp {
			c.Other, c.otherDist, c.runnerUp = normal, -depth, entry
		}
	}
}

func (c *clip) crosses() bool { return c.entry <= c.leave && c.leave >= 0 }

func (c *clip) entryPoint() geom.Vec2 { return c.from.Add(c.move.Scale(max(c.entry, 0))) }

func (c *clip) hitFace() (Hit, bool) {
	if c.entry < 0 || c.Dist > c.closing {
		return Hit{}, false
	}
	if float64((c.entry-c.runnerUp)*-c.move.Dot(c.Other)) > exact.Touch {
		c.Other = geom.Vec2{}
	}
	takeOther := IsAxis(c.Normal) && !IsAxis(c.Other)
	if c.general { // no face is special, so the one that it nears more slowly wins
		takeOther = !c.Other.IsZero() && -c.move.Dot(c.Other) < c.closing
	}
	if takeOther {
		c.TakeOther()
	}
	c.Time = min(max(c.Dist, 0)/-c.move.Dot(c.Normal), 1)
	return c.Hit, true
}

// hitArc finishes a path that enters the polygon beside a rounded vertex. From
// there the only way into the shape is through that vertex's arc.
func (c *clip) hitArc(a, b *Shape, vertex geom.Vec2, radius float64) (Hit, bool) {
	from, length := c.from.Sub(vertex), c.move.Len()
	dir := geom.V(c.move.X/length, c.move.Y/length)
	// A circle of radius r is met after ahead − √(r² − aside²), which keeps its precision from far away.
	ahead, aside := -from.Dot(dir), from.Dot(dir.Perp())
	chord := func(r float64) float64 { return math.Sqrt(float64((r - aside) * (r + aside))) }
	if math.Abs(aside) > radius-c.graze {
		return Hit{}, false
	}
	entry, touch := ahead-chord(radius-c.graze), max(ahead-chord(radius), 0)
	if entry < 0 || touch > length {
		return Hit{}, false
	}
	hit := Hit{Time: touch / length, entry: entry / length}
	travel := dir.Scale(touch)
	gap := Separation{Normal: from.Add(travel).Unit()}
	if c.graze > 0 {
		gap = Separate(a, b, c.from.Add(travel))
	}
	hit.Normal, hit.Dist = gap.Normal, gap.Dist-travel.Dot(gap.Normal)
	if IsAxis(hit.Normal) {
		hit.Dist = exact.Round(hit.Dist)
	}
	return hit, true
}

// against clips the path by the Minkowski difference of a and b.
func (c *clip) against(m *minkowski, a, b *Shape) (Hit, bool) {
	for _, e := range m.edges {
		c.cut(e.normal, m.radius-e.distance(c.from), c.move.Dot(e.normal))
	}
	if !c.crosses() {
		return Hit{}, false
	}
	if m.radius > c.graze {
		at := c.entryPoint()
		face := &m.edges[0]
		for i := range m.edges {
			if m.edges[i].distance(at) > face.distance(at) {
				face = &m.edges[i]
			}
		}
		if face.distance(at) > 0 && face.overhang(at) != 0 {
			return c.hitArc(a, b, at.Sub(m.fromNearest(at)), m.radius)
		}
	}
	return c.hitFace()
}
