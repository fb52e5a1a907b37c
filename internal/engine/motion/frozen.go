package motion

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/frame"
	"github.com/ballast/ballast/internal/engine/step"
)

// HoldInFrames makes the held motion of each frozen passenger relative to its frame, unless it is so already.
// It comes once the velocities are relative, and before the locks zero them.
func HoldInFrames(s *step.Step, frames *frame.Frames) {
	for i := int32(1); i < s.Count(); i++ {
		if s.SolverBodies[i].Flags&step.Frozen == 0 || s.Body(i).Kind != body.Dynamic {
			continue
		}
		b, in := s.Body(i), heldIn(s, i)
		if in != 0 && b.Flags&body.HasPending != 0 {
			passImpulseToShip(s, b, i)
		}
		held := &s.Store.Cold[b.Slot].Held
		if held.In == in {
			continue
		}
		*held = body.Held{Vel: held.Vel, Spin: held.Spin, In: in}
		b.Marks |= body.UsedColdState
		s.Store.Dirty.Mark(b)
		if in == 0 {
			continue
		}
		held.LocalVel, held.LocalSpin = s.AxesOf(i).Unapply(held.Vel.Sub(b.Vel)).Add(frames.VelInCarrier(i)), held.Spin
		if s.SolverBodies[i].Flags&step.Seated != 0 && b.Has(body.HasSpin) {
			held.LocalSpin = held.Spin - s.Store.Poses[b.Slot].Spin + s.Placements[i].Spin
		}
	}
}

// passImpulseToShip has the recoil give a ship what came from outside to its frozen passenger. A ship
// holds such a passenger's momentum, and pays it out on the thaw.
func passImpulseToShip(s *step.Step, b *body.Body, i int32) {
	root, impulse := s.SolverBodies[i].Root, s.Store.Cold[b.Slot].Impulse
	if s.SolverBodies[i].Flags&step.Seated != 0 {
		impulse = impulse.Sub(s.Store.Seat(b).Effort)
	}
	mass, _ := s.GroupMass(root, true)
	s.FrameData[root].FreeVel = s.FrameData[root].FreeVel.Add(b.Options().Lock.Zero(s.AxesOf(i).Unapply(impulse)).Scale(1 / mass))
}

// heldIn returns the frame that carries a solver body's welded group along, or 0.
func heldIn(s *step.Step, i int32) body.ID {
	if s.ParentOf(i) == 0 {
		return 0
	}
	return s.FrameID(s.SolverBodies[i].Root)
}

// holdImpulses gives a frozen body's pending impulses to the motion that it will thaw with: Δv = J/m, Δω = L/I.
// Both count what a fluid adds, as they would without the freeze.
func holdImpulses(s *step.Step, b *body.Body, i int32) {
	cold := &s.Store.Cold[b.Slot]
	held := &cold.Held
	b.Marks |= body.UsedColdState
	var fluid step.Immersion
	if s.SolverBodies[i].Flags&step.InField != 0 {
		fluid = s.Fields[i].Own
	}
	mass := fluid.AddedMass.Add(geom.V(s.LoadedMass(i), s.LoadedMass(i)))
	gain := b.Options().Lock.Zero(s.AxesOf(i).Unapply(cold.Impulse).Mul(geom.V(1/mass.X, 1/mass.Y)))
	turn := 0.0
	if b.Has(body.HasSpin) {
		pose, inertia := &s.Store.Poses[b.Slot], b.Compound.Inertia+fluid.AddedInertia
		if s.Turned {
			inertia += s.Placements[i].PassengerInertia
		}
		turn = (pose.Moment - pose.Center.Cross(pose.Impulse)) / inertia
	}
	if held.In == 0 {
		held.Vel, held.Spin = step.Capped(held.Vel.Add(s.AxesOf(i).Apply(gain))), cappedSpin(held.Spin+turn)
	} else {
		held.LocalVel, held.LocalSpin = step.Capped(held.LocalVel.Add(gain)), cappedSpin(held.LocalSpin+turn)
	}
}

// followFrame gives a frozen passenger that has been advanced the motion in the world that it would now thaw with.
func followFrame(store *body.Store, b *body.Body) {
	held := &store.Cold[b.Slot].Held
	if held.In == 0 {
		return
	}
	vel, spin := step.Capped(b.Vel.Add(store.Axes(b).Apply(held.LocalVel))), 0.0
	if b.Has(body.HasSpin) {
		spin = cappedSpin(store.Poses[b.Slot].Spin + held.LocalSpin)
	}
	if vel != held.Vel || spin != held.Spin {
		held.Vel, held.Spin = vel, spin
		store.Dirty.Mark(b)
	}
}

func cappedSpin(spin float64) float64 { return min(max(spin, -exact.MaxSpin), exact.MaxSpin) }

// isFrozen reports whether any body of a root's welded group is.
func isFrozen(s *step.Step, root int32) bool {
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		if s.SolverBodies[i].Flags&step.Frozen != 0 {
			return true
		}
	}
	return false
}
