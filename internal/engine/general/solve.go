package general

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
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
	written := false
	for i := 1; i < len(g.nodes); i++ {
		n, node := &g.rigid.Nodes[i], g.nodes[i]
		n.Gain.Linear = s.AxesOf(node).Apply(s.Acceleration(node)).Scale(s.DT)
		written = written || s.Body(node).WrittenAxes() != 0
		if n.InvMass.Angular > 0 {
			n.Gain.Angular = s.Angular[node].Gain
		}
	}
	for i := 0; written && i < len(g.rigid.Contacts); i++ {
		if c := &g.rigid.Contacts[i]; c.Warm.Age > 0 { // a new body's velocity is no steering
			g.steer(c.A)
			g.steer(c.B)
		}
	}
	for i := 0; written && i < len(s.Soft); i++ {
		if p := &s.Pairs[i]; p.Flags&step.SoftPair != 0 && s.Soft[i].Memory.Age > 0 {
			g.steer(s.SolverBodies[p.A].General)
			g.steer(s.SolverBodies[p.B].General)
		}
	}
	g.rigid.Soft, g.rigid.Pace = s.Soft, rigid.Pace{Length: s.Length, WholeTicks: int32(s.WholeTicks), LastDT: s.LastDT}
	g.rigid.SolveVelocities(s.DT)
	s.Soft = g.rigid.Soft
	for i := 1; i < len(g.nodes); i++ {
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
		if room < 0 || !exact.Swept(geom.Rect{}.Grow(room), s.Delta[node]).Contains(delta) || s.SolverBodies[node].Flags&(step.Linked|step.Seated) != 0 && !onlyJointed(s, node) {
			s.MarkChanged(node)
		}
		s.Delta[node] = delta
	}
	for _, row := range g.rowOf {
		r := &s.Solver.Rows[row]
		r.Target, r.NormalImpulse, r.TangentImpulse = solver.Disabled, 0, 0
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

// StoreImpulses puts the impulses of the velocity solve into the claimed rows, and the warm start into their contacts.
func (g *Solver) StoreImpulses() {
	s := g.s
	for i, row := range g.rowOf {
		from := &g.rigid.Contacts[i]
		node := &g.rigid.Nodes[from.A]
		storeImpulses(&s.Solver.Rows[row], from)
		if c := s.ContactOf(row); c != nil {
			storeWarmStart(c, from, node.Wide)
			g.rows.Finish(c)
		}
		if !node.Soft {
			g.exact = append(g.exact, int32(i))
		}
	}
	g.storeJoints()
	g.listed = len(g.rowOf)
	g.s.Store.AnySoft = g.s.Store.AnySoft || len(g.exact) < len(g.rowOf)
}

// ExactRows returns the claimed rows that the position and impact solves take: all but
// those that were in a soft island, which is solved once a tick. They last until the next call.
func (g *Solver) ExactRows() []int32 {
	g.listExact()
	g.linear = g.linear[:0]
	for _, i := range g.exact {
		g.linear = append(g.linear, g.rowOf[i])
	}
	return g.linear
}

func (g *Solver) listExact() {
	for ; g.listed < len(g.rowOf); g.listed++ {
		g.exact = append(g.exact, int32(g.listed))
	}
}

// SolveDeltas makes the deltas of the claimed islands obey the ExactRows, and the joints.
func (g *Solver) SolveDeltas() {
	s := g.s
	g.listExact()
	if len(g.exact)+len(g.jointOf) == 0 {
		return
	}
	for _, i := range g.exact {
		to := &g.rigid.Contacts[i]
		g.setBias(to, g.rowOf[i], true)
		g.loadDelta(to.A)
		g.loadDelta(to.B)
	}
	g.updateJoints()
	for _, i := range g.rigid.SolveMoves(s.DT) {
		n, node := &g.rigid.Nodes[i], g.nodes[i]
		s.Delta[node] = exact.RoundVec(step.Capped(g.fromWorld(node, n.Move.Linear)))
		if n.InvMass.Angular > 0 {
			s.Angular[node].Delta = n.Move.Angular
		}
		s.MarkChanged(node)
	}
}

func (g *Solver) loadDelta(index int32) {
	n, node := &g.rigid.Nodes[index], g.nodes[index]
	n.Move.Linear = g.s.AxesOf(node).Apply(g.s.Delta[node])
	if n.InvMass.Angular > 0 {
		n.Move.Angular = g.s.Angular[node].Delta
	}
}

// SolveImpacts stops or bounces what is closing at the ends of the paths. The ExactRows must be prepared, and get the impulses.
func (g *Solver) SolveImpacts() {
	s := g.s
	if len(g.exact)+len(g.jointOf) == 0 {
		return
	}
	for _, i := range g.exact {
		to, row := &g.rigid.Contacts[i], g.rowOf[i]
		g.loadNode(to.A)
		g.loadNode(to.B)
		g.setBias(to, row, false)
		if c := s.ContactOf(row); c != nil {
			g.prepareImpact(to, c)
		}
	}
	g.updateJoints()
	g.rigid.SolveImpacts(s.DT)
	g.finishJoints()
	for _, i := range g.exact {
		from := &g.rigid.Contacts[i]
		row := &s.Solver.Rows[g.rowOf[i]]
		if c := s.ContactOf(g.rowOf[i]); c != nil { // a curved contact's normal has turned since the row was made
			row.Normal = s.Pairs[c.Pair].NormalOf(&solver.Row{Normal: c.Normal})
		}
		storeImpulses(row, from)
		g.storeVelocity(int(from.A))
		g.storeVelocity(int(from.B))
	}
}

func (g *Solver) prepareImpact(to *rigid.Contact, c *step.Contact) {
	s := g.s
	g.setGeometry(to, c)
	if g.rigid.Nodes[to.A].Wide || g.rigid.Nodes[to.B].Wide {
		c.Soft = true
	}
	if c.State == step.Separated {
		to.Count = 0
		return
	}
	if c.TOI && c.Separation > 0 { // it was reached, however the deltas were rounded
		to.Points[0].Separation -= c.Separation
		to.Points[1].Separation -= c.Separation
	}
	for i := range to.Count { // a second point that has yet to touch takes no part in the blow
		if point := &to.Points[i]; point.Separation > exact.ManifoldMargin {
			point.Separation = exact.MaxSize
		}
	}
	// The solver parts a pair at e·u, where gravity calls for a little more or less: see contact.Rows.
	// A bias b adds −(1 + e)·b to that. It is right only for a blow that turns nothing.
	point := &to.Points[0]
	turns := func(node int32, arm geom.Vec2) bool {
		return g.rigid.Nodes[node].InvMass.Angular > 0 && math.Abs(arm.Cross(to.Normal)) > exact.Graze
	}
	central := to.Count == 1 && !turns(to.A, point.ArmA) && !turns(to.B, point.ArmB)
	if c.Bounces && central {
		parting := s.Solver.Rows[c.Row].Target + s.Bias(s.Vel, &s.Pairs[c.Pair].Relation).Dot(s.Pairs[c.Pair].NormalOf(&s.Solver.Rows[c.Row]))
		point.Bias -= (parting - float64(c.Restitution*c.ClosingSpeed)) / (1 + c.Restitution)
	}
}

// onlyJointed reports whether a linked node's bounds follow from its own delta alone, and no other body's do.
func onlyJointed(s *step.Step, node int32) bool {
	return len(s.Store.Frames)+len(s.Store.Mounts) == 0 && s.SolverBodies[node].NextWelded == 0
}
