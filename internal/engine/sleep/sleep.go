package sleep

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Sleeper puts islands to sleep.
type Sleeper struct {
	s       *step.Step
	islands islands
}

// NewSleeper returns the stage.
func NewSleeper(s *step.Step) *Sleeper { return &Sleeper{s: s} }

// CountRest counts each node's full ticks at rest in its frame, and reports whether any has rested for long enough.
func (sl *Sleeper) CountRest() (anyRested bool) {
	s := sl.s
	for i := int32(1); i < s.Count(); i++ {
		flags := s.SolverBodies[i].Flags
		if flags&step.Awake == 0 && (flags&step.Anchored == 0 || s.Body(i).Asleep()) {
			continue
		}
		b := s.Body(i)
		restSpeed := exact.RestSpeed
		if flags&step.Soft != 0 {
			restSpeed = exact.SoftRestSpeed
		}
		slow := exact.Within(s.Vel[i], restSpeed) && exact.Within(s.Delta[i], float64(restSpeed*s.DT))
		if flags&step.Turns != 0 && b.Present() { // at its rim; the advance may have set it aside
			a, most := &s.Angular[i], restSpeed/b.Compound.Radius
			slow = slow && math.Abs(a.Spin) <= most && math.Abs(a.Delta) <= float64(most*s.DT) && (a.Gain == 0 || flags&step.Pushed != 0)
		}
		if flags&step.Anchored != 0 {
			slow = isStill(s, i) && b.Present()
		}
		// With nothing to balance a force, being still is only the top of a throw.
		if !slow || b.Flags&body.HasPending != 0 || flags&step.Pushed == 0 && !s.Acceleration(i).IsZero() {
			b.RestTicks = 0
		} else if b.RestTicks < exact.RestTicks && s.WholeTicks > 0 {
			b.RestTicks = min(b.RestTicks+uint8(s.WholeTicks), exact.RestTicks)
			s.Store.Dirty.Mark(b)
		}
		anyRested = anyRested || b.RestTicks == exact.RestTicks
	}
	return anyRested
}

// SaveLinked gives the flag body.Linked to the bodies that were linked or sensed in this tick, and takes it from the rest.
func (sl *Sleeper) SaveLinked() {
	s := sl.s
	for i := range s.SolverBodies {
		sb := &s.SolverBodies[i]
		if (sb.Flags&(step.Linked|step.Sensed) != 0) == (sb.Flags&step.WasLinked != 0) {
			continue
		}
		if b := &s.Bodies[sb.Slot]; b.Movable() {
			b.Flags ^= body.Linked
			s.Store.UpdateProxy(b)
		}
	}
}

// SleepRested puts to sleep each island whose nodes have all rested for long enough.
func (sl *Sleeper) SleepRested() {
	s := sl.s
	sl.islands.reset(s, func(i int32) bool {
		return s.SolverBodies[i].Flags&(step.Awake|step.Anchored) != 0 && s.Body(i).RestTicks == exact.RestTicks
	})
	joinEnds := func(r *step.Relation) {
		if a, b := sleeperOf(s, r.A, r.NodeA), sleeperOf(s, r.B, r.NodeB); a != solver.Static && b != solver.Static {
			sl.islands.join(a, b)
		}
	}
	for i := range s.Pairs {
		joinEnds(&s.Pairs[i].Relation)
	}
	for i := range s.Joints {
		joinEnds(&s.Joints[i].Relation)
	}
	for i := int32(1); i < s.Count(); i++ {
		switch flags := s.SolverBodies[i].Flags; {
		case sl.islands.find(i) == awakeIsland:
		case flags&step.Awake != 0:
			sl.sleepGroup(i)
		case !s.Body(i).Asleep():
			s.Body(i).Flags |= body.Asleep
			s.Store.UpdateProxy(s.Body(i))
		}
	}
}

func (sl *Sleeper) sleepGroup(root int32) {
	s := sl.s
	s.Vel[root] = geom.Vec2{}
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		b := s.Body(i)
		if s.SolverBodies[i].Flags&step.Seated != 0 {
			sl.sleepSeated(b, i)
			continue
		}
		b.Flags, b.Vel = b.Flags|body.Asleep, s.InWorld(s.Vel, i)
		if s.SolverBodies[i].Flags&step.Turns != 0 {
			pose := &s.Store.Poses[b.Slot]
			pose.Spin, pose.Delta = 0, 0
		}
		if s.SolverBodies[root].Parent == 0 {
			s.Store.Last[b.Slot].Delta = geom.Vec2{}
		}
		s.Store.UpdateProxy(b)
	}
}

func (sl *Sleeper) sleepSeated(b *body.Body, i int32) {
	store, carrier := sl.s.Store, &sl.s.Bodies[sl.s.Placements[i].Space]
	if !b.Present() || !carrier.Present() { // the advance has set one aside
		return
	}
	pose := &store.Poses[b.Slot]
	b.Flags, pose.Seat.Vel, pose.Seat.Spin = b.Flags|body.Asleep, geom.Vec2{}, 0
	store.FollowSeat(b, carrier)
	if !carrier.Movable() {
		store.Last[b.Slot].Delta, pose.Delta = geom.Vec2{}, 0
	}
	store.UpdateProxy(b)
}

// islands is a union-find over the solver bodies. An island goes by its lowest member.
type islands []int32

// awakeIsland holds the world, and all that may not sleep.
const awakeIsland = 0

// reset gives each solver body that may sleep an island of its own.
func (is *islands) reset(s *step.Step, maySleep func(int32) bool) {
	*is = step.BySolverBody(s, *is)
	for i := range s.Count() {
		(*is)[i] = branchless.Pick(maySleep(i), i, awakeIsland)
	}
}

func (is islands) join(a, b int32) {
	a, b = is.find(a), is.find(b)
	is[max(a, b)] = min(a, b)
}

func (is islands) find(i int32) int32 {
	for is[i] != i {
		is[i] = is[is[i]]
		i = is[i]
	}
	return i
}
