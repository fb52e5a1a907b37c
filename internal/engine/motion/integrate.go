package motion

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/step"
)

// AddGeneral gives a solver body to each body that NeedsGeneral.
func AddGeneral(s *step.Step) {
	for _, slot := range s.Store.AwakeSet() {
		if s.Store.SolverIndex[slot] == step.NeedsGeneral {
			addGeneral(s, &s.Bodies[slot])
		}
	}
}

func addGeneral(s *step.Step, b *body.Body) {
	i := s.Count()
	s.SetCount(int(i) + 1)
	s.Bounds, s.Store.SolverIndex[b.Slot], b.Marks = append(s.Bounds, s.Store.Bounds(b)), i, b.Marks&^body.ConstantVel
	if !b.Movable() || !b.HasShape() {
		s.Bounds[i] = body.Nowhere()
	}
	s.Vel[i], s.InvMass[i] = b.Vel, geom.Vec2{}
	pending, wasLinked := b.Flags&body.HasPending != 0, b.Flags&body.Linked != 0
	sb := &s.SolverBodies[i]
	*sb = step.SolverBody{}
	sb.ID, sb.Slot, sb.Root, sb.Rank = b.ID, b.Slot, i, rankOf(b)
	sb.Flags = branchless.Pick(b.Is(body.OwnsContacts), step.OwnedContacts, 0) | branchless.Pick(b.IsDefaultPrimitive(), step.DefaultPrimitive, 0) |
		branchless.Pick(pending, step.HasPending, 0) | branchless.Pick(wasLinked, step.WasLinked, 0) |
		branchless.Pick(b.Has(body.HasSpin) && b.Movable(), step.Turns, 0) | branchless.Pick(b.IsDefaultLone(), step.DefaultLone, 0) |
		branchless.Pick(b.Frozen(), step.Frozen, 0) | branchless.Pick(b.HasDefaultCollision(), 0, step.OwnLayers)
	if s.HasAngles && (b.Options().Posed || s.Store.Poses[b.Slot].Seat.On != 0) {
		sb.Flags |= step.Posed
	}
	s.AnyWasLinked = s.AnyWasLinked || wasLinked
	switch {
	case !b.Movable():
		s.Vel[i] = geom.Vec2{}
	case b.Kind == body.Kinematic:
		s.KinematicWrite = s.KinematicWrite || pending
	case b.Asleep():
		sb.Flags, s.Vel[i], s.AnyAsleep = sb.Flags|step.Dynamic, geom.Vec2{}, true
	case b.OnlyGravity() && !pending:
		sb.Flags, s.InvMass[i] = sb.Flags|step.Dynamic|step.Awake|step.OnlyGravity, geom.V(1/b.Mass, 1/b.Mass)
	default:
		sb.Flags |= step.Dynamic | step.Awake
	}
}

func rankOf(b *body.Body) step.Rank {
	switch {
	case b.Kind != body.Dynamic:
		return step.KinematicRank
	case b.HasFrameArea():
		return step.ShipRank
	case b.HasTiles():
		return step.TilemapRank
	}
	return step.DynamicRank
}

// ApplyForces integrates the velocity of each general node.
func ApplyForces(s *step.Step) {
	for i := range s.Count() {
		switch flags := s.SolverBodies[i].Flags; {
		case flags&step.Awake == 0:
		case flags&(step.OnlyGravity|step.Linked) == step.OnlyGravity && s.FrameID(i) == 0:
			// A body in free fall gets the same bits here as on the fast path.
			s.Vel[i] = step.Capped(s.Body(i).FreeFallVel(s.Fall))
		default:
			accelerate(s, i)
		}
	}
}

// accelerate integrates a welded group's velocity, with its gravity g and its drag c averaged by mass:
//
//	v = (v + g·dt + J/m) / (1 + c·dt), where J is the game's impulse over the tick
//
// In a fluid, step.Immersion says what is added.
func accelerate(s *step.Step, root int32) {
	mass, lock := s.UpdateMass(root, true)
	var gravity, impulse, effort geom.Vec2
	drag, maxSpeed := 0.0, math.Inf(1)
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		o, share := s.Body(i).Options(), s.LoadedMass(i)/mass
		gravity, drag = gravity.Add(s.Gravity(i).Scale(share)), drag+float64(o.Drag*share)
		impulse = impulse.Add(s.AppliedImpulse(i))
		if s.SolverBodies[i].Flags&step.Seated != 0 {
			effort = effort.Add(s.AxesOf(i).Unapply(s.Store.Seat(s.Body(i)).Effort))
		}
		if o.MaxSpeed > 0 {
			maxSpeed = min(maxSpeed, o.MaxSpeed)
		}
	}
	gain := impulse.Mul(s.InvMass[root])
	if s.SolverBodies[root].Flags&step.InField != 0 {
		gain = gain.Add(s.Fields[root].Group.Acceleration(gravity, s.InvMass[root]).Scale(s.DT))
	}
	if s.HasLinks {
		s.FrameData[root].FreeVel = s.FrameData[root].FreeVel.Add(impulse.Sub(effort).Mul(lock.Zero(geom.V(1/mass, 1/mass)))) // what came from outside its ship
	}
	v := lock.Zero(s.Vel[root].Add(gravity.Scale(s.DT)).Add(gain))
	v = step.Capped(v.Scale(1 / (1 + float64(drag*s.DT))))
	if speed := v.Len(); speed > maxSpeed {
		v = v.Scale(maxSpeed / speed)
	}
	s.Vel[root] = v
}

// SnapToRest zeroes what only rounding has left in the velocity of each node that is pushed or linked.
func SnapToRest(s *step.Step) {
	for i := range s.SolverBodies {
		if flags := s.SolverBodies[i].Flags; flags&step.Awake != 0 && flags&(step.Pushed|step.Linked) != 0 {
			s.Vel[i] = step.SnapToZero(s.Vel[i])
		}
	}
}
