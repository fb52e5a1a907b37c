package manifold_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/manifold"
)

func turn(angle float64) manifold.Rotation {
	return manifold.Rotation{Cos: geom.Cos(angle), Sin: geom.Sin(angle)}
}

func at(x, y, angle float64) manifold.Transform {
	return manifold.Transform{Offset: geom.V(x, y), Rotation: turn(angle)}
}

// anyConvex has its vertices on an ellipse that is off the origin, in either winding.
func anyConvex(r *rand.Rand) manifold.Convex {
	if r.IntN(4) == 0 {
		return manifold.Box(geom.V(float64(1+r.IntN(8)), float64(1+r.IntN(8))), float64(r.IntN(2)))
	}
	vertices := make([]geom.Vec2, 1+r.IntN(8))
	size, shift, winding := geom.V(1+8*r.Float64(), 1+8*r.Float64()), geom.V(r.Float64(), r.Float64()), float64(2*r.IntN(2)-1)
	for i := range vertices {
		angle := winding * 2 * math.Pi * (float64(i) + 0.8*r.Float64()) / float64(len(vertices))
		vertices[i] = turn(angle).Apply(geom.V(1, 0)).Mul(size).Add(shift)
	}
	if len(vertices) < 3 || r.IntN(2) == 0 {
		return manifold.NewConvex(vertices, 0.5+3*r.Float64())
	}
	return manifold.NewConvex(vertices, 0)
}

// gapAlong is the gap between the shapes' shadows on a line.
func gapAlong(n geom.Vec2, a, b *manifold.Convex, t manifold.Transform) float64 {
	gap := math.Inf(1)
	for _, p := range a.Vertices {
		for _, q := range b.Vertices {
			gap = min(gap, n.Dot(t.Apply(p).Sub(q)))
		}
	}
	return gap - a.Radius - b.Radius
}

// signedDistance is the widest gap along any face's normal or any line between two vertices.
func signedDistance(a, b *manifold.Convex, t manifold.Transform) float64 {
	widest := -a.Radius - b.Radius - 100
	try := func(n geom.Vec2) {
		if !n.IsZero() {
			widest = max(widest, gapAlong(n, a, b, t))
		}
	}
	for _, n := range a.Normals {
		try(t.Rotation.Apply(n).Neg())
	}
	for _, n := range b.Normals {
		try(n)
	}
	for _, p := range a.Vertices {
		for _, q := range b.Vertices {
			try(t.Apply(p).Sub(q).Unit())
		}
	}
	return widest
}

func TestManifoldsMatchBruteForce(t *testing.T) {
	const margin, slack = 1, 2e-3
	r, touching := rand.New(rand.NewPCG(1, 2)), 0
	dot := manifold.NewConvex([]geom.Vec2{{}}, 0)
	for trial := range 100_000 {
		a, b := anyConvex(r), anyConvex(r)
		place := at(30*r.Float64()-15, 30*r.Float64()-15, 7*r.Float64())
		if trial%3 == 0 { // faces that are parallel, and corners that line up
			place = at(float64(r.IntN(31)-15), float64(r.IntN(31)-15), float64(r.IntN(4))*math.Pi/2)
		}
		var m manifold.Manifold
		hit, want := manifold.Collide(&m, &a, &b, place, margin), signedDistance(&a, &b, place)
		if math.Abs(m.Normal.Len()-1) > 1e-9 || gapAlong(m.Normal, &a, &b, place) < m.Separation-0.1 {
			t.Fatalf("trial %d: the normal of %+v does not part them", trial, m)
		}
		if !hit {
			if want < margin-slack || m.Separation > want+slack || gapAlong(m.Normal, &a, &b, place) < m.Separation-slack {
				t.Fatalf("trial %d: %+v, but they are %v apart", trial, m, want)
			}
			continue
		}
		touching++
		if math.Abs(m.Separation-want) > slack {
			t.Fatalf("trial %d: %+v, but they are %v apart", trial, m, want)
		}
		spare := 0.01 * (a.Radius + b.Radius + margin) // by which a point may lie past the end of a face
		for _, p := range m.Points[:m.Count] {
			inA := place.Inverse().Apply(p.Position)
			toA, toB := signedDistance(&dot, &a, at(inA.X, inA.Y, 0)), signedDistance(&dot, &b, at(p.Position.X, p.Position.Y, 0))
			if p.Separation > margin || p.Separation < m.Separation || max(toA, toB) > math.Abs(p.Separation)/2+spare+slack {
				t.Fatalf("trial %d: %+v is %v from A and %v from B", trial, p, toA, toB)
			}
		}
		if m.Count == 2 && (m.Points[0].ID == m.Points[1].ID || m.Points[1].Position.Sub(m.Points[0].Position).Dot(m.Normal.Perp()) <= 0) {
			t.Fatalf("trial %d: the points of %+v are alike or out of order", trial, m)
		}
	}
	if touching < 10_000 {
		t.Errorf("only %d pairs touched", touching)
	}
}

func TestAStackedBoxKeepsItsPointsAsItRocksAndSlides(t *testing.T) {
	for _, radius := range []float64{0, 2} {
		box := manifold.Box(geom.V(8-radius, 8-radius), radius)
		var level, m manifold.Manifold
		manifold.Collide(&level, &box, &box, at(0, -16, 0), 0.25)
		if level.Count != 2 || level.Normal != geom.V(0, -1) || level.Separation != 0 {
			t.Fatalf("level: %+v", level)
		}
		for _, x := range []float64{-5, -1e-9, 0, 1e-9, 5} {
			for _, angle := range []float64{-0.005, -1e-12, 1e-12, 0.005} {
				manifold.Collide(&m, &box, &box, at(x, -16, angle), 0.25)
				if m.Count != 2 || m.Corner || m.Points[0].ID != level.Points[0].ID || m.Points[1].ID != level.Points[1].ID {
					t.Errorf("radius %v, at %v and %v rad: %+v", radius, x, angle, m)
				}
			}
		}
	}
}

func TestASeamOfAFloorIsOnlyACorner(t *testing.T) {
	box := manifold.Box(geom.V(8, 8), 0)
	for _, sunk := range []float64{-0.01, 0, 0.01} {
		for _, angle := range []float64{-1e-4, 0, 1e-4} {
			for x := -16.2; x < -15; x += 0.002 {
				var m manifold.Manifold
				hit := manifold.Collide(&m, &box, &box, at(x, sunk-16, angle), 0.25)
				if hit && !m.Corner && m.Normal.Y > -0.999 || x > -15.9 && (!hit || m.Corner) {
					t.Fatalf("at %v, sunk by %v, at %v rad: %+v", x, sunk, angle, m)
				}
			}
		}
	}
}

func TestCollideDoesNotAllocate(t *testing.T) {
	box := manifold.Box(geom.V(8, 8), 0)
	if n := testing.AllocsPerRun(10, func() { manifold.Collide(new(manifold.Manifold), &box, &box, at(8, -16, 0.001), 0.25) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkStackedBoxes(b *testing.B) {
	box, place := manifold.Box(geom.V(8, 8), 0), at(8, -16, 1e-6)
	var m manifold.Manifold
	for b.Loop() {
		manifold.Collide(&m, &box, &box, place, 0.25)
	}
}
