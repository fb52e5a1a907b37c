package motion

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/base/prefetch"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/step"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Advancer writes a tick's velocities and deltas into the bodies.
type Advancer struct {
	LeftBounds   []body.Slot // the bodies that the last Run took out of the world's bounds
	ToReclassify []body.Slot // those that it took out of the range of the numbers, or that cannot move and have been dealt with

	s        *step.Step
	bounded  bool
	chunks   []advanceChunk
	seated   []int32 // scratch: those that wait for their carriers
	advanced []bool  // scratch: by solver body
}

type advanceChunk struct {
	general []body.Slot // left for the caller, because they touch shared state
	dirty   body.DirtyLists
	_       parallel.Padding
}

// NewAdvancer returns the stage.
func NewAdvancer(s *step.Step) *Advancer {
	return &Advancer{s: s, bounded: s.Store.Config.Bounds != geom.Rect{}, chunks: step.PerChunk[advanceChunk](s)}
}

// Run advances the awake set.
func (a *Advancer) Run() {
	s, store := a.s, a.s.Store
	for i := range s.SolverBodies {
		if sb := &s.SolverBodies[i]; sb.Flags&step.WasConstantVel != 0 && s.Solver.HasRows(int32(i)) {
			s.Bodies[sb.Slot].Marks &^= body.ConstantVel
		}
	}
	a.LeftBounds, a.ToReclassify, s.Counts.Awake = a.LeftBounds[:0], a.ToReclassify[:0], len(store.AwakeSet())
	for i := range s.Run(s.BodyWork()*s.Counts.Awake, a) {
		s.Counts.Awake -= len(a.chunks[i].general)
		store.Dirty.Take(&a.chunks[i].dirty)
		for _, slot := range a.chunks[i].general {
			a.advanceGeneral(&s.Bodies[slot], store.SolverIndex[slot])
		}
	}
	if len(a.seated) > 0 {
		a.advanceSeated()
	}
}

// Do is a chunk of Run. It advances the bodies that have nothing to report.
func (a *Advancer) Do(chunk, of int) {
	const batchSize = 128 // so that the bodies which Coast passes over are still in the nearest cache
	s, store, own := a.s, a.s.Store, &a.chunks[chunk]
	dirty := &own.dirty
	if chunk == 0 {
		dirty = &store.Dirty
	}
	own.general = own.general[:0]
	from, to := parallel.Split(len(store.AwakeSet()), chunk, of)
	var room [batchSize]body.Slot
	for slots := store.AwakeSet()[:to]; from < to; from += batchSize {
		rest := store.Coast(room[:], slots[from:min(from+batchSize, to)])
		prefetch.Indexed(store.Last, rest)
		prefetch.Indexed(s.Bodies, prefetch.Window(slots, from+batchSize, batchSize))
		for _, slot := range rest {
			if slot < 0 {
				dirty.MarkMoved(&s.Bodies[-slot])
				continue
			}
			b, i := &s.Bodies[slot], store.SolverIndex[slot]
			if i == step.ContactFree {
				a.advanceContactFree(b, dirty)
				continue
			}
			flags, vel, pos := s.SolverBodies[i].Flags, s.Vel[i], b.Pos.Add(s.Delta[i])
			if flags&step.Pushed != 0 {
				vel = step.SnapToZero(vel)
			}
			inRange := exact.WellWithin(pos, exact.MaxPos) && exact.WellWithin(vel, exact.MaxSpeed)
			if flags&(step.Awake|step.HasPending|step.Linked|step.Posed|step.Frozen) != step.Awake || !inRange || flags&step.Turns != 0 && !turnsInRange(s, b, i) || (s.HasLinks || a.bounded) && a.mayReport(b, i, pos) {
				own.general = append(own.general, slot)
				continue
			}
			if flags&step.Turns != 0 {
				a.advanceTurning(b, i, vel, dirty)
				continue
			}
			b.Pos = pos
			a.setMotion(b, vel, s.Delta[i], dirty)
		}
	}
}

// turnsInRange reports whether a body is sure to end its turn far within the range of the numbers.
func turnsInRange(s *step.Step, b *body.Body, i int32) bool {
	a, pose := &s.Angular[i], &s.Store.Poses[b.Slot]
	return math.Abs(a.Spin) <= exact.MaxSpin && math.Abs(pose.Angle)+math.Abs(a.Delta) <= shape.MaxAngle/2 &&
		exact.WellWithin(b.Pos.Add(s.Delta[i]), exact.MaxPos/2) && exact.WellWithin(pose.Center, exact.MaxPos/8)
}

func (a *Advancer) advanceTurning(b *body.Body, i int32, vel geom.Vec2, dirty *body.DirtyLists) {
	a.s.ReadAheadOutlines(i)
	shift, turned := turn(a.s, b, i)
	delta := a.s.Delta[i].Add(shift)
	b.Pos = b.Pos.Add(delta)
	a.setMotion(b, vel, delta, dirty)
	if turned {
		dirty.Mark(b)
	}
}

func (a *Advancer) advanceContactFree(b *body.Body, dirty *body.DirtyLists) {
	vel := b.FreeFallVel(a.s.Fall)
	delta, constant := exact.RoundVec(vel.Scale(a.s.DT)), vel == b.Vel
	a.setMotion(b, vel, delta, dirty)
	if constant && a.s.Store.Uses(body.SkipConstantVel) {
		b.Marks |= body.ConstantVel
		a.s.Store.Coast(nil, []body.Slot{b.Slot})
	} else {
		b.Pos = b.Pos.Add(delta)
	}
}

