package general

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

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
