package contact

import (
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/manifold"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Nearly every contact in a heap is between two plain convex bodies, and goes on from one that was in a wide island.
// It will be solved once, by substeps; it needs no sweep, since one plane keeps two convex shapes apart; and it
// raises no event. So it gets no Contact and no row. It goes from the cache to Step.Soft, and from there back to
// its place in the cache. Its pair has the flag SoftPair, and the stages between pass over it.

// soleContact returns where in the cache an owner's contact with another body is, or -1, and whether it has just the one.
func soleContact(cache []body.CachedContact, owned body.Span, other body.ID) (at int32, sole bool) {
	list := cache[owned.Start:][:owned.Count]
	for i := body.FirstWith(list, other); i < len(list); i++ {
		if list[i].Other >= other {
			if list[i].Other != other {
				break
			}
			return owned.Start + int32(i), i+1 == len(list) || list[i+1].Other != other
		}
	}
	return -1, false
}

// followLones makes a LonePair a SoftPair, if its cached contact goes on. The offset is between the centres of the shapes.
func (f *Finder) followLones(m *collide.Manifold, pair, cached int32, offset geom.Vec2) bool {
	s, p := f.s, &f.s.Pairs[pair]
	a, b, c := &s.Lones[p.A], &s.Lones[p.B], &s.Store.ContactCache.All[cached]
	if !isPlain(c, a.Value, b.Value) || a.Restitution+b.Restitution > 0 {
		return false
	}
	margin := exact.ManifoldMargin + a.Swing + b.Swing
	trail := collide.Trail{Normal: c.Normal, First: manifold.FeatureID(c.IDs[0]), Last: manifold.FeatureID(c.IDs[1])}
	found := collide.Follow(m, &a.Lone, &b.Lone, offset, margin, trail) || collide.LoneManifold(m, &a.Lone, &b.Lone, offset, margin)
	if !found || !goesOn(c, m.Normal, m.Separation) {
		return false
	}
	first, last := &m.Points[0], &m.Points[m.Count-1]
	setPoints(c, uint8(m.Count), [2]uint16{featureID(first.ID), featureID(last.ID)})
	to := f.beginSoft(pair, cached, m.Normal, mixFriction(a.Friction, b.Friction))

	centerA, centerB := offset.Add(a.MassCenter.Sub(a.Center)), b.MassCenter.Sub(b.Center)
	to.First.Set(m.Normal, first.At.Sub(centerA), first.At.Sub(centerB), first.Separation)
	to.Second.Set(m.Normal, last.At.Sub(centerA), last.At.Sub(centerB), last.Separation)
	deeper := m.Points[branchless.Count(last.Separation < first.Separation)].At
	to.SetAxis(m.Normal, deeper.Sub(centerA), deeper.Sub(centerB))
	return true
}

// followUpright is followLones for a pair that does not turn, which then needs one point and no levers. It takes only
// primitives that meet at a slant: an island that has no such contact left goes back to package solver.
func (f *Finder) followUpright(pair, cached int32, a, b *body.Body) bool {
	s, p := f.s, &f.s.Pairs[pair]
	c, ofA, ofB := &s.Store.ContactCache.All[cached], a.Options(), b.Options()
	if !isPlain(c, 0, 0) || ofA.Material.Restitution+ofB.Material.Restitution > 0 || ofA.SurfaceVel != ofB.SurfaceVel ||
		p.Flags&step.DefaultPair == 0 && (!isFreePrimitive(s, p.A) || !isFreePrimitive(s, p.B)) {
		return false
	}
	halfA, radiusA := a.Collider.PrimitiveSize()
	halfB, radiusB := b.Collider.PrimitiveSize()
	gap := shape.SeparateRounded(halfA.Add(halfB), radiusA+radiusB, a.Pos.Sub(b.Pos))
	if radiusA+radiusB == 0 || shape.IsAxis(gap.Normal) || !goesOn(c, gap.Normal, gap.Dist) {
		return false
	}
	if c.Points != 1 {
		setPoints(c, 1, [2]uint16{c.IDs[0], c.IDs[0]})
	}
	to := f.beginSoft(pair, cached, gap.Normal, mixFriction(ofA.Material.Friction, ofB.Material.Friction))
	to.First = rigid.SoftPoint{Separation: float32(gap.Dist)}
	to.Second = rigid.SoftPoint{Separation: float32(gap.Dist)}
	to.SetAxis(gap.Normal, geom.Vec2{}, geom.Vec2{})
	return true
}

// isFreePrimitive reports whether a solver body is a node by itself, and a primitive that gives way on all sides.
func isFreePrimitive(s *step.Step, i int32) bool {
	b := s.Body(i)
	return s.SolverBodies[i].Flags&(step.Awake|step.Linked) == step.Awake && b.Compound == nil && b.IsLone() && !b.Has(body.HasUnpushable)
}

// isPlain reports whether a cached contact was in a wide island, and between the only parts of two bodies, which have some values.
func isPlain(c *body.CachedContact, mine, theirs int32) bool {
	return c.Soft && !c.OneWay && c.Mine == collide.SubShape{Value: mine} && c.Theirs == collide.SubShape{Value: theirs}
}

func goesOn(c *body.CachedContact, normal geom.Vec2, separation float64) bool {
	return separation <= exact.ManifoldMargin && normal.Dot(c.Normal) > exact.SameNormal
}

// setPoints renames a cached contact's points, and shares out its warm start among them.
func setPoints(c *body.CachedContact, count uint8, ids [2]uint16) {
	if c.Points != count || c.IDs != ids {
		old := *c
		c.Points, c.IDs = count, ids
		inheritPoints(c, &old)
	}
}

// beginSoft flags a pair, and returns its contact with all but the geometry filled in.
func (f *Finder) beginSoft(pair, cached int32, normal geom.Vec2, friction float64) *rigid.SoftContact {
	s := f.s
	c, to := &s.Store.ContactCache.All[cached], &s.Soft[pair]
	s.Pairs[pair].Flags |= step.SoftPair
	c.Normal, to.Key, to.Surface.Friction = normal, cached, float32(friction)
	impulse, memory := &to.Impulse, &to.Memory
	impulse.First, impulse.Second = float32(max(c.NormalImpulse-float64(c.SecondImpulse), 0)), c.SecondImpulse
	impulse.Tangent, impulse.Rolling = float32(c.TangentImpulse), c.RollingImpulse
	memory.FirstMean, memory.SecondMean, memory.Age, memory.HasSecond = c.Means[0], c.Means[1], float32(c.Age), float32(c.Points-1)
	if s.Length != 1 {
		for _, load := range [...]*float32{&impulse.First, &impulse.Second, &impulse.Tangent, &impulse.Rolling, &memory.FirstMean, &memory.SecondMean} {
			*load = float32(s.Share(float64(*load)))
		}
	}
	return to
}

// average turns what a tick that is not a full one has left in a soft contact into loads, given the old ones. See step.Pace.
func average(pace *step.Pace, solved *rigid.SoftContact, old *body.CachedContact) {
	load := func(old float64, impulse float32) float32 { return float32(pace.Average(old, float64(impulse))) }
	impulse, memory, second := &solved.Impulse, &solved.Memory, float64(old.SecondImpulse)
	impulse.First, impulse.Second = load(max(old.NormalImpulse-second, 0), impulse.First), load(second, impulse.Second)
	impulse.Tangent, impulse.Rolling = load(old.TangentImpulse, impulse.Tangent), load(float64(old.RollingImpulse), impulse.Rolling)
	memory.FirstMean, memory.SecondMean = float32(float64(memory.FirstMean)/pace.Length), float32(float64(memory.SecondMean)/pace.Length)
}

// softKeeper is the job that takes Step.Soft back to the cache, once the deltas are final.
// A pair that has parted loses the flag SoftPair, and so its contact ends.
type softKeeper struct{ s *step.Step }

// Do is a chunk of the job.
func (k *softKeeper) Do(chunk, of int) {
	from, to := parallel.Split(len(k.s.SoftPairs), chunk, of)
	for batch := range slices.Chunk(k.s.SoftPairs[k.nextOwner(from):k.nextOwner(to)], batchSize) {
		readAheadSolved(k.s, batch)
		k.keep(batch)
	}
}

// nextOwner returns the first place in Step.SoftPairs, from one on, that begins an owner's run.
func (k *softKeeper) nextOwner(at int) int {
	pairs, soft := k.s.Pairs, k.s.SoftPairs
	for at > 0 && at < len(soft) && pairs[soft[at]].A == pairs[soft[at-1]].A {
		at++
	}
	return at
}

func (k *softKeeper) keep(pairs []int32) {
	s, cache := k.s, k.s.Store.ContactCache.All
	for _, i := range pairs {
		p, solved := &s.Pairs[i], &s.Soft[i]
		var turnA, turnB float64
		if p.Flags&step.Turning != 0 {
			turnA, turnB = s.Angular[p.A].Delta, s.Angular[p.B].Delta
		}
		separation := solved.SeparationAfter(s.Delta[p.A].Sub(s.Delta[p.B]), turnA, turnB)
		if separation > exact.ManifoldMargin {
			p.Flags &^= step.SoftPair
			continue
		}
		owner, c, impulse := &s.SolverBodies[p.A], &cache[solved.Key], &solved.Impulse
		owner.Matched++
		if s.Length != 1 {
			average(&s.Pace, solved, c)
		}
		c.Separation, c.Soft, c.Pushed = separation, owner.Flags&step.Wide != 0, solved.Total.First+solved.Total.Second != 0
		c.NormalImpulse, c.TangentImpulse = float64(impulse.First)+float64(impulse.Second), float64(impulse.Tangent)
		c.SecondImpulse, c.RollingImpulse = impulse.Second, impulse.Rolling
		c.Means[0], c.Means[1], c.Age = solved.Memory.FirstMean, solved.Memory.SecondMean, uint8(solved.Memory.Age)
	}
}