// setMotion writes all of a tick's result but the position.
func (a *Advancer) setMotion(b *body.Body, vel, delta geom.Vec2, dirty *body.DirtyLists) {
	const forOneTick = body.WroteVelX | body.WroteVelY | body.Dropping
	last := &a.s.Store.Last[b.Slot].Delta
	if !b.Is(body.OwnsContacts) && undo.Apart(&vel, &b.Vel)|undo.Apart(&delta, last)|uint64(b.Flags&forOneTick) == 0 {
		dirty.MarkMoved(b)
		return
	}
	b.Vel, b.Flags, *last = vel, b.Flags&^forOneTick, delta
	dirty.Mark(b)
}

// mayReport reports whether a body's frame, or its being out of bounds at pos, may have to be recorded.
func (a *Advancer) mayReport(b *body.Body, i int32, pos geom.Vec2) bool {
	return a.s.HasLinks && (a.s.FrameData[i].Frame != 0 || b.Is(body.UsedColdState)) ||
		a.bounded && (b.Flags&body.OutOfBounds != 0 || b.Compound != nil || !a.s.Store.Config.Bounds.Contains(pos))
}

func (a *Advancer) advanceGeneral(b *body.Body, i int32) {
	s := a.s
	if b.Flags&body.HasPending != 0 && b.Frozen() && b.Kind == body.Dynamic {
		holdImpulses(s, b, i)
	}
	s.Store.Cold[b.Slot].Pending = body.Pending{}
	if s.HasAngles && b.Flags&body.HasPending != 0 {
		pose := &s.Store.Poses[b.Slot]
		pose.Impulse, pose.Moment = geom.Vec2{}, 0
	}
	if !b.Movable() {
		b.Flags, a.ToReclassify = b.Flags&^(body.HasPending|body.Dropping), append(a.ToReclassify, b.Slot)
		return
	}
	flags := s.SolverBodies[i].Flags
	if flags&step.Seated != 0 {
		a.seated = append(a.seated, i)
		return
	}
	vel, delta, turned := b.Vel, s.InWorld(s.Delta, i), false
	if b.Kind == body.Dynamic {
		vel = s.InWorld(s.Vel, i)
		if flags&(step.Pushed|step.Linked) == step.Pushed {
			vel = step.SnapToZero(vel)
		}
	}
	switch {
	case flags&step.Turns != 0:
		var shift geom.Vec2
		shift, turned = turn(s, b, i)
		delta = delta.Add(shift)
		if flags&step.Grouped != 0 && b.Kind == body.Dynamic {
			vel = vel.Add(pointVel(s, b, i))
		}
		if flags&step.Posed != 0 {
			s.Store.Sit(b, &body.Seat{})
		}
	case flags&step.Posed != 0:
		leaveFrame(s, b, i)
	case flags&step.Linked != 0 && b.Has(body.HasAngle): // a weld has stopped it turning
		pose := &s.Store.Poses[b.Slot]
		turned, pose.Spin, pose.Delta = pose.Spin != 0 || pose.Delta != 0, 0, 0
	}
	a.finish(b, i, vel, delta, turned)
}

// finish moves a body, given its velocity and its move in the world, and whether its Rotation has changed.
func (a *Advancer) finish(b *body.Body, i int32, vel, delta geom.Vec2, turned bool) {
	const forOneTick = body.WroteVelX | body.WroteVelY | body.HasPending | body.Dropping
	s, cold, last := a.s, &a.s.Store.Cold[b.Slot], &a.s.Store.Last[b.Slot]
	frame, inRange := body.ID(0), true
	if b.Kind == body.Dynamic {
		frame = s.FrameID(i)
		s.Counts.Awake += branchless.Count(!b.Asleep())
	}
	if turned {
		pose := &s.Store.Poses[b.Slot]
		inRange = math.Abs(pose.Spin) <= exact.MaxSpin && math.Abs(pose.Angle) <= shape.MaxAngle
	}
	changed := turned || b.Is(body.OwnsContacts) && !b.Asleep() || b.Flags&forOneTick != 0 ||
		vel != b.Vel || delta != last.Delta || !delta.IsZero() || frame != cold.Frame
	b.Vel, last.Delta, cold.Frame = vel, delta, frame
	if frame != 0 {
		b.Marks |= body.UsedColdState
	}
	if s.SolverBodies[i].Flags&step.Frozen != 0 {
		followFrame(s.Store, b)
	}
	if !changed {
		return
	}
	b.Pos, b.Flags = b.Pos.Add(delta), b.Flags&^forOneTick
	s.Store.Dirty.Mark(b)
	if !inRange || !exact.Within(b.Pos, exact.MaxPos) || !exact.Within(b.Vel, exact.MaxSpeed) {
		b.Vel, a.ToReclassify = step.Capped(b.Vel), append(a.ToReclassify, b.Slot)
	}
	switch {
	case !a.bounded:
	case s.Store.Config.Bounds.Touches(s.Store.Bounds(b)):
		b.Flags &^= body.OutOfBounds
	case b.Flags&body.OutOfBounds == 0:
		b.Flags, a.LeftBounds = b.Flags|body.OutOfBounds, append(a.LeftBounds, b.Slot)
	}
}
