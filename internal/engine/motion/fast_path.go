// Package motion takes bodies into a tick and out of it: it makes the solver bodies,
// applies forces, plans the delta positions, and writes the results back.
//
// Its hottest loops make no call, not even to append: Go keeps nothing in registers
// across one, however rare, which doubles the work. They fill structs field by field,
// since Go builds a literal on the stack and then copies it, which stalls the processor.
package motion

import (
	"sync/atomic"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/base/prefetch"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// Classifier says of each awake body whether it needs a solver body, and sweeps the boxes of those on the fast path.
type Classifier struct {
	s          *step.Step
	anyGeneral atomic.Bool
}

// NewClassifier returns the stage.
func NewClassifier(s *step.Step) *Classifier { return &Classifier{s: s} }

// Run sets Store.SolverIndex for the awake set, and reports whether any body NeedsGeneral.
func (c *Classifier) Run() bool {
	c.anyGeneral.Store(false)
	c.s.Run(len(c.s.Store.AwakeSet()), c)
	return c.anyGeneral.Load()
}

// Do is a chunk of Run.
func (c *Classifier) Do(chunk, of int) {
	const generalFlags = body.Asleep | body.Removed | body.HasPending | body.Linked | body.OutOfBounds
	const maxSpeed = exact.MaxSpeed / 2 // keeps a box within broad.Extent
	store, fall, dt, anyGeneral := c.s.Store, c.s.Fall, c.s.DT, false
	slots, bodies := store.AwakeSet(), store.Bodies
	boxes, index := store.SweptBoxes[:len(bodies)], store.SolverIndex[:len(bodies)]
	mayRest := 2 * exact.RestSpeed * exact.RestSpeed // squared: a slower body must count its ticks at rest
	if store.Config.NoSleep {
		mayRest = -1
	}
	from, to := parallel.Split(len(slots), chunk, of)
	for _, slot := range slots[from:to] {
		b := &bodies[slot]
		if b.Is(body.ConstantVel) {
			index[slot] = step.ContactFree
			continue
		}
		vel := b.FreeFallVel(fall)
		if !b.Is(body.FastPath) || b.Flags&generalFlags != 0 || !exact.WellWithin(vel, maxSpeed) {
			index[slot], anyGeneral = step.NeedsGeneral, true
			continue
		}
		half, _ := b.Collider.PrimitiveSize()
		left, right := body.SweptInterval(b.Pos.X, half.X, exact.Round(float64(vel.X*dt)))
		top, bottom := body.SweptInterval(b.Pos.Y, half.Y, exact.Round(float64(vel.Y*dt)))
		box := broad.Between(geom.V(left, top), geom.V(right, bottom))
		boxes[slot] = box
		if vel.Dot(vel) > mayRest && b.RestTicks == 0 && store.InBounds.Holds(box) {
			index[slot] = branchless.Pick[int32](b.Is(body.OwnsContacts), step.NeedsFast, step.ContactFree)
		} else {
			index[slot] = step.NeedsFast
		}
	}
	if anyGeneral {
		c.anyGeneral.Store(true)
	}
}

// FastPath makes the solver bodies of the fast path, once the broadphase has found which need one.
type FastPath struct{ s *step.Step }

// NewFastPath returns the stage.
func NewFastPath(s *step.Step) *FastPath { return &FastPath{s} }

// AddAll gives a solver body to each body that NeedsFast, and lists all solver bodies in the order of ids.
func (f *FastPath) AddAll() {
	s, slots, index := f.s, f.s.Store.AwakeSet(), f.s.Store.SolverIndex
	s.InOrder = withSolverBody(buffer.Resize(s.InOrder, len(slots)), slots, index)
	prefetch.Indexed(s.Store.Last, s.InOrder) // for their cached contacts
	next := s.Count()
	s.SetCount(len(s.InOrder) + 1)
	order, solverBodies := s.InOrder, s.SolverBodies
	for i, slot := range order {
		if index[slot] == step.NeedsFast {
			index[slot], solverBodies[next].Slot = next, body.Slot(slot)
			next++
		}
		order[i] = index[slot]
	}
	s.Run(len(s.SolverBodies)-len(s.Bounds), f)
}

//go:noinline
func withSolverBody(room []int32, slots []body.Slot, index []int32) []int32 {
	count := 0
	for _, slot := range slots {
		// Each is written, and kept only if it counts: a branch here could not be predicted.
		room[count] = int32(slot)
		count += branchless.Count(index[slot] != step.ContactFree)
	}
	return room[:count]
}

// Do is a chunk of AddAll.
func (f *FastPath) Do(chunk, of int) {
	first := len(f.s.Bounds)
	from, to := parallel.Split(len(f.s.SolverBodies)-first, chunk, of)
	f.fill(first+from, first+to)
}

// AddLate gives a contact-free body a solver body in the middle of the tick.
func (f *FastPath) AddLate(slot body.Slot) {
	s, i := f.s, len(f.s.SolverBodies)
	s.SetCount(i + 1)
	s.Store.SolverIndex[slot], s.SolverBodies[i].Slot = int32(i), slot
	f.fill(i, i+1)
	s.Solver.AddNode()
}

// fill does for some solver bodies, whose slots are set, what AddGeneral, ApplyForces and SweepBounds do for the general ones.
func (f *FastPath) fill(from, to int) {
	s := f.s
	solverBodies, bodies, fall, dt := s.SolverBodies[from:to], s.Bodies, s.Fall, s.DT
	vels, deltas, invMasses := s.Vel[from:to], s.Delta[from:to], s.InvMass[from:to]
	for i := range solverBodies {
		sb := &solverBodies[i]
		b := &bodies[sb.Slot]
		vel := b.FreeFallVel(fall)
		vels[i], deltas[i], invMasses[i] = vel, exact.RoundVec(vel.Scale(dt)), geom.V(1/b.Mass, 1/b.Mass)
		*sb = step.SolverBody{}
		sb.ID, sb.Slot, sb.Root, sb.Rank = b.ID, b.Slot, int32(from+i), step.DynamicRank
		sb.Flags = step.Dynamic | step.Awake | step.OnlyGravity | step.DefaultPrimitive |
			branchless.Pick(b.Is(body.OwnsContacts), step.OwnedContacts, 0) | branchless.Pick(b.Is(body.ConstantVel), step.WasConstantVel, 0)
	}
	if s.HasLinks {
		clear(s.FrameData[from:to])
	}
	if s.HasAngles {
		clear(s.Angular[from:to])
	}
	if s.Turned {
		clear(s.Placements[from:to])
	}
}
