package step

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// A root that has a seat is solved in its carrier's axes: its velocity, delta, gravity and locks are in those, and so are
// the contacts that it owns. A ship's crew and tiles then have no turn between them, and the exact code serves.
//
// A relation is skew if its two chains of parents are not all in one set of axes, or if a parent on the way turns, as
// between a passenger and a rock outside. Their motion is then worked out in the world, and the general solver takes it.

// Placement is where a solver body stands in its root's axes, and how its welded group turns. It is filled in only if Step.Turned.
type Placement struct {
	Space     body.Slot // the carrier whose axes those are, or 0 for the world's
	Axes      shape.Rot // that carrier's rotation at the start of the tick
	AxesAngle float64

	Pos, Vel    geom.Vec2 // of its origin, and of its own centre of mass
	Rot         shape.Rot
	Angle, Spin float64

	Pivot geom.Vec2 // its group's centre of mass, from its origin and in its own axes

	// Of a root.
	Inertia          float64 // its group's, or 0 if that is not free to turn
	PassengerInertia float64
	FreeSpin         float64 // see FrameData.FreeVel
	ImpactSpin       float64 // likewise
}

// AxesOf returns those of a solver body's root.
func (s *Kinematics) AxesOf(i int32) shape.Rot {
	if !s.Turned {
		return shape.Rot{}
	}
	return s.Placements[i].Axes
}

// Axes returns those in which a relation is solved.
func (s *Kinematics) Axes(r *Relation) shape.Rot { return s.AxesOf(r.viewer()) }

func (r *Relation) viewer() int32 {
	if r.SeenFromB {
		return r.B
	}
	return r.A
}

// ToAxesOf takes a vector from a relation's axes to those of a root in one of its chains.
func (s *Kinematics) ToAxesOf(root int32, r *Relation, v geom.Vec2) geom.Vec2 {
	if !r.Skew {
		return v
	}
	return s.AxesOf(root).Unapply(s.Axes(r).Apply(v))
}

// MayTurn reports whether a root may turn on its parent in this tick: it is free to, or is being turned.
func (s *Kinematics) MayTurn(root int32) bool {
	flags := s.SolverBodies[root].Flags
	return flags&Turns != 0 && (flags&Dynamic != 0 || s.Angular[root].Spin != 0)
}

func (s *Kinematics) isSkew(r *Relation) bool {
	angle := s.Placements[r.viewer()].AxesAngle
	for _, side := range [...]int32{r.A, r.B} {
		first := s.SolverBodies[side].Root
		for at := first; at != r.Common; at = s.SolverBodies[at].Parent {
			if s.Placements[at].AxesAngle != angle || at != first && s.MayTurn(at) {
				return true
			}
		}
	}
	return false
}

// Pivot returns the point about which a solver body turns, from its origin and in its own axes.
func (s *Kinematics) Pivot(i int32) geom.Vec2 {
	if s.SolverBodies[i].Flags&Grouped != 0 {
		return s.Placements[i].Pivot
	}
	if b := s.Body(i); b.Has(body.HasAngle) && i != 0 {
		return b.Compound.Center
	}
	return geom.Vec2{}
}

// WorldPivot is Pivot in the world's axes.
func (s *Kinematics) WorldPivot(i int32) geom.Vec2 {
	if s.SolverBodies[i].Flags&Grouped != 0 {
		return s.Store.Rot(s.Body(i)).Apply(s.Placements[i].Pivot)
	}
	return s.Store.Center(s.Body(i))
}

// Between returns the way from one solver body's pivot to another's, in the world's axes.
func (s *Kinematics) Between(from, to int32) geom.Vec2 {
	return s.Body(to).Pos.Sub(s.Body(from).Pos).Add(s.WorldPivot(to)).Sub(s.WorldPivot(from))
}

// WorldVel returns the velocity of a solver body's pivot in the world, and its spin there. Each root in its chain adds
//
//	axes·v + ω × r, where r is from that root's pivot
func (s *Kinematics) WorldVel(i int32) (vel geom.Vec2, spin float64) {
	for at := s.SolverBodies[i].Root; at != 0; at = s.SolverBodies[at].Parent {
		own := s.Angular[at].Spin
		vel, spin = vel.Add(s.Placements[at].Axes.Apply(s.Vel[at])).Add(s.Between(at, i).Perp().Scale(own)), spin+own
	}
	return vel, spin
}

