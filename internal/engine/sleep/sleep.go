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

// CountRest counts each node's ticks at rest in its frame, and reports whether any has rested for long enough.
func (sl *Sleeper) CountRest() (anyRested bool) {
	s := sl.s
	for i := int32(1); i < s.Count(); i++ {
		flags := s.SolverBodies[i].Flags
		if flags&step.Awake == 0 {
			continue
		}
		b := s.Body(i)
		slow := exact.Within(s.Vel[i], exact.RestSpeed) && exact.Within(s.Delta[i], float64(exact.RestSpeed*s.DT))
		if flags&step.Turns != 0 && b.Present() { // at its rim; the advance may have set it aside
			a, most := &s.Angular[i], exact.RestSpeed/b.Compound.Radius
			slow = slow && math.Abs(a.Spin) <= most && math.Abs(a.Delta) <= float64(most*s.DT) && (a.Gain == 0 || flags&step.Pushed != 0)
		}
		// With nothing to balance a force, being still is only the top of a throw.
		if !slow || b.Flags&body.HasPending != 0 || flags&step.Pushed == 0 && !s.Acceleration(i).IsZero() {
			b.RestTicks = 0
		} else if b.RestTicks < exact.RestTicks {
			b.RestTicks++
			s.Store.Dirty.Mark(b)
		}
		anyRested = anyRested || b.RestTicks == exact.RestTicks
	}
	return anyRested
}

// SaveLinked gives the flag body.Linked to the bodies that were linked in this tick, and takes it from the rest.
func (sl *Sleeper) SaveLinked() {
	s := sl.s
	for i := range s.SolverBodies {
		sb := &s.SolverBodies[i]
		if (sb.Flags&step.Linked != 0) == (sb.Flags&step.WasLinked != 0) {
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
		return s.SolverBodies[i].Flags&step.Awake != 0 && s.Body(i).RestTicks == exact.RestTicks
	})
	joinEnds := func(r *step.Relation) {
		if r.NodeA != solver.Static && r.NodeB != solver.Static {
			sl.islands.join(r.NodeA, r.NodeB)
		}
	}
	for i := range s.Pairs {
		joinEnds(&s.Pairs[i].Relation)
	}
	for i := range s.Joints {
		joinEnds(&s.Joints[i].Relation)
	}
	for i := int32(1); i < s.Count(); i++ {
		if s.SolverBodies[i].Flags&step.Awake != 0 && sl.islands.find(i) != awakeIsland {
			sl.sleepGroup(i)
		}
	}
}

func (sl *Sleeper) sleepGroup(root int32) {
	s := sl.s
	s.Vel[root] = geom.Vec2{}
	for i := root; i != 0; i = s.SolverBodies[i].NextWelded {
		b := s.Body(i)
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
