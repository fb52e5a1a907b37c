package general

import (
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// addContact gives a row its contact in package rigid, with its warm start.
func (g *Solver) addContact(row int32) {
	s, r := g.s, &g.s.Solver.Rows[row]
	to := g.rigid.Add(s.SolverBodies[r.A].General, s.SolverBodies[r.B].General)
	c := s.ContactOf(row)
	if c == nil {
		to.Count, to.Normal, to.Warm.Points[0].Impulse = 1, s.AxesOf(r.A).Apply(r.Normal), r.NormalImpulse
		g.setBias(to, row, false)
		return
	}
	g.setGeometry(to, c)
	g.setBias(to, row, false)
	to.Friction, to.Restitution = c.Friction, c.Restitution
	if c.Restitution > 0 {
		to.MinBounce = g.rows.LeastBounce(c)
	}
	second := float64(c.SecondImpulse)
	to.Warm.Points[0] = rigid.WarmPoint{Impulse: max(c.NormalImpulse-second, 0), Mean: float64(c.Means[0])}
	to.Warm.Points[1] = rigid.WarmPoint{Impulse: second, Mean: float64(c.Means[1])}
	to.Warm.Tangent, to.Warm.Rolling, to.Warm.Age = c.TangentImpulse, float64(c.RollingImpulse), int32(c.Age)
}

// setGeometry copies a contact's normal and points, with arms from the pivots of its nodes.
func (g *Solver) setGeometry(to *rigid.Contact, c *step.Contact) {
	s, p := g.s, &g.s.Pairs[c.Pair]
	to.Count, to.Normal, to.Points[0].Separation = 1, c.Normal, c.Separation
	if c.Manifold != 0 {
		m := &s.Manifolds[c.Manifold-1]
		to.Count, to.Rolling = int32(c.Points), m.Rolling
		for i := range m.Points[:c.Points] {
			from, point := &m.Points[i], &to.Points[i]
			point.ArmA, point.ArmB, point.Separation = from.ArmA, from.ArmB, from.Separation
		}
	}
	if s.SolverBodies[p.A].Flags&step.Seated != 0 {
		turnGeometry(to, s.Axes(&p.Relation))
	}
	if p.Skew {
		a, b, _ := s.Ends(s.Vel, &p.Relation)
		for i := range to.Count {
			to.Points[i].ArmA, to.Points[i].ArmB = to.Points[i].ArmA.Add(a.Shift), to.Points[i].ArmB.Add(b.Shift)
		}
	}
	if p.NodeA == solver.Static { // as Step.AddRow turns it round
		to.Normal = to.Normal.Neg()
		for i := range to.Count {
			to.Points[i].ArmA, to.Points[i].ArmB = to.Points[i].ArmB, to.Points[i].ArmA
		}
	}
}

// setBias sets how fast a row's ends part through motion that is not the nodes': that of frames, of
// kinematic bodies and of conveyors. For the position solve it is taken from the deltas, over dt.
// A row that is no contact has its target for a bias.
func (g *Solver) setBias(to *rigid.Contact, row int32, deltas bool) {
	s := g.s
	v, scale := s.Vel, 1.0
	if deltas {
		v, scale = s.Delta, 1/s.DT
	}
	c := s.ContactOf(row)
	if c == nil {
		r := &s.Solver.Rows[row]
		to.Points[0].Bias, to.TangentBias, to.Friction = float64(-r.Target*scale), -r.TangentSpeed, r.Friction
		return
	}
	p := &s.Pairs[c.Pair]
	to.Points[0].Bias, to.Points[1].Bias, to.TangentBias = 0, 0, -c.TangentSpeed
	if p.SameFrame { // then each end is a node, or does not move
		return
	}
	a, b, carried := s.Ends(v, &p.Relation)
	linear, tangent := s.Axes(&p.Relation).Unapply(carried).Scale(scale), c.Normal.Perp()
	along := linear.Dot(c.Normal)
	to.Points[0].Bias, to.Points[1].Bias, to.TangentBias = along, along, linear.Dot(tangent)-c.TangentSpeed
	if p.Flags&step.Turning == 0 || c.Manifold == 0 {
		return
	}
	spinA, spinB := float64(a.Spin*scale), float64(b.Spin*scale)
	for i, point := range s.Manifolds[c.Manifold-1].Points[:c.Points] {
		u := point.ArmA.Perp().Scale(spinA).Sub(point.ArmB.Perp().Scale(spinB))
		to.Points[i].Bias += u.Dot(c.Normal)
		to.TangentBias += u.Dot(tangent) / float64(c.Points)
	}
	to.SpinBias = spinA - spinB
	if p.NodeA == solver.Static {
		to.SpinBias = -to.SpinBias
	}
}

// storeWarmStart keeps in a contact what the next tick's solve starts from.
func storeWarmStart(c *step.Contact, from *rigid.Contact, soft bool) {
	w := &from.Warm
	c.NormalImpulse, c.TangentImpulse, c.Soft = w.Points[0].Impulse+w.Points[1].Impulse, w.Tangent, soft
	c.SecondImpulse, c.RollingImpulse = float32(w.Points[1].Impulse), float32(w.Rolling)
	c.Means, c.Age = [2]float32{float32(w.Points[0].Mean), float32(w.Points[1].Mean)}, uint8(w.Age)
}

// storeImpulses moves to a row what a solve has just applied at its contact.
func storeImpulses(r *solver.Row, from *rigid.Contact) {
	r.NormalImpulse, r.TangentImpulse = from.Points[0].Applied+from.Points[1].Applied, from.TangentApplied
	from.Points[0].Applied, from.Points[1].Applied, from.TangentApplied = 0, 0, 0
}
