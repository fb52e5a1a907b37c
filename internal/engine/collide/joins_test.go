package collide_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// A shape that comes squarely onto the very end of a side is about as deep in each convex piece that shares the corner.
func TestAnImpactAtAJoinHasTheOutlinesNormalAndPoint(t *testing.T) {
	const depth = 0.02
	hits, seeds := 0, []uint64{13737, 24503, 25723, 51983, 60930, 64297} // in these a round corner lies far behind the plane of a side
	for seed := range uint64(4000) {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		r := worldgen.NewRand(seed, 0)
		polygon := components.Polygon(r.Star(r.Int(5, 9), 4, 16)...)
		corners := polygon.Outline()
		i := r.Int(0, len(corners)-1)
		from, to := corners[i], corners[(i+1)%len(corners)]
		normal, corner := from.Sub(to).Perp().Unit(), worldgen.Pick(r, from, to)

		// Its leading point is aimed just beside the corner.
		c := turning{a: shaped(r.Rounded(2, 30)), b: shaped(polygon), angleA: r.Float(-7, 7)}
		var tip geom.Vec2
		body := c.a.pieces[0].Turned(c.angleA)
		for _, v := range body.Vertices {
			if v.Dot(normal) < tip.Dot(normal) {
				tip = v
			}
		}
		c.pos = corner.Sub(tip).Add(normal.Scale(body.Radius + 1)).Add(normal.Perp().Scale(r.Float(-0.05, 0.05)))
		c.Move, c.TurnA = normal.Scale(-4), r.Float(-1, 1)
		c.angleA -= c.TurnA / 4 // so that it has turned to that angle when it touches
		if c.distance(0) < 0 {
			continue
		}
		impact, found := c.pair().TimeOfImpact(&c.Motion, depth, false)
		if !found {
			impact.Limit = 1
		}
		if least := c.distance(impact.Limit); least < -depth-2*slack {
			t.Fatalf("seed %d: it goes %v deep, and hits %+v", seed, -least, impact)
		}
		if !found {
			continue
		}
		hits++
		a, b, _ := c.placed(impact.Time)
		along := math.Abs(reference.GapAlong(a[0], b[impact.B.Col], impact.Normal))
		if off := c.offSurfaces(impact.Point, impact.Time); along > 0.1 || off > 0.1 {
			t.Errorf("seed %d: it hits %+v, but the gap that way is %v, and the point is %v off", seed, impact, along, off)
		}
	}
	if hits < len(seeds)/4 {
		t.Errorf("only %d pairs hit", hits)
	}
}
