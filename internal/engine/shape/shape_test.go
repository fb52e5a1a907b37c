package shape_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// slack, in px, is what the engine's one tolerance may cost at a corner, where it counts on two axes.
const slack = 2 * exact.Touch

func anyShape(r *worldgen.Rand, kind string) shape.Shape {
	if base, turned := strings.CutPrefix(kind, "turned "); turned {
		return anyShape(r, base).Turned(shape.RotOf(r.Angle()))
	}
	if kind == "polygon" || kind == "segment" {
		return convexPiece(r, kind == "polygon")
	}
	half, corner := geom.V(r.Pixels(1, 12), r.Pixels(1, 12)), shape.Corner(r.Int(1, 4))
	return map[string]shape.Shape{
		"point":   {},
		"box":     {Half: half},
		"circle":  {Half: geom.V(half.X, half.X), Radius: half.X},
		"capsule": {Half: half, Radius: min(half.X, half.Y)},
		"rounded": {Half: half, Radius: min(half.X, half.Y) / 2},
		"slope":   {Half: half, Slope: corner},
		"lipped":  {Half: half, Slope: corner, LowHeight: half.Y},
	}[kind]
}

func solidKinds() []string { return []string{"box", "circle", "capsule", "rounded", "slope", "lipped"} }

// convexPiece returns a polygon or a segment with no neighbours.
func convexPiece(r *worldgen.Rand, closed bool) shape.Shape {
	for {
		points := r.Star(r.Int(3, 6), 2, 12)
		if !closed {
			points = points[:2]
		}
		if pieces := slices.Collect(shape.Part{}.WithOutline(points, closed).Pieces()); len(pieces) == 1 {
			return pieces[0].Shape
		}
	}
}

func everyKind() []string {
	return append(solidKinds(), "polygon", "segment", "turned box", "turned capsule", "turned rounded", "turned lipped", "turned polygon")
}

// pair is two shapes, the second at the origin, and the same two for the reference.
type pair struct {
	a, b       shape.Shape
	offset     geom.Vec2
	refA, refB reference.Convex
}

func forPairs(t *testing.T, firsts []string, count int, check func(r *worldgen.Rand, p pair) error) {
	t.Helper()
	if testing.Short() {
		count /= 10
	}
	for _, first := range firsts {
		for _, second := range everyKind() {
			if first == "segment" && second == "segment" {
				continue // two lines in line have no depth to measure
			}
			r, count := worldgen.NewRand(1, 0), count
			if !slices.Contains(solidKinds(), second) || first != "point" && !slices.Contains(solidKinds(), first) {
				count /= 10
			}
			for range count {
				p := pair{a: anyShape(r, first), b: anyShape(r, second), offset: r.Vec(worldgen.Pick(r, 12, 24, 40))}
				p.refA, p.refB = reference.Of(p.a, p.offset), reference.Of(p.b, geom.Vec2{})
				if err := check(r, p); err != nil {
					t.Errorf("%s %+v at %v from %s %+v: %v", first, p.a, p.offset, second, p.b, err)
					break
				}
			}
		}
	}
}

func TestSeparationIsTheShortestWayOut(t *testing.T) {
	forPairs(t, append(everyKind(), "point"), 2000, func(_ *worldgen.Rand, p pair) error {
		gap, want := shape.Separate(&p.a, &p.b, p.offset), reference.Distance(p.refA, p.refB)
		// Between sharp corners that are very near, the distance is that along the normal.
		alongNormal := p.a.Radius+p.b.Radius == 0 && want > 0 && gap.Dist > 0 && gap.Dist <= exact.BreakingThreshold
		if along := reference.GapAlong(p.refA, p.refB, gap.Normal); math.Abs(gap.Normal.Len()-1) > 1e-12 ||
			math.Abs(along-gap.Dist) > slack || math.Abs(gap.Dist-want) > slack && !alongNormal {
			return fmt.Errorf("got %+v, along which there is %v; want %v", gap, along, want)
		}
		return nil
	})
}

func TestDistanceToAPointHasNoTolerance(t *testing.T) {
	forPairs(t, []string{"point"}, 5000, func(_ *worldgen.Rand, p pair) error {
		gap, want := shape.Distance(&p.b, p.offset), reference.Distance(p.refA, p.refB)
		if math.Abs(gap.Dist-want) > exact.Noise || math.Abs(reference.GapAlong(p.refA, p.refB, gap.Normal)-want) > exact.Noise {
			return fmt.Errorf("got %+v, want %v", gap, want)
		}
		return nil
	})
}

func TestContactPointLiesOnBothShapes(t *testing.T) {
	forPairs(t, everyKind(), 500, func(_ *worldgen.Rand, p pair) error {
		gap := shape.Separate(&p.a, &p.b, p.offset)
		if gap.Corner {
			return nil
		}
		closer := gap.Normal.Scale(-gap.Dist)
		point := shape.ContactPoint(&p.a, &p.b, p.offset.Add(closer), gap.Normal)
		// A flat face stands in for a curve that is within Touch of it, which is this far sideways.
		within := slack + math.Sqrt(2*exact.Touch*(p.a.Radius+p.b.Radius+max(gap.Dist, 0)))
		for _, c := range []reference.Convex{p.refA.Moved(closer), p.refB} {
			if off := reference.Distance(reference.Point(point), c); math.Abs(off) > within {
				return fmt.Errorf("%v is %v from a surface", point, off)
			}
		}
		return nil
	})
}

