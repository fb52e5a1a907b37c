package motion

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/step"
)

// Planner keeps the delta positions in step with the velocities, and on the number grid.
type Planner struct {
	s      *step.Step
	before []geom.Vec2 // see Remember
}

// NewPlanner returns the stage.
func NewPlanner(s *step.Step) *Planner { return &Planner{s: s} }

// Reserve makes room for a load.
func (p *Planner) Reserve(room step.Load) { buffer.Reserve(room.Contacts, &p.before) }

// SweepBounds gives each general solver body its free delta, and sweeps its bounds along that.
func (p *Planner) SweepBounds() { p.s.Run(p.s.BodyWork()*len(p.s.SolverBodies), p) }

// Do is a chunk of SweepBounds.
func (p *Planner) Do(chunk, of int) {
	s := p.s
	from, to := parallel.Split(len(s.SolverBodies)-1, chunk, of)
	for i := from + 1; i <= to; i++ {
		s.Delta[i] = s.FreeDelta(int32(i))
		s.Bounds[i] = exact.Swept(s.TurnedThrough(int32(i), s.Bounds[i]).Grow(exact.Margin), s.Delta[i])
		s.Store.SweptBoxes[s.SolverBodies[i].Slot] = broad.BoxOf(s.Bounds[i])
	}
}

// SweepCarried sweeps again the bounds of each body that is welded or carried, now that the deltas of roots and parents are known.
func (p *Planner) SweepCarried() {
	s := p.s
	for i := int32(1); i < s.Count(); i++ {
		if sb := &s.SolverBodies[i]; (sb.Root != i || sb.Parent != 0 || sb.Flags&step.Seated != 0) && s.Bounds[i].Min.X <= s.Bounds[i].Max.X {
			s.FrameData[i].LocalBounds, s.Bounds[i] = s.Path(i, geom.Rect{}.Grow(exact.Margin))
			s.Store.SweptBoxes[sb.Slot] = broad.BoxOf(s.Bounds[i])
		}
	}
}

// Replan gives the nodes that have rows the deltas that follow from their solved velocities. The general solver does so for its own.
func (p *Planner) Replan() {
	s := p.s
	// Being slowed is the commonest change, and cannot take a body out of its bounds.
	slowed := func(now, was float64) bool { return float64(now*(now-was)) <= 0 }
	for node := range s.Count() {
		if !s.Solver.HasRows(node) || s.SolverBodies[node].General != 0 {
			continue
		}
		vel, delta := &s.Vel[node], &s.Delta[node]
		old := *delta
		*delta = exact.RoundVec(vel.Scale(s.DT))
		if s.SolverBodies[node].Flags&step.HasPending != 0 || !exact.WellWithin(*vel, exact.MaxSpeed) {
			*vel = step.Capped(*vel)
			*delta = s.FreeDelta(node)
		}
		if !slowed(delta.X, old.X) || !slowed(delta.Y, old.Y) {
			s.MarkChanged(node)
		}
	}
}

// Remember notes the deltas of some nodes that are about to be solved.
func (p *Planner) Remember(nodes []int32) {
	p.before = p.before[:0]
	for _, node := range nodes {
		p.before = append(p.before, p.s.Delta[node])
	}
}

// SnapChanged puts those that have changed since back on the number grid, and marks them.
func (p *Planner) SnapChanged(nodes []int32) {
	s := p.s
	for i, node := range nodes {
		if s.Delta[node] != p.before[i] {
			s.Delta[node] = exact.RoundVec(step.Capped(s.Delta[node]))
			s.MarkChanged(node)
		}
	}
}
