package general

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// SolveVelocities solves the claimed islands, and gives their nodes deltas. It leaves their rows
// disabled and with no impulse, so that package solver passes over them until StoreImpulses.
func (g *Solver) SolveVelocities() {
	s := g.s
	if !s.AnyGeneral {
		return
	}
	g.written.Store(false)
	s.Run(step.TurningWork*len(g.nodes), (*gainLoader)(g))
	g.marked = buffer.Resize(g.marked, cap(g.nodes))[:len(g.nodes)]
	if g.written.Load() {
		g.steerAll()
	}
	g.rigid.Soft, g.rigid.Pace = s.Soft, rigid.Pace{Length: s.Length, WholeTicks: int32(s.WholeTicks), LastDT: s.LastDT}
	g.rigid.SolveVelocities(s.DT)
	s.Soft = g.rigid.Soft
	s.Run(step.TurningWork*len(g.nodes), (*motionStorer)(g))
	for i := 1; i < len(g.nodes); i++ {
		if g.marked[i] {
			s.MarkChanged(g.nodes[i])
		}
	}
	for _, row := range g.rowOf {
		r := &s.Solver.Rows[row]
		r.Target, r.NormalImpulse, r.TangentImpulse = solver.Disabled, 0, 0
	}
}

type gainLoader Solver

// Do tells a chunk of the nodes what forces have added to their velocities.
func (g *gainLoader) Do(chunk, of int) {
	s, written := g.s, false
	from, to := parallel.Split(len(g.nodes)-1, chunk, of)
	for i := from + 1; i <= to; i++ {
		n, node := &g.rigid.Nodes[i], g.nodes[i]
		n.Gain.Linear = s.AxesOf(node).Apply(s.Acceleration(node)).Scale(s.DT)
		written = written || s.Body(node).WrittenAxes() != 0
		if n.InvMass.Angular > 0 {
			n.Gain.Angular = s.Angular[node].Gain
		}
	}
	if written {
		g.written.Store(true)
	}
}

type motionStorer Solver

// Do takes back the velocities and the moves of a chunk of the nodes, and marks those that may have left their bounds.
func (m *motionStorer) Do(chunk, of int) {
	g, s := (*Solver)(m), m.s
	from, to := parallel.Split(len(g.nodes)-1, chunk, of)
	for i := from + 1; i <= to; i++ {
		g.storeVelocity(i)
		n, node := &g.rigid.Nodes[i], g.nodes[i]
		delta := s.FreeDelta(node)
		if n.Soft { // its substeps did not all have the last one's velocity
			delta = exact.RoundVec(step.Capped(delta.Add(g.fromWorld(node, n.Move.Linear).Sub(s.Vel[node].Scale(s.DT)))))
			s.SolverBodies[node].Flags |= step.Soft | step.InLargeIsland | branchless.Pick(n.Wide, step.Wide, 0) | branchless.Pick(n.Pushed, step.Pushed, 0)
		}
		room := exact.Margin / 2
		if n.InvMass.Angular > 0 {
			a := &s.Angular[node]
			room -= float64(max(math.Abs(n.Move.Angular)-math.Abs(a.Delta), 0) * a.Reach)
			a.Delta = n.Move.Angular
		}
		// Being slowed, or turned aside by little, cannot take a body out of its bounds.
		strays := room < 0 || !exact.Swept(geom.Rect{}.Grow(room), s.Delta[node]).Contains(delta)
		g.marked[i] = strays || s.SolverBodies[node].Flags&(step.Linked|step.Seated) != 0 && !onlyJointed(s, node)
		s.Delta[node] = delta
	}
}

// onlyJointed reports whether a linked node's bounds follow from its own delta alone, and no other body's do.
func onlyJointed(s *step.Step, node int32) bool {
	return len(s.Store.Frames)+len(s.Store.Mounts) == 0 && s.SolverBodies[node].NextWelded == 0
}

// steerAll steers the nodes that have been in a soft island for a tick. A new body's velocity is no steering.
func (g *Solver) steerAll() {
	s := g.s
	clear(g.marked)
	for i := range g.rigid.Contacts {
		if c := &g.rigid.Contacts[i]; c.Warm.Age > 0 {
			g.marked[c.A], g.marked[c.B] = true, true
		}
	}
	for _, i := range s.SoftPairs {
		if p := &s.Pairs[i]; s.Soft[i].Memory.Age > 0 {
			g.marked[s.SolverBodies[p.A].General], g.marked[s.SolverBodies[p.B].General] = true, true
		}
	}
	for i, aged := range g.marked {
		if aged {
			g.steer(int32(i))
		}
	}
}

// steer notes by how much the game has written a node's velocity away from the one that it last moved at.
func (g *Solver) steer(index int32) {
	s, n, node := g.s, &g.rigid.Nodes[index], g.nodes[index]
	if b := s.Body(node); index != rigid.Static && b.WrittenAxes() != 0 && s.SolverBodies[node].Parent == 0 && s.SolverBodies[node].Flags&step.Seated == 0 {
		change := n.Velocity.Linear.Sub(n.Gain.Linear).Sub(s.Store.Last[b.Slot].Delta.Scale(1 / s.LastDT))
		n.Steering = (^b.WrittenAxes() | b.Options().Locks()).Zero(change)
	}
}
