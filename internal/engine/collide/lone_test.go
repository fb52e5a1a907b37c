package collide_test

import (
	"math"
	"testing"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// anyLone returns a circle, a capsule or an irregular polygon, which may be rounded.
func anyLone(r *worldgen.Rand) collide.Lone {
	c := &shape.Convex{Count: r.Int(1, shape.MaxVertices), Radius: worldgen.Pick(r, 0, 0, r.Float(0.5, 3))}
	half := geom.V(r.Float(2, 12), r.Float(2, 12))
	if c.Count <= 2 {
		c.Radius = half.Y
	}
	if c.Count == 2 {
		c.Vertices[0].X, c.Vertices[1].X = -half.X, half.X
	}
	for i := 0; c.Count > 2 && i < c.Count; i++ {
		c.Vertices[i] = geom.V(1, 0).Rotate(2 * math.Pi * (float64(i) + r.Float(0, 0.4)) / float64(c.Count)).Mul(half)
	}
	for i := range c.Faces() {
		c.Normals[i] = c.Vertices[i].Sub(c.Vertices[c.Next(i)]).Perp().Unit()
	}
	return collide.Lone{Convex: c, Rot: manifold.Rotation(shape.RotOf(r.Float(-4, 4)))}
}

func turnedBy(l collide.Lone, angle float64) collide.Lone {
	l.Rot = manifold.Rotation(shape.RotOf(angle).Mul(shape.Rot(l.Rot)))
	return l
}

// measure returns the manifold of two shapes however far apart they are, which has the true separation.
func measure(a, b collide.Lone, offset geom.Vec2) (m manifold.Manifold) {
	convexA, convexB := manifold.NewConvex(a.Core(), a.Radius), manifold.NewConvex(b.Core(), b.Radius)
	manifold.Collide(&m, &convexA, &convexB, manifold.Relative(offset, a.Rot, b.Rot), math.Inf(1))
	m.Normal = b.Rot.Apply(m.Normal)
	return m
}

func TestFollowingATrailFindsTheManifold(t *testing.T) {
	const trials, margin = 4000, exact.ManifoldMargin
	r, tried, followed := worldgen.NewRand(1, 0), 0, 0
	for trial := range trials {
		a, b, offset := anyLone(r), anyLone(r), geom.V(40, 0).Rotate(r.Float(-4, 4))
		if a.Count > 1 && b.Count > 1 && r.OneIn(2) { // face to face
			normal, own := b.Rot.Apply(b.Normals[0]), a.Rot.Apply(a.Normals[0])
			a, offset = turnedBy(a, math.Atan2(own.Cross(normal.Neg()), -own.Dot(normal))), normal.Scale(40).Add(r.Vec(3))
		}
		apart := measure(a, b, offset)
		offset = offset.Sub(apart.Normal.Scale(apart.Separation))
		var before, got collide.Manifold
		if !collide.LoneManifold(&before, &a, &b, offset, margin) {
			continue
		}
		trail := collide.Trail{Normal: before.Normal, First: manifold.FeatureID(before.Points[0].ID), Last: manifold.FeatureID(before.Points[before.Count-1].ID)}
		a, offset, tried = turnedBy(a, r.Float(-0.005, 0.005)), offset.Add(r.Vec(1).Scale(0.05)), tried+1
		if !collide.Follow(&got, &a, &b, offset, margin, trail) {
			continue
		}
		followed++
		if want := measure(a, b, offset); math.Abs(got.Separation-want.Separation) > 2*exact.Graze {
			t.Errorf("trial %d: the separation is %v, want %v", trial, got.Separation, want.Separation)
		}
		var want collide.Manifold
		if !collide.LoneManifold(&want, &a, &b, offset, margin) || want.Count != got.Count || !shape.Parallel(want.Normal, got.Normal) {
			continue // the two may choose differently in a near tie
		}
		spare := 0.15 + 0.01*(a.Radius+b.Radius) // package manifold lets a round shape's face run on a little
		for i, p := range got.Points[:got.Count] {
			if q := want.Points[i]; p.At.Sub(q.At).Len() > spare || got.Count == 2 && p.ID != q.ID {
				t.Errorf("trial %d: point %d is %+v, want %+v", trial, i, p, q)
			}
		}
	}
	if followed < tried/2 || tried < trials/2 {
		t.Errorf("%d of %d trails were followed", followed, tried)
	}
}

func TestAFlightIsRightWheneverItIsSure(t *testing.T) {
	const trials, samples = 600, 100
	r, misses, strikes := worldgen.NewRand(1, 0), 0, 0
	for trial := range trials {
		flier := func() collide.Flier {
			return collide.Flier{Lone: anyLone(r), Shift: worldgen.Pick(r, geom.Vec2{}, r.Vec(4)), Turn: r.Float(-1, 1) * worldgen.Pick(r, 0, 0.1, 3)}
		}
		start := collide.Flight{A: flier(), B: flier(), Apart: geom.V(r.Float(16, 30), 0), Move: r.Vec(10).Add(geom.V(-8, 0))}
		least := func(from, to float64) float64 {
			least := math.Inf(1)
			for i := range samples + 1 {
				f, time := start, from+(to-from)*float64(i)/samples
				f.A.Lone, f.B.Lone, f.Apart = turnedBy(f.A.Lone, f.A.Turn*time), turnedBy(f.B.Lone, f.B.Turn*time), f.Apart.Add(f.Move.Scale(time))
				least = min(least, measure(f.A.Lone, f.B.Lone, f.Offset()).Separation)
			}
			return least
		}
		f, safeUntil := start, 1.0
		if f.Misses(0) {
			misses++
		} else {
			safeUntil = f.Time
		}
		if got := least(0, safeUntil); safeUntil > 0 && got < -exact.Touch {
			t.Errorf("trial %d: the separation comes to %v before %v", trial, got, safeUntil)
		}
		if safeUntil < 1 && f.Strikes(new(collide.Manifold), exact.Graze, exact.ManifoldMargin) {
			strikes++
			if got := least(f.Time, 1); got > 0 {
				t.Errorf("trial %d: it strikes, but stays %v apart", trial, got)
			}
		}
	}
	if min(misses, strikes) < trials/8 {
		t.Errorf("%d flights missed and %d struck", misses, strikes)
	}
}
