package contact

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// Manifolds returns the surfaces at which a placed pair is within a margin. They last until the next call.
func (n *Narrowphase) Manifolds(placed *collide.Pair, margin float64) []collide.Manifold {
	n.manifolds = placed.Manifolds(n.manifolds[:0], margin)
	return n.manifolds
}

// manifoldsAtStart is Manifolds for a pair where the tick found it. For two lone shapes that are apart, it notes a separating axis.
func (n *Narrowphase) manifoldsAtStart(p *step.Pair, margin float64) []collide.Manifold {
	s := n.s
	a, b := s.Body(p.A), &s.Bodies[p.Other]
	if !a.IsLone() || !b.IsLone() {
		placed := n.Place(p, geom.Vec2{})
		return n.Manifolds(&placed, margin)
	}
	m := &n.lone[0]
	centerA, centerB := n.loneShape(&n.convexes[0], a, &m.PartA, &m.A), n.loneShape(&n.convexes[1], b, &m.PartB, &m.B)
	found := collide.ConvexManifold(m, &n.convexes[0], &n.convexes[1], a.Pos.Sub(b.Pos).Add(centerA).Sub(centerB), margin)
	p.Axis, p.Separation = m.Normal, m.Separation
	if !found {
		return nil
	}
	m.Points[0].At, m.Points[1].At = m.Points[0].At.Add(centerB), m.Points[1].At.Add(centerB)
	return n.lone[:]
}

// loneShape writes out a body's one shape as it is turned, and returns its centre from the body's origin.
func (n *Narrowphase) loneShape(into *shape.Convex, b *body.Body, part **shape.Part, sub *collide.SubShape) geom.Vec2 {
	if b.Compound == nil {
		primitive := b.Collider.Primitive()
		into.Set(&primitive)
		*part, sub.Value = &n.noSurface, 0
		return geom.Vec2{}
	}
	from, rot := &b.Compound.Lone, n.s.Store.Rot(b)
	into.Count, into.Radius = from.Count, from.Radius
	for i := range from.Core() {
		into.Vertices[i], into.Normals[i] = rot.Apply(from.Vertices[i]), rot.Apply(from.Normals[i])
	}
	*part, sub.Value = b.Compound.LonePart, b.Compound.LonePart.Value
	return rot.Apply(b.Compound.LoneCenter)
}

// SetManifold fills in a manifold's points, given A's centre of mass and B's, each from B's origin.
func SetManifold(s *step.Step, into *step.Manifold, p *step.Pair, m *collide.Manifold, centerA, centerB geom.Vec2) {
	for i := range m.Points[:m.Count] {
		from, to := &m.Points[i], &into.Points[i]
		to.ArmA, to.ArmB, to.Separation = from.At.Sub(centerA), from.At.Sub(centerB), from.Separation
	}
	first := &into.Points[0]
	resistanceA, resistanceB := s.Body(p.A).Options().RollingResistance, s.Bodies[p.Other].Options().RollingResistance
	if resistanceA+resistanceB > 0 {
		into.Rolling = max(float64(resistanceA*math.Abs(first.ArmA.Dot(m.Normal))), float64(resistanceB*math.Abs(first.ArmB.Dot(m.Normal))))
	}
}

// featureID folds a point's id into the bits that a cached contact has for it.
func featureID(id uint32) uint16 { return uint16(id) ^ uint16(id>>16)<<15 }

// collideManifolds appends the contacts of a pair that has the flag Manifolds.
//
// A new contact must touch. One that held on the last tick lasts while it is within exact.ManifoldMargin, or
// bodies that lean on each other would never rest. Its second point may be as far off as the pair can swing,
// so that a box which tips on to a face is caught: both points lie over the same face, so neither is a ghost.
func (f *Finder) collideManifolds(own *finderChunk, dst []step.Contact, pair int32) []step.Contact {
	s, p := f.s, &f.s.Pairs[pair]
	a, b, first := s.Body(p.A), &s.Bodies[p.Other], len(dst)
	all := own.manifoldsAtStart(p, exact.ManifoldMargin+s.Swing(p))
	for i := range all {
		m := &all[i]
		if m.Separation > exact.ManifoldMargin || m.OneWay && a.Flags&body.Dropping != 0 {
			continue
		}
		dst = appendContact(s, dst, pair, &m.Contact)
		c := &dst[len(dst)-1]
		old := f.match(c, a)
		if old == nil && (m.Marginal || m.Separation > exact.Touch && !f.floorGoesOn(p, m.Normal)) {
			dst = dst[:len(dst)-1]
			continue
		}
		keepOneMatch(dst[first:])
		c.Points, c.IDs = uint8(m.Count), [2]uint16{featureID(m.Points[0].ID), featureID(m.Points[m.Count-1].ID)}
		if old != nil {
			inheritPoints(&c.CachedContact, old)
		}
		*own.manifoldList = append(*own.manifoldList, step.Manifold{})
		c.Manifold = int32(len(*own.manifoldList))
		SetManifold(s, &(*own.manifoldList)[c.Manifold-1], p, m, a.Pos.Sub(b.Pos).Add(s.Store.Center(a)), s.Store.Center(b))
	}
	return dst
}

