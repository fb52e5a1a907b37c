package step

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Lone is all that the narrowphase needs of a solver body with the flag Placed, as the tick found it.
// A body in a pile is in several pairs, so its shape is turned once, and its scattered parts are read once.
type Lone struct {
	Pos                   geom.Vec2 // of its origin
	Center, MassCenter    geom.Vec2 // of its shape and of its mass, from its origin
	Bound                 float64   // the radius of a circle about its centre of mass that holds it
	Friction, Restitution float64
	Cached                body.Span // its contacts
	ID                    body.ID
	Value                 int32 // of its part
	shape.Convex                // turned
}

// Place fills in the Lones of some solver bodies, if they have the flag Placed.
func Place(s *Step, from, to int) {
	for i := from; i < to; i++ {
		if s.SolverBodies[i].Flags&Placed == 0 {
			continue
		}
		b, l := s.Body(int32(i)), &s.Lones[i]
		pose, material := &s.Store.Poses[b.Slot], &b.Options().Material
		l.SetTurned(&b.Compound.Lone, pose.Rot)
		l.Pos, l.Center, l.MassCenter = b.Pos, pose.Rot.Apply(b.Compound.LoneCenter), pose.Center
		l.Friction, l.Restitution, l.ID, l.Value = material.Friction, material.Restitution, b.ID, b.Compound.LoneValue
		l.Bound, l.Cached = b.Compound.Radius, body.Span{}
		if b.Is(body.OwnsContacts) {
			l.Cached = s.Store.Last[b.Slot].Contacts
		}
	}
}

// LeastGap bounds from below the gap along a fixed axis between two Placed bodies, all through their motion.
// Each vertex keeps within r·θ²/2 of its tangent, and along the tangents the gap is least at one end of the tick.
func LeastGap(s *Step, p *Pair, axis, d geom.Vec2) float64 {
	a, b := &s.Lones[p.A], &s.Lones[p.B]
	startA, endA := a.extent(axis.Neg(), &s.Angular[p.A])
	startB, endB := b.extent(axis, &s.Angular[p.B])
	apart := a.Pos.Sub(b.Pos).Add(a.MassCenter).Sub(b.MassCenter).Dot(axis)
	return apart + min(-startA-startB, d.Dot(axis)-endA-endB)
}

// extent returns how far l reaches along n from its centre of mass, before a turn and after it, each with the arc's allowance.
func (l *Lone) extent(n geom.Vec2, turn *Angular) (start, end float64) {
	turned, shift := n.Sub(n.Perp().Scale(turn.Delta)), l.Center.Sub(l.MassCenter)
	start, end = l.Vertices[0].Dot(n), l.Vertices[0].Dot(turned)
	for _, v := range l.Core()[1:] {
		start, end = max(start, v.Dot(n)), max(end, v.Dot(turned))
	}
	allowance := l.Radius + float64(0.5*turn.Reach*turn.Delta*turn.Delta)
	return start + shift.Dot(n) + allowance, end + shift.Dot(turned) + allowance
}
