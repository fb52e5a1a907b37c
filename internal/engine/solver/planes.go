package solver

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Plane allows the points p for which p·Normal is at least Offset.
type Plane struct {
	Normal   geom.Vec2
	Offset   float64
	Priority uint8
}

// Planes is the region that some planes allow, highest priority first.
type Planes []Plane

// With returns the region cut by one more plane.
func (ps Planes) With(p Plane) Planes {
	at := len(ps)
	for at > 0 && ps[at-1].Priority < p.Priority {
		at--
	}
	return slices.Insert(ps, at, p)
}

// Nearest returns the allowed point nearest to want. A plane that leaves no
// room beside those before it is met only as far as it can be.
func (ps Planes) Nearest(want geom.Vec2) geom.Vec2 {
	nearest := want
	for i := range ps {
		if nearest.Dot(ps[i].Normal) >= ps[i].Offset-exact.Settled {
			continue
		}
		nearest = ps[:i].nearestOn(&ps[i], want, nearest)
	}
	return nearest
}

// nearestOn returns the point of a plane's line that ps allows and is nearest
// to want. If there is none, it goes from best towards the line as far as it may.
func (ps Planes) nearestOn(line *Plane, want, best geom.Vec2) geom.Vec2 {
	base := want.Add(line.Normal.Scale(line.Offset - want.Dot(line.Normal)))
	if low, high := ps.span(base, line.Normal.Perp(), best); low <= high+exact.Settled {
		// Two planes that almost face each other would squeeze it out at any speed.
		const steepest = 8
		if along := min(max(0, low), high); math.Abs(along) <= float64(steepest*(base.Sub(want).Len()+best.Sub(want).Len())) {
			return base.Add(line.Normal.Perp().Scale(along))
		}
	}
	_, high := ps.span(best, line.Normal, best)
	return best.Add(line.Normal.Scale(max(min(high, line.Offset-best.Dot(line.Normal)), 0)))
}

// span returns the stretch of the line through base that ps allows. Planes
// that best already breaks were crushed, and do not count.
func (ps Planes) span(base, dir, best geom.Vec2) (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	for i := range ps {
		p := &ps[i]
		if best.Dot(p.Normal) < p.Offset-exact.Noise {
			continue
		}
		deficit, rate := p.Offset-base.Dot(p.Normal), dir.Dot(p.Normal)
		switch {
		case rate > 1e-9:
			low = max(low, deficit/rate)
		case rate < -1e-9:
			high = min(high, deficit/rate)
		case deficit > exact.Noise:
			return 1, 0
		}
	}
	return low, high
}
