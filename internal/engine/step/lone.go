package step

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/manifold"
)

// Lone is all that the narrowphase needs of a solver body with the flag Placed, as the tick found it.
// A body in a pile is in several pairs, so its scattered parts are read once.
type Lone struct {
	Pos                   geom.Vec2 // of its origin
	Center, MassCenter    geom.Vec2 // of its shape and of its mass, from its origin
	Bound                 float64   // the radius of a circle about its centre of mass that holds it
	Swing                 float64   // see Kinematics.Swing
	Friction, Restitution float64
	Cached                body.Span // its contacts
	ID                    body.ID
	Value                 int32 // of its part
	collide.Lone
}

// Place fills in the Lones of some solver bodies, if they have the flag Placed.
func Place(s *Step, from, to int) {
	for i := from; i < to; i++ {
		if s.SolverBodies[i].Flags&Placed == 0 {
			continue
		}
		b, l := s.Body(int32(i)), &s.Lones[i]
		pose, material := &s.Store.Poses[b.Slot], &b.Options().Material
		l.Convex, l.Rot = &b.Compound.Lone, manifold.Rotation(pose.Rot)
		l.Pos, l.Center, l.MassCenter = b.Pos, pose.Rot.Apply(b.Compound.LoneCenter), pose.Center
		l.Friction, l.Restitution, l.ID, l.Value = material.Friction, material.Restitution, b.ID, b.Compound.LoneValue
		l.Bound, l.Swing, l.Cached = b.Compound.Radius, s.Angular[i].swing(s.Angular[i].Delta), body.Span{}
		if b.Is(body.OwnsContacts) {
			l.Cached = s.Store.Last[b.Slot].Contacts
		}
	}
}

// Flight returns a LonePair at the start of the tick, and how it moves.
func Flight(s *Step, p *Pair) collide.Flight {
	flier := func(i int32) (f collide.Flier, center geom.Vec2) {
		b := s.Body(i)
		c, pose := b.Compound, &s.Store.Poses[b.Slot]
		f.Convex, f.Rot, f.Shift = &c.Lone, manifold.Rotation(pose.Rot), c.LoneCenter.Sub(c.Center)
		if c.Reach > 0 { // or its turning moves nothing
			f.Turn = s.Angular[i].Delta
		}
		return f, pose.Center
	}
	a, centerA := flier(p.A)
	b, centerB := flier(p.B)
	return collide.Flight{A: a, B: b, Apart: s.Body(p.A).Pos.Sub(s.Body(p.B).Pos).Add(centerA).Sub(centerB), Move: s.Delta[p.A].Sub(s.Delta[p.B])}
}
