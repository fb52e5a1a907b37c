package frame

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// place fills in the Placements, once each root has its parent. It gives a seat to each body whose root has a
// turned carrier, and takes it from the rest. A second call in one tick changes nothing.
func (f *Frames) place() {
	s := f.s
	s.Placements = step.BySolverBody(s, s.Placements)
	clear(s.Placements)
	f.placed = step.BySolverBody(s, f.placed)
	clear(f.placed)
	for root := int32(1); root < s.Count(); root++ {
		f.placeGroup(s.SolverBodies[root].Root)
		if s.SolverBodies[root].Root == 0 {
			f.placeBody(root, nil)
		}
	}
}

// placeGroup places a root's carrier first, since that may be turned only by a seat of its own.
func (f *Frames) placeGroup(root int32) {
	s := f.s
	if root == 0 || f.placed[root] {
		return
	}
	f.placed[root] = true
	f.placeGroup(s.SolverBodies[root].Parent)
	carrier, turns := f.carrierOf(root), f.groupTurns(root)
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		sb := &s.SolverBodies[i]
		sb.Flags &^= step.Turns
		if turns {
			f.pose(i)
			sb.Flags |= step.Turns
		}
		f.placeBody(i, carrier)
	}
}

// carrierOf returns the turned body in whose axes a root is solved, or nil. It may be one that cannot move.
func (f *Frames) carrierOf(root int32) *body.Body {
	s, data := f.s, &f.s.FrameData[root]
	carrier := s.Store.MountOf(s.Body(root))
	if data.Frame != 0 {
		carrier = &s.Bodies[data.Frame]
	}
	if carrier == nil || !s.Store.IsTurned(carrier) || data.Carrier != 0 && s.SolverBodies[root].Parent == 0 || !s.Body(root).Movable() {
		return nil
	}
	return carrier
}

// groupTurns reports whether a welded group does. A body with no Spin keeps its angle in its frame,
// which stops the whole group unless that frame is a part of it, or the group is driven.
func (f *Frames) groupTurns(root int32) bool {
	s := f.s
	if flags := s.SolverBodies[root].Flags; flags&step.Turns == 0 || flags&step.Dynamic == 0 {
		return flags&step.Turns != 0
	}
	for i := s.SolverBodies[root].NextWelded; i != 0; i = s.SolverBodies[i].NextWelded {
		frame := s.Store.SolverIndex[s.FrameData[i].Frame]
		if !s.Body(i).Has(body.HasSpin) && (frame <= 0 || s.SolverBodies[frame].Root != root) {
			return false
		}
	}
	return true
}

// pose makes sure that a solver body has an angle.
func (f *Frames) pose(i int32) {
	if b := f.s.Body(i); !b.Has(body.HasAngle) {
		f.s.Store.SetPosed(b, true)
		f.s.SolverBodies[i].Flags = f.s.SolverBodies[i].Flags&^step.DefaultPrimitive | step.Posed
	}
}

func (f *Frames) placeBody(i int32, carrier *body.Body) {
	s, b, to := f.s, f.s.Body(i), &f.s.Placements[i]
	if !b.Movable() {
		return
	}
	if carrier == nil {
		if b.Options().Posed && s.Store.Seat(b).On != 0 && s.Store.Last[b.Slot].Delta.IsZero() { // the game has taken it out
			s.Store.SetAngle(b, 0)
		}
		s.Store.Sit(b, &body.Seat{})
		stance := s.Store.Stance(b)
		to.Pos, to.Rot, to.Angle, to.Spin = b.Pos, stance.Rot, stance.Angle, s.Store.Poses[b.Slot].Spin
		return
	}
	f.pose(i)
	stance, old := s.Store.Stance(carrier), s.Store.Seat(b)
	seat := body.Seat{On: carrier.ID}
	seat.Pos, seat.Angle = s.Store.PlaceOn(b, carrier.ID, &stance)
	if b.Options().Posed && old.On != carrier.ID && (b.Kind != body.Dynamic || wasPutThere(s.Store, b, carrier)) {
		seat.Angle = 0
		s.Store.SetAngle(b, stance.Angle)
	}
	to.Vel, to.Spin = b.Vel, s.Store.Poses[b.Slot].Spin // a mount's are relative already
	if b.Kind == body.Dynamic {
		to.Vel, to.Spin = RelativeMotion(s.Store, b, carrier)
		if old.On == carrier.ID { // the advance brings these up to date
			seat.Vel, seat.Spin, seat.CarrierSpin, seat.Effort = old.Vel, old.Spin, old.CarrierSpin, old.Effort
		} else {
			seat.Vel, seat.Spin, seat.CarrierSpin = to.Vel, to.Spin, s.Store.WorldSpin(carrier)
		}
	}
	s.Store.Sit(b, &seat)
	to.Space, to.Axes, to.AxesAngle = carrier.Slot, stance.Rot, stance.Angle
	to.Pos, to.Rot, to.Angle = seat.Pos, shape.RotOf(seat.Angle), seat.Angle
	s.SolverBodies[i].Flags |= step.Seated | step.Posed
}

// wasPutThere tells a body that the game has put in a frame, and that is upright in it at once, from one that has come aboard.
func wasPutThere(store *body.Store, b, carrier *body.Body) bool {
	still := store.Last[carrier.Slot].Delta.IsZero() && store.Poses[carrier.Slot].Delta == 0
	return store.Last[b.Slot].Delta.IsZero() && (still || b.WrittenAxes() != 0 || !b.Vel.IsZero())
}

// RelativeMotion returns a passenger's velocity and spin in its carrier. It keeps those of its seat, and
// so shares whatever the game has done to the carrier, unless the game has written its own.
func RelativeMotion(store *body.Store, b, carrier *body.Body) (vel geom.Vec2, spin float64) {
	seat, own := store.Seat(b), store.Rotation(b).Spin
	vel, spin = seat.Vel, seat.Spin
	if seat.On != carrier.ID {
		vel = store.RelativeVel(b, carrier)
	} else if b.WrittenAxes() != 0 {
		// A game that changes one part of it must go by way of the world, whose rounding is no change to the other.
		written, noise := store.RelativeVel(b, carrier), float64(1e-12*(b.Vel.Len()+vel.Len()+1))
		if math.Abs(written.X-vel.X) > noise {
			vel.X = written.X
		}
		if math.Abs(written.Y-vel.Y) > noise {
			vel.Y = written.Y
		}
	}
	if b.Has(body.HasSpin) && (seat.On != carrier.ID || own != seat.CarrierSpin+seat.Spin) {
		spin = own - store.WorldSpin(carrier)
	}
	return vel, spin
}
