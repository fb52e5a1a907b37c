package step

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
)

// LoadedMass returns the mass that a push on a solver body has to move: its own and its passengers'.
func (s *Step) LoadedMass(i int32) float64 {
	if s.HasLinks {
		return s.Body(i).Mass + s.FrameData[i].PassengerMass
	}
	return s.Body(i).Mass
}

// UpdateMass sets a root's inverse mass from its GroupMass and any that a fluid adds, and returns the GroupMass.
func (s *Step) UpdateMass(root int32, withPassengers bool) (mass float64, lock body.Axes) {
	mass, lock = s.GroupMass(root, withPassengers)
	moved := geom.V(mass, mass)
	if s.SolverBodies[root].Flags&InField != 0 {
		moved = moved.Add(s.Fields[root].Group.AddedMass)
	}
	s.InvMass[root] = lock.Zero(geom.V(1/moved.X, 1/moved.Y))
	return mass, lock
}

// GroupMass returns the mass and the locks of a root's whole welded group.
func (s *Step) GroupMass(root int32, withPassengers bool) (mass float64, lock body.Axes) {
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		lock |= s.Body(i).Options().Locks()
		if withPassengers {
			mass += s.LoadedMass(i)
		} else {
			mass += s.Body(i).Mass
		}
	}
	return mass, lock
}

// Gravity returns the acceleration of a dynamic solver body in free fall.
func (s *Step) Gravity(i int32) geom.Vec2 {
	gravity := s.Store.Config.Gravity
	if s.HasLinks {
		frame := s.FrameData[i].Frame
		if root := s.SolverBodies[i].Root; s.SolverBodies[root].Flags&Dynamic != 0 {
			frame = s.FrameData[root].Frame
		}
		if frame != 0 {
			gravity = s.Bodies[frame].Options().Frame.Gravity
			if s.SolverBodies[i].Flags&Seated == 0 { // as when it is welded to its ship
				gravity = s.Store.Rot(&s.Bodies[frame]).Apply(gravity)
			}
		}
	}
	if s.SolverBodies[i].Flags&InField != 0 {
		gravity = s.Fields[i].Over(gravity)
	}
	return gravity.Scale(s.Body(i).Options().GravityScale)
}

// Acceleration returns what gravity, forces and fluids give a node: g + F/m.
func (s *Step) Acceleration(node int32) geom.Vec2 {
	if node == solver.Static {
		return geom.Vec2{}
	}
	o := s.Body(node).Options()
	a := o.Locks().Zero(s.Gravity(node)).Add(s.AxesOf(node).Unapply(o.Force).Mul(s.InvMass[node]))
	if s.SolverBodies[node].Flags&InField != 0 {
		a = a.Add(s.Fields[node].Group.Acceleration(s.Gravity(node), s.InvMass[node]))
	}
	return a
}

// AppliedImpulse returns the impulse that the game gives a solver body over this tick.
func (s *Step) AppliedImpulse(i int32) geom.Vec2 {
	impulse := s.Body(i).Options().Force.Scale(s.DT)
	if sb := &s.SolverBodies[i]; sb.Flags&HasPending != 0 {
		impulse = impulse.Add(s.Store.Cold[sb.Slot].Impulse)
	}
	return s.AxesOf(i).Unapply(impulse)
}

// Displacement returns the one asked of a root, shared by mass with its welded group. It calls UpdateMass.
func (s *Step) Displacement(root int32) (sum geom.Vec2) {
	if s.SolverBodies[root].Flags&Frozen != 0 {
		return sum
	}
	if s.SolverBodies[root].Flags&Dynamic == 0 {
		return s.AxesOf(root).Unapply(s.Store.Cold[s.SolverBodies[root].Slot].Displacement)
	}
	mass, lock := s.UpdateMass(root, true)
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		sum = sum.Add(s.Store.Cold[s.SolverBodies[i].Slot].Displacement.Scale(s.LoadedMass(i) / mass))
	}
	return lock.Zero(s.AxesOf(root).Unapply(sum))
}

// FreeDelta returns how far a root goes if nothing is in its way: v·dt, and any displacement, on the number grid.
func (s *Step) FreeDelta(root int32) geom.Vec2 {
	delta := s.Vel[root].Scale(s.DT)
	if sb := &s.SolverBodies[root]; sb.Flags&HasPending != 0 && sb.Root == root && s.Body(root).Movable() {
		delta = Capped(delta.Add(s.Displacement(root)))
	}
	return exact.RoundVec(delta)
}

// SweptBounds returns the bounds over the tick of any body in the awake set, as the broadphase knew them.
func (s *Step) SweptBounds(slot body.Slot) (r geom.Rect) {
	if i := s.Store.SolverIndex[slot]; i > 0 && int(i) < len(s.Bounds) {
		return s.Bounds[i]
	}
	b := &s.Bodies[slot]
	half, _ := b.Collider.PrimitiveSize()
	delta := exact.RoundVec(b.FreeFallVel(s.Fall).Scale(s.DT))
	r.Min.X, r.Max.X = body.SweptInterval(b.Pos.X, half.X, delta.X)
	r.Min.Y, r.Max.Y = body.SweptInterval(b.Pos.Y, half.Y, delta.Y)
	return r
}

// SnapToZero returns a velocity without what only rounding has left in it, so that a resting body's state stops changing.
func SnapToZero(v geom.Vec2) geom.Vec2 {
	if float64(v.X*v.X) <= exact.Still*exact.Still {
		v.X = 0
	}
	if float64(v.Y*v.Y) <= exact.Still*exact.Still {
		v.Y = 0
	}
	return v
}
