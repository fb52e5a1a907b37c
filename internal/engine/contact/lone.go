package contact

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// Most pairs in a pile that turns have the flag LonePair. This file makes their contacts and rows
// from Step.Lones alone, by the rules of collideManifolds, add and PrepareVelocity.

// placer is the job that fills in Step.Lones.
type placer struct{ s *step.Step }

// Do is a chunk of the job.
func (p *placer) Do(chunk, of int) {
	from, to := parallel.Split(len(p.s.SolverBodies), chunk, of)
	step.Place(p.s, from, to)
}

func (f *Finder) collideLones(own *finderChunk, dst []step.Contact, pair int32) []step.Contact {
	s, p, m := f.s, &f.s.Pairs[pair], &own.lone[0]
	a, b := &s.Lones[p.A], &s.Lones[p.B]
	apart := a.Pos.Sub(b.Pos)
	offset := apart.Add(a.Center).Sub(b.Center)
	at, sole := soleContact(s.Store.ContactCache.All, a.Cached, b.ID)
	if sole && f.followLones(m, pair, at, offset) || at < 0 && areApart(s, p, offset) {
		return dst
	}
	found := collide.LoneManifold(m, &a.Lone, &b.Lone, offset, exact.ManifoldMargin+a.Swing+b.Swing)
	p.Axis, p.Separation = m.Normal, m.Separation
	if !found || m.Separation > exact.ManifoldMargin {
		return dst
	}
	dst = append(dst, step.Contact{})
	c := &dst[len(dst)-1]
	c.Other, c.Normal, c.Separation, c.Mine.Value, c.Theirs.Value, c.Pair = b.ID, m.Normal, m.Separation, a.Value, b.Value, pair
	cached := s.Store.ContactCache.All[a.Cached.Start:][:a.Cached.Count]
	match := body.FindMatch(cached, &c.CachedContact)
	if match < 0 && m.Separation > exact.Touch {
		return dst[:len(dst)-1]
	}
	c.Friction, c.Restitution = mixFriction(a.Friction, b.Friction), max(a.Restitution, b.Restitution)
	c.Points, c.IDs = uint8(m.Count), [2]uint16{featureID(m.Points[0].ID), featureID(m.Points[m.Count-1].ID)}
	if match >= 0 {
		old := &cached[match]
		c.NormalImpulse, c.TangentImpulse, c.Cached = old.NormalImpulse, old.TangentImpulse, a.Cached.Start+int32(match)+1
		inheritPoints(&c.CachedContact, old)
	}
	list := append(*own.manifoldList, step.Manifold{})
	*own.manifoldList, c.Manifold = list, int32(len(list))
	centerA := apart.Add(a.MassCenter)
	for i := range m.Points[:m.Count] {
		at, to := m.Points[i].At.Add(b.Center), &list[len(list)-1].Points[i]
		to.ArmA, to.ArmB, to.Separation = at.Sub(centerA), at.Sub(b.MassCenter), m.Points[i].Separation
	}
	return dst
}

// areApart is a quick test of whether a LonePair is too far apart to begin a contact. It notes a separating axis.
func areApart(s *step.Step, p *step.Pair, offset geom.Vec2) bool {
	a, b := &s.Lones[p.A], &s.Lones[p.B]
	// Boxes round turned shapes are loose, so in many pairs even the circles round them stay apart.
	centers, reach := a.Pos.Sub(b.Pos).Add(a.MassCenter).Sub(b.MassCenter), a.Bound+b.Bound+2*exact.ManifoldMargin
	if end := centers.Add(s.Delta[p.A].Sub(s.Delta[p.B])); !exact.WellWithin(centers, reach) && !exact.WellWithin(end, reach) {
		distance := centers.Len()
		p.Axis, p.Separation = centers.Scale(1/distance), distance-(a.Bound+b.Bound)
		return true
	}
	gap := collide.GapBetween(&a.Lone, &b.Lone, offset)
	p.Axis, p.Separation = gap.Axis, gap.Width
	return p.Separation > exact.Touch
}

// addLones is addDefault for a LonePair. The general solver is sure to claim its row, so that needs no target.
func (rs *Rows) addLones(c *step.Contact, p *step.Pair, index int32) {
	s := rs.s
	c.Row, c.Next, p.FirstContact = s.Solver.Add(p.A, p.B, c.Normal, 0, index), p.FirstContact, index+1
	s.NeedGeneral = append(s.NeedGeneral, c.Row)
	c.ClosingSpeed = s.Vel[p.B].Sub(s.Vel[p.A]).Dot(c.Normal) + closingBySpin(s, p, c)
	if c.ClosingSpeed > 0 && !s.KinematicWrite {
		c.ImpactSpeed = c.ClosingSpeed
	}
}