// WorldDelta is WorldVel for the move over the tick, which is along a chord.
func (s *Kinematics) WorldDelta(i int32) (delta geom.Vec2, turn float64) {
	for at := s.SolverBodies[i].Root; at != 0; at = s.SolverBodies[at].Parent {
		if own := s.Angular[at].Delta; own != 0 {
			arm := s.Between(at, i).Add(delta)
			turn += own
			if !arm.IsZero() {
				delta = delta.Add(arm.Rotate(own).Sub(arm))
			}
		}
		delta = delta.Add(s.Placements[at].Axes.Apply(s.Delta[at]))
	}
	return delta, turn
}

// skewRelative is Relative for a skew relation, of the two pivots.
func (s *Kinematics) skewRelative(v []geom.Vec2, r *Relation) geom.Vec2 {
	inWorld := s.WorldVel
	if s.AreDeltas(v) {
		inWorld = s.WorldDelta
	}
	a, _ := inWorld(r.A)
	b, _ := inWorld(r.B)
	return s.Axes(r).Unapply(a.Sub(b))
}

// AreDeltas tells s.Delta from s.Vel.
func (s *Kinematics) AreDeltas(v []geom.Vec2) bool { return &v[0] == &s.Delta[0] }

// Turns returns how far each of a relation's bodies turns over the tick, less what they share. It needs HasAngles.
func (s *Kinematics) Turns(r *Relation) (a, b float64) {
	if !r.Indirect {
		return s.Angular[r.A].Delta, s.Angular[r.B].Delta
	}
	return s.indirectTurning(r, r.A).Delta, s.indirectTurning(r, r.B).Delta
}

// Spins is Turns for their spins.
func (s *Kinematics) Spins(r *Relation) (a, b float64) {
	if !r.Indirect {
		return s.Angular[r.A].Spin, s.Angular[r.B].Spin
	}
	return s.indirectTurning(r, r.A).Spin, s.indirectTurning(r, r.B).Spin
}

func (s *Kinematics) indirectTurning(r *Relation, side int32) (sum Angular) {
	end := r.Common
	if r.Skew {
		end = 0
	}
	for at := s.SolverBodies[side].Root; at != end; at = s.SolverBodies[at].Parent {
		sum.Spin, sum.Delta = sum.Spin+s.Angular[at].Spin, sum.Delta+s.Angular[at].Delta
	}
	return sum
}

// Placed returns how a pair stands in its axes: the owner's origin from the other's, and their rotations.
func (s *Kinematics) Placed(p *Pair) (offset geom.Vec2, rotA, rotB shape.Rot) {
	a, b := s.Body(p.A), &s.Bodies[p.Other]
	if s.SolverBodies[p.A].Flags&Seated == 0 {
		return a.Pos.Sub(b.Pos), s.Store.Rot(a), s.Store.Rot(b)
	}
	own := &s.Placements[p.A]
	if other := &s.Placements[p.B]; other.Space == own.Space {
		return own.Pos.Sub(other.Pos), own.Rot, other.Rot
	}
	if p.Other == own.Space {
		return own.Pos, own.Rot, shape.Rot{}
	}
	// By way of their seats, two bodies on one ship stay exactly as far apart however that is turned.
	baseA, posA, angleA := s.onBase(&s.Bodies[own.Space])
	baseB, posB, angleB := s.onBase(b)
	if baseA != baseB {
		space, other := s.Store.Stance(&s.Bodies[own.Space]), s.Store.Stance(b)
		posA, angleA, posB, angleB = space.Pos, space.Angle, other.Pos, other.Angle
	}
	return own.Pos.Sub(exact.RoundVec(shape.RotOf(angleA).Unapply(posB.Sub(posA)))), own.Rot, shape.RotOf(angleB - angleA)
}

// onBase follows a body's seats to one that has none, and returns that and the body's place on it.
func (s *Kinematics) onBase(b *body.Body) (base *body.Body, pos geom.Vec2, angle float64) {
	for i := s.Store.SolverIndex[b.Slot]; i > 0 && s.SolverBodies[i].Flags&Seated != 0; i = s.Store.SolverIndex[b.Slot] {
		at := &s.Placements[i]
		b, pos, angle = &s.Bodies[at.Space], at.Pos.Add(at.Rot.Apply(pos)), angle+at.Angle
	}
	return b, pos, angle
}

// Pivots returns the points about which a pair's bodies turn, each from its origin and in its own axes.
func (s *Kinematics) Pivots(p *Pair) (a, b geom.Vec2) {
	if other := &s.Bodies[p.Other]; p.B == 0 && other.Has(body.HasAngle) {
		return s.Pivot(p.A), other.Compound.Center
	}
	return s.Pivot(p.A), s.Pivot(p.B)
}
