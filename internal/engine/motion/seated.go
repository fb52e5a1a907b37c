package motion

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
)

// advanceSeated advances the bodies that have seats, each after its carrier.
func (a *Advancer) advanceSeated() {
	a.advanced = step.BySolverBody(a.s, a.advanced)
	clear(a.advanced)
	for _, i := range a.seated {
		a.advanceAfterCarrier(i)
	}
	a.seated = a.seated[:0]
}

func (a *Advancer) advanceAfterCarrier(i int32) {
	s := a.s
	if i <= 0 || a.advanced[i] || s.SolverBodies[i].Flags&step.Seated == 0 {
		return
	}
	a.advanced[i] = true
	b, at, root := s.Body(i), &s.Placements[i], s.SolverBodies[i].Root
	carrier, pose, turning := &s.Bodies[at.Space], &s.Store.Poses[b.Slot], &s.Angular[root]
	a.advanceAfterCarrier(s.Store.SolverIndex[carrier.Slot])

	before, pos, vel := pose.Rotation, b.Pos, b.Vel
	seat, rot, turn := pose.Seat, at.Rot, turning.Delta+righting(s, i, at.Angle)
	seat.Pos, seat.Effort = at.Pos.Add(s.Delta[root]), geom.Vec2{}
	if turn != 0 {
		seat.Angle = turnedBy(b, at.Angle, turn)
		rot = shape.RotOf(seat.Angle)
		seat.Pos = seat.Pos.Add(exact.RoundVec(at.Rot.Apply(s.Pivot(i))).Sub(exact.RoundVec(rot.Apply(s.Pivot(i)))))
	}
	if b.Kind == body.Dynamic {
		seat.Spin = settledSpin(s, root)
		seat.Vel = s.Vel[root].Add(rot.Apply(b.Compound.Center.Sub(s.Pivot(i))).Perp().Scale(seat.Spin))
		if s.SolverBodies[i].Flags&step.Pushed != 0 {
			seat.Vel = step.SnapToZero(seat.Vel)
		}
	}
	pose.Seat = seat
	s.Store.FollowSeat(b, carrier)
	pose.Delta = s.Store.Poses[carrier.Slot].Delta + turn

	delta, newVel := b.Pos.Sub(pos), b.Vel
	b.Pos, b.Vel = pos, vel
	a.finish(b, i, newVel, delta, pose.Rotation != before)
}

// righting returns how far a tick turns a body that has no Angle, and leans by some angle in a frame that it has
// just entered. Its corners move by little, and only once the last move's overlap is gone: so no wall is ever jumped.
func righting(s *step.Step, i int32, lean float64) float64 {
	const mostOverlap = 0.5 // px
	sb, b := &s.SolverBodies[i], s.Body(i)
	if lean == 0 || !b.Options().Posed || b.Kind != body.Dynamic || sb.Root != i || sb.Flags&step.Turns != 0 {
		return 0
	}
	for _, c := range s.Store.Contacts(b) {
		if c.Separation < -mostOverlap && !c.Sensor() {
			return 0
		}
	}
	s.Store.Wake(b.Slot)
	most := min(float64(b.Thickness()/2), exact.MaxSink) * min(s.Length, 1) / max(b.Compound.Reach, exact.MinSize)
	return min(max(-shortest(lean), -most), most)
}

// shortest returns the angle from −π to π that is a whole number of turns from another.
func shortest(angle float64) float64 {
	return angle - float64(2*math.Pi*math.Floor(angle/(2*math.Pi)+0.5))
}

// turnedBy returns an angle after a turn. A body that has no Angle counts no whole turns, and ends exactly upright.
func turnedBy(b *body.Body, angle, turn float64) float64 {
	if b.Options().Posed {
		angle = shortest(angle)
	}
	return angle + turn
}

// leaveFrame follows the advance of a body that has lost its seat, and does not turn. One with no Angle has an angle for only as long as it leans.
func leaveFrame(s *step.Step, b *body.Body, i int32) {
	s.Store.Sit(b, &body.Seat{})
	pose := &s.Store.Poses[b.Slot]
	pose.Spin, pose.Delta = 0, righting(s, i, pose.Angle)
	s.Store.SetAngle(b, turnedBy(b, pose.Angle, pose.Delta))
	if pose.Angle == 0 || b.Kind != body.Dynamic {
		s.Store.SetPosed(b, false)
	}
	s.Store.Dirty.Mark(b)
}

// pointVel returns what a welded body's own centre of mass has of its group's spin, once it has turned.
func pointVel(s *step.Step, b *body.Body, i int32) geom.Vec2 {
	pose := &s.Store.Poses[b.Slot]
	return pose.Center.Sub(s.WorldPivot(i)).Perp().Scale(pose.Spin)
}
