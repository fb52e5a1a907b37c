package shape_test

import (
	"math"
	"slices"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/internal/test/worldgen/reference"
)

// anyOutline returns a star, or a skyline on whole pixels, whose corners often line up.
func anyOutline(r *worldgen.Rand) []geom.Vec2 {
	if r.OneIn(2) {
		return r.Star(worldgen.Pick(r, r.Int(3, 12), r.Int(3, 12), r.Int(3, shape.MaxPolygonPoints-1)), 10, 40)
	}
	points, columns := []geom.Vec2{{}}, r.Int(1, 12)
	for col := range columns {
		y := -8 * r.Whole(1, 4)
		points = append(points, geom.V(float64(8*col), y), geom.V(float64(8*col+8), y))
	}
	return append(points, geom.V(float64(8*columns), 0))
}

func TestPiecesFillTheirOutlineOnce(t *testing.T) {
	for seed := range uint64(200) {
		r := worldgen.NewRand(seed, 0)
		outline := anyOutline(r)
		part := shape.Part{}.WithOutline(outline, true)
		if err := part.Check(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		pieces, bounds := slices.Collect(part.Pieces()), part.Extent().Grow(2)
		for range 50 {
			p, holders, want := geom.V(r.Float(bounds.Min.X, bounds.Max.X), r.Float(bounds.Min.Y, bounds.Max.Y)), 0, 0
			for _, piece := range pieces {
				if shape.Distance(&piece.Shape, p.Sub(piece.Offset)).Dist < 0 {
					holders++
				}
			}
			if reference.Inside(outline, p) {
				want = 1
			}
			if holders != want {
				t.Fatalf("seed %d: %v is in %d pieces, want %d", seed, p, holders, want)
			}
		}
		again := slices.Clone(outline)
		slices.Reverse(again)
		if (shape.Part{}).WithOutline(append(again[1:], again[0], again[0]), true) != part || part.WithOutline(part.Outline.Points(), true) != part {
			t.Fatalf("seed %d: the same outline made another part", seed)
		}
	}
}

// A ray that is aimed at a corner is the likeliest to slip between two pieces, or to hit a cut.
func TestNoRaySlipsThroughAJoin(t *testing.T) {
	for seed := range uint64(400) {
		r := worldgen.NewRand(seed, 0)
		hills := r.Hills(8, 1)
		part := shape.Part{}.WithOutline(hills, false)
		if r.OneIn(2) {
			part = shape.Part{}.WithOutline(append(hills, geom.V(400, 400), geom.V(-400, 400)), true)
		}
		for _, corner := range hills[1:7] {
			corner, move := exact.RoundVec(corner), geom.V(worldgen.Pick(r, 0, r.Float(-1, 1)), 2)
			stops := slices.ContainsFunc(slices.Collect(part.Pieces()), func(piece shape.Part) bool {
				hit, ok := shape.Sweep(&shape.Shape{}, &piece.Shape, corner.Sub(move.Scale(0.5)).Sub(piece.Offset), move, 0)
				return ok && math.Abs(hit.Time-0.5) < 1e-6 && hit.Normal.Y < -0.7
			})
			if !stops {
				t.Fatalf("seed %d: a ray by %v passes the corner %v", seed, move, corner)
			}
		}
	}
}

func TestMassMatchesASumOverPoints(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	for _, kind := range append(solidKinds(), "outline", "outline") {
		part := shape.Part{Shape: anyShape(r, kind), Offset: r.Vec(50)}.WithAngle(r.Angle())
		if kind == "outline" {
			part = part.WithOutline(r.Star(9, 4, 12), true)
		}
		const side = 200
		var want shape.Mass
		bounds, pieces := part.Extent(), slices.Collect(part.Pieces())
		cell := bounds.Size().Scale(1.0 / side)
		for i := range side * side {
			p := bounds.Min.Add(geom.V(float64(i%side)+0.5, float64(i/side)+0.5).Mul(cell))
			if slices.ContainsFunc(pieces, func(piece shape.Part) bool { return shape.Distance(&piece.Shape, p.Sub(piece.Offset)).Dist < 0 }) {
				want = want.Add(shape.Mass{Mass: 3 * cell.X * cell.Y, Center: p})
			}
		}
		got := part.Mass(shape.Material{Density: 3})
		if math.Abs(got.Mass/want.Mass-1) > 0.01 || math.Abs(got.Inertia/want.Inertia-1) > 0.01 || got.Center.Sub(want.Center).Len() > cell.Len() {
			t.Errorf("%s: got %+v, want about %+v", kind, got, want)
		}
	}
}

func TestMassesWorkedOutOnPaper(t *testing.T) {
	for name, c := range map[string]struct {
		part shape.Part
		want shape.Mass
	}{
		"crate":    {shape.Part{Shape: shape.Shape{Half: geom.V(8, 8)}}, shape.Mass{Mass: 1, Inertia: 128.0 / 3}},
		"ball":     {shape.Part{Shape: shape.Shape{Half: geom.V(16, 16), Radius: 16}}, shape.Mass{Mass: math.Pi, Inertia: 128 * math.Pi}},
		"triangle": {shape.Part{}.WithOutline([]geom.Vec2{{}, {X: 48}, {Y: 32}}, true), shape.Mass{Mass: 3, Center: geom.V(16, 32.0/3), Inertia: 1664.0 / 3}},
		"wire":     {shape.Part{}.WithOutline([]geom.Vec2{{}, {X: 256}}, false), shape.Mass{Mass: 1, Center: geom.V(128, 0), Inertia: 65536.0 / 12}},
	} {
		got := c.part.Mass(shape.Material{})
		if math.Abs(got.Mass-c.want.Mass)+got.Center.Sub(c.want.Center).Len()+math.Abs(got.Inertia-c.want.Inertia) > 1e-9 {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestRotationsComposeAndQuarterTurnsAreExact(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	for range 1000 {
		first, second, v := r.Angle(), r.Angle(), r.Vec(100)
		rot := shape.RotOf(first)
		if rot.Apply(v) != v.Rotate(first) || !rot.Mul(rot.Inverse()).IsUpright() || rot.Unapply(rot.Apply(v)).Sub(v).Len() > exact.Quantum ||
			rot.Mul(shape.RotOf(second)).Apply(v).Sub(v.Rotate(first+second)).Len() > exact.Quantum {
			t.Fatalf("%v by %v and %v", v, first, second)
		}
	}
	for quarters := -8.0; quarters <= 8; quarters++ {
		for _, kind := range []string{"box", "capsule", "slope"} {
			s := anyShape(r, kind)
			turned, want := s.Turned(shape.RotOf(quarters*math.Pi/2)), reference.Of(s, geom.Vec2{}).Turned(quarters*math.Pi/2)
			probe := reference.Point(r.Vec(20))
			if turned.IsGeneral() || math.Abs(reference.Distance(probe, reference.Of(turned, geom.Vec2{}))-reference.Distance(probe, want)) > 1e-9 {
				t.Errorf("%+v turned by %v quarters is %+v", s, quarters, turned)
			}
		}
	}
}