// floorGoesOn reports whether a pair's other body is a wall that takes over from another, with the
// same normal, that held the owner on the last tick. Their contact then lasts as it would on one long wall.
func (f *Finder) floorGoesOn(p *step.Pair, normal geom.Vec2) bool {
	if !f.s.IsWall(p, false) {
		return false
	}
	cached := f.s.Store.Contacts(f.s.Body(p.A))
	for i := range cached {
		if shape.Parallel(cached[i].Normal, normal) {
			return true
		}
	}
	return false
}

// inheritPoints gives each of a contact's points the warm start of the old point with its id. A new id
// takes that of the point in its place, if there are as many as before. Friction's is the whole contact's.
func inheritPoints(c, old *body.CachedContact) {
	c.ExtraImpulses = old.ExtraImpulses
	if c.Points == old.Points && c.IDs == old.IDs || old.Points == 0 && c.Points == 1 {
		return
	}
	impulses, before := [2]float64{}, [2]float64{old.NormalImpulse - float64(old.SecondImpulse), float64(old.SecondImpulse)}
	for i := range int(c.Points) {
		from := slices.Index(old.IDs[:old.Points], c.IDs[i])
		if from < 0 && c.Points == old.Points {
			from = i
		}
		c.Means[i] = 0
		if from >= 0 {
			impulses[i], c.Means[i] = before[from], old.Means[from]
		}
	}
	c.NormalImpulse, c.SecondImpulse = impulses[0]+impulses[1], float32(impulses[1])
}

// wasSoft reports whether a body's contact with another was in a soft island on the last tick.
func wasSoft(store *body.Store, owner, other *body.Body) bool {
	cached := store.Contacts(owner)
	for i := body.FirstWith(cached, other.ID); i < len(cached) && cached[i].Other <= other.ID; i++ {
		if cached[i].Other == other.ID && cached[i].Soft {
			return true
		}
	}
	return false
}

// AddTurningTOI is AddTOI for a pair that turns, whose points' separations are measured as at the start of the tick.
func (rs *Rows) AddTurningTOI(pair int32, found *collide.Manifold, points *step.Manifold) {
	s := rs.s
	c := rs.AddTOI(pair, &found.Contact)
	s.Manifolds = append(s.Manifolds, *points)
	c.Points, c.Manifold = uint8(found.Count), int32(len(s.Manifolds))
	c.IDs = [2]uint16{featureID(found.Points[0].ID), featureID(found.Points[found.Count-1].ID)}
}

// EndSeparation returns the least separation of a contact after the deltas as they now stand, to first order.
func EndSeparation(s *step.Step, c *step.Contact, d geom.Vec2) float64 {
	if c.Manifold == 0 {
		return c.Separation + d.Dot(c.Normal)
	}
	least, m := math.Inf(1), &s.Manifolds[c.Manifold-1]
	for i := range m.Points[:c.Points] {
		least = min(least, m.Points[i].Separation+s.Opening(&s.Pairs[c.Pair], &m.Points[i], c.Normal, d))
	}
	return least
}

// updateManifolds is updatePair for a pair that has the flag Manifolds. It does not measure again:
// an impact is solved with the normal and the arms that it had when it happened.
func (u *Updater) updateManifolds(p *step.Pair) {
	s := u.s
	d := s.Relative(s.Delta, &p.Relation)
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		c.Separation += d.Dot(c.Normal)
		if c.Manifold != 0 {
			c.Separation = math.Inf(1)
			for i := range int(c.Points) {
				point := &s.Manifolds[c.Manifold-1].Points[i]
				point.Separation += s.Opening(p, point, c.Normal, d)
				if point.Separation < c.Separation {
					c.Separation = point.Separation
				}
			}
		}
		switch {
		case c.Separation > exact.ManifoldMargin, c.TOI && c.Separation > exact.Graze:
			c.State = step.Separated
		case c.TOI && p.Flags&step.LateSleeper != 0:
			c.State, u.HitSleepers = step.Separated, append(u.HitSleepers, p.Other)
		case c.TOI:
			s.Violated = append(s.Violated, c.Row)
		}
	}
	if p.Flags&step.HasTOI == 0 {
		return
	}
	// Of several contacts with one surface the first, which is listed last, stands for them all: a later hit
	// is mostly the same blow, met again because a row is straight and the path is not.
	for at := p.FirstContact; at != 0; at = s.Contacts[at-1].Next {
		c := &s.Contacts[at-1]
		for earlier := c.Next; earlier != 0 && c.TOI && c.State == step.Touching; earlier = s.Contacts[earlier-1].Next {
			switch e := &s.Contacts[earlier-1]; {
			case !e.Matches(&c.CachedContact):
			case e.TOI:
				e.State, c.State, s.Violated = step.Touching, step.Separated, append(s.Violated, e.Row)
			case e.State == step.Touching:
				c.State = step.TouchedInPassing
			}
		}
	}
}