func checkSweep(p pair, move geom.Vec2, graze float64) error {
	start := reference.Distance(p.refA, p.refB)
	least, _ := reference.Closest(p.refA, p.refB, move)
	hit, ok := shape.Sweep(&p.a, &p.b, p.offset, move, graze)
	if !ok {
		if start >= 0 && least < -slack {
			return fmt.Errorf("moving by %v it goes %v deep, and hits nothing", move, -least)
		}
		return nil
	}
	there := p.refA.Moved(move.Scale(hit.Time))
	gap, along := reference.Distance(there, p.refB), reference.GapAlong(there, p.refB, hit.Normal)
	before, _ := reference.Closest(p.refA, p.refB, move.Scale(hit.Time))
	switch {
	case start < -slack || least > slack:
		return fmt.Errorf("moving by %v it hits %+v, but starts %v away and comes within %v", move, hit, start, least)
	case math.Abs(gap) > slack || math.Abs(along) > slack || before < -slack || move.Dot(hit.Normal) > 0:
		return fmt.Errorf("moving by %v it hits %+v, where the gap is %v, and %v along the normal", move, hit, gap, along)
	}
	return nil
}

func anyMove(r *worldgen.Rand, p pair) geom.Vec2 {
	return worldgen.Pick(r, r.Vec(40), r.Vec(12).Sub(p.offset), r.Vec(12).Sub(p.offset).Scale(1<<16))
}

func TestSweepStopsAtTheFirstTouch(t *testing.T) {
	forPairs(t, everyKind(), 300, func(r *worldgen.Rand, p pair) error { return checkSweep(p, anyMove(r, p), exact.Touch) })
}

func TestSweepFromATouchCannotGoIn(t *testing.T) {
	forPairs(t, everyKind(), 200, func(r *worldgen.Rand, p pair) error {
		gap := shape.Separate(&p.a, &p.b, p.offset)
		p.offset = exact.RoundVec(p.offset.Sub(gap.Normal.Scale(gap.Dist)))
		p.refA = reference.Of(p.a, p.offset)
		return checkSweep(p, r.Vec(20), exact.Touch)
	})
}

func TestARayStopsAtTheFirstTouch(t *testing.T) {
	forPairs(t, []string{"point"}, 1500, func(r *worldgen.Rand, p pair) error { return checkSweep(p, anyMove(r, p), 0) })
}

func TestDegenerateCasesHaveTheirDocumentedAnswers(t *testing.T) {
	box, circle, up := shape.Shape{Half: geom.V(8, 8)}, shape.Shape{Half: geom.V(8, 8), Radius: 8}, geom.V(0, -1)
	for _, s := range []shape.Shape{box, circle} {
		if gap := shape.Separate(&s, &s, geom.Vec2{}); gap.Normal != up || gap.Dist != -16 {
			t.Errorf("%+v on its twin: got %+v, want 16 px upwards", s, gap)
		}
	}
	if gap := shape.Separate(&box, &box, geom.V(-16, -16)); !gap.Corner || gap.Normal != up {
		t.Errorf("corner to corner: got %+v", gap)
	}
	for move, want := range map[geom.Vec2]geom.Vec2{{X: 8, Y: 8}: up, {X: 8, Y: 4}: up, {X: 4, Y: 8}: {X: -1}} {
		if hit, ok := shape.Sweep(&box, &box, geom.V(-16, -16).Sub(move.Scale(0.5)), move, exact.Touch); !ok || hit.Normal != want || hit.Time != 0.5 {
			t.Errorf("dead on a corner by %v: got %+v, want the normal %v", move, hit, want)
		}
	}
}

func TestAreaMatchesACountOfPoints(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	for _, kind := range solidKinds() {
		const side = 100
		s, inside := anyShape(r, kind), 0.0
		for i := range side * side {
			point := geom.V(float64(i%side)+0.5, float64(i/side)+0.5).Scale(2.0 / side).Sub(geom.V(1, 1)).Mul(s.Half)
			if reference.Distance(reference.Point(point), reference.Of(s, geom.Vec2{})) <= 0 {
				inside++
			}
		}
		if want := inside / (side * side) * 4 * s.Half.X * s.Half.Y; math.Abs(s.Area()/want-1) > 2.0/side {
			t.Errorf("%+v has the area %v, want about %v", s, s.Area(), want)
		}
	}
}

func TestCollidersCompareByTheirParts(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	for range 200 {
		parts := make([]shape.Part, r.Int(1, 4))
		for i := range parts {
			parts[i] = shape.Part{Shape: anyShape(r, worldgen.Pick(r, solidKinds()...)), Offset: r.Vec(r.Int(0, 1))}
		}
		c, same := shape.NewCollider(parts...), shape.NewCollider(parts...)
		if !slices.Equal(slices.Collect(c.Parts()), parts) || c != same || c.Hash(1) != same.Hash(1) {
			t.Fatalf("%+v did not make the same collider twice", parts)
		}
		parts[len(parts)-1].Value++
		if other := shape.NewCollider(parts...); c == other || c.Hash(1) == other.Hash(1) {
			t.Fatalf("a change to the last of %+v went unnoticed", parts)
		}
	}
}
