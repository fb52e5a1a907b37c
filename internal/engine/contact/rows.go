package contact

import (
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/frame"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// Rows gives each contact its solver row, and prepares that for each of a tick's three solves.
// With the normal n from B to A, the separation s and the closing speed u, the row asks for
//
//	velocities   (vA − vB)·n ≥ −max(s, 0)/dt    or e·u if it bounces
//	positions    (ΔA − ΔB)·n ≥ −s               but an overlap is removed at no more than DepenetrationSpeed
//	impacts      (vA − vB)·n ≥ 0                or e·u if it bounces
//
// On velocities, friction also drives (vA − vB)·n⊥ towards the tangent speed, with |λt| ≤ μ·λn.
type Rows struct {
	Bouncing []int32 // the rows that bounce in the velocity solve

	s         *step.Step
	recoil    *frame.Recoil
	dominance []int32 // rows
}

// NewRows returns the stage.
func NewRows(s *step.Step, recoil *frame.Recoil) *Rows { return &Rows{s: s, recoil: recoil} }

// Reset drops the last tick's contacts and rows.
func (rs *Rows) Reset() {
	s := rs.s
	s.Contacts, s.Manifolds, s.NeedGeneral = s.Contacts[:0], s.Manifolds[:0], s.NeedGeneral[:0]
	s.Soft = s.Soft[:0]
	rs.dominance, rs.Bouncing = rs.dominance[:0], rs.Bouncing[:0]
	s.Solver.Reset(len(s.SolverBodies), s.MaxCount())
}

// addFrom gives rows to the contacts from one on, prepared for the velocity solve.
func (rs *Rows) addFrom(first int) {
	s := rs.s
	for i := first; i < len(s.Contacts); i++ {
		c := &s.Contacts[i]
		switch p := &s.Pairs[c.Pair]; {
		case p.Flags&step.DefaultPair != 0 && c.Restitution == 0:
			rs.addDefault(c, p, int32(i))
		case p.Flags&step.LonePair != 0 && c.Restitution == 0:
			rs.addLones(c, p, int32(i))
		default:
			rs.add(int32(i))
			if !s.KinematicWrite { // or riders have yet to get their velocities
				rs.PrepareVelocity(c)
			}
		}
	}
}

// addDefault is add and PrepareVelocity for most contacts of a pile, which have no static end, bias or bounce.
func (rs *Rows) addDefault(c *step.Contact, p *step.Pair, index int32) {
	s := rs.s
	c.Row, c.Next, p.FirstContact = s.Solver.Add(p.A, p.B, c.Normal, 0, index), p.FirstContact, index+1
	r := &s.Solver.Rows[c.Row]
	r.TangentSpeed, r.Friction, r.NormalImpulse, r.TangentImpulse = c.TangentSpeed, c.Friction, c.NormalImpulse, c.TangentImpulse
	if c.Separation > 0 {
		r.Target = -c.Separation / s.DT
	}
	if !shape.IsAxis(c.Normal) {
		s.NeedGeneral = append(s.NeedGeneral, c.Row)
	}
	c.ClosingSpeed = s.Vel[p.B].Sub(s.Vel[p.A]).Dot(c.Normal)
	if c.ClosingSpeed > 0 && !s.KinematicWrite {
		c.ImpactSpeed = c.ClosingSpeed
	}
}

func (rs *Rows) add(index int32) {
	s := rs.s
	c := &s.Contacts[index]
	p := &s.Pairs[c.Pair]
	c.Next, p.FirstContact = p.FirstContact, index+1
	twoNodes := p.NodeA != solver.Static && p.NodeB != solver.Static
	if p.Flags&step.Turning != 0 || twoNodes && !c.TOI && !shape.IsAxis(c.Normal) {
		s.NeedGeneral = append(s.NeedGeneral, int32(len(s.Solver.Rows)))
	}
	if !twoNodes {
		priority := s.CrushPriority(p)
		if s.CarriedBy(&p.Relation, p.B) {
			priority = step.OwnPriority
		}
		c.Row = s.AddRow(&p.Relation, c.Normal, priority, index)
		return
	}
	c.Row = s.AddRow(&p.Relation, c.Normal, 0, index)
	if s.SolverBodies[p.A].Flags&s.SolverBodies[p.B].Flags&step.DefaultPrimitive == 0 {
		rs.addDominance(c, p.NodeA, p.NodeB, s.ToAxesOf(p.NodeA, &p.Relation, c.Normal))
		rs.addDominance(c, p.NodeB, p.NodeA, s.ToAxesOf(p.NodeB, &p.Relation, c.Normal.Neg()))
	}
}

// AddTOI adds the contact for a collision in the middle of the tick, whose row is violated.
func (rs *Rows) AddTOI(pair int32, found *collide.Contact) *step.Contact {
	s := rs.s
	s.Contacts = appendContact(s, s.Contacts, pair, found)
	c := &s.Contacts[len(s.Contacts)-1]
	c.TOI, c.Approach = true, max(found.Separation, 0)
	s.Pairs[pair].Flags |= step.HasTOI
	rs.add(int32(len(s.Contacts) - 1))
	s.Violated = append(s.Violated, c.Row)
	return c
}

// addDominance puts an unseen wall behind an unpushable body: a contact can stop
// it, but cannot drive it back. What it stands on is spared.
func (rs *Rows) addDominance(c *step.Contact, node, other int32, push geom.Vec2) {
	s := rs.s
	if !s.Body(node).Has(body.HasUnpushable) || holdsUp(s, node, push) {
		return
	}
	if !holdsUp(s, other, push.Neg()) {
		c.Friction = 0 // or it would be dragged along
	}
	row := s.Solver.Add(node, solver.Static, push.Neg(), step.DominancePriority, step.DominanceSource)
	rs.dominance = append(rs.dominance, row)
	prepareDominance(&s.Solver.Rows[row], s.Delta)
}

// PrepareDominance lets each unpushable body go back no further than it is going, given s.Vel or s.Delta.
func (rs *Rows) PrepareDominance(v []geom.Vec2) {
	for _, row := range rs.dominance {
		prepareDominance(&rs.s.Solver.Rows[row], v)
	}
}

func prepareDominance(r *solver.Row, v []geom.Vec2) {
	r.Target, r.NormalImpulse = min(v[r.A].Dot(r.Normal), 0), 0
}

// holdsUp reports whether a push along a normal holds a node up against its gravity.
func holdsUp(s *step.Step, node int32, normal geom.Vec2) bool {
	return normal.Dot(s.Gravity(node).Unit()) < -exact.Aligned
}

// PrepareVelocity sets a contact's row for the velocity solve, with the last tick's impulses.
func (rs *Rows) PrepareVelocity(c *step.Contact) {
	r := rs.prepare(c, false)
	if c.Bounces {
		rs.Bouncing = append(rs.Bouncing, c.Row)
	}
	r.NormalImpulse, r.TangentImpulse = c.NormalImpulse, c.TangentImpulse
}

// PrepareImpact sets it for the impact solve.
func (rs *Rows) PrepareImpact(c *step.Contact) {
	if c.State == step.Separated {
		r := &rs.s.Solver.Rows[c.Row]
		r.Target, r.Friction = solver.Disabled, 0
		return
	}
	rs.prepare(c, true)
}

func (rs *Rows) prepare(c *step.Contact, impact bool) *solver.Row {
	s := rs.s
	p, r := &s.Pairs[c.Pair], &s.Solver.Rows[c.Row]
	normal, bias, target := p.NormalOf(r), s.Bias(s.Vel, &p.Relation), 0.0
	c.ClosingSpeed, c.Bounces = s.Vel[p.NodeB].Sub(s.Vel[p.NodeA]).Sub(bias).Dot(normal), false
	if c.Manifold != 0 && p.Flags&step.Turning != 0 {
		c.ClosingSpeed += closingBySpin(s, p, c)
	}
	if c.Separation > 0 && !impact {
		target = -c.Separation / s.DT
	}
	if c.Restitution > 0 && c.ClosingSpeed > 0 {
		if speed, ok := rs.bounceSpeed(c, normal, impact); ok {
			target, c.Bounces = speed, true
		}
	}
	if impact == c.TOI && c.ClosingSpeed > 0 { // this is the solve in which it first pushes
		c.ImpactSpeed = c.ClosingSpeed
	}
	r.Target, r.TangentSpeed, r.Friction = target-bias.Dot(normal), c.TangentSpeed-bias.Dot(normal.Perp()), c.Friction
	return r
}

// PreparePosition sets a contact's row for the position solve.
func (rs *Rows) PreparePosition(c *step.Contact) {
	s := rs.s
	s.Solver.Rows[c.Row].Target = rs.leastDelta(c) - s.Bias(s.Delta, &s.Pairs[c.Pair].Relation).Dot(c.Normal)
}

// leastDelta returns the least relative delta along its normal that a contact allows.
func (rs *Rows) leastDelta(c *step.Contact) float64 {
	if c.Separation < 0 && !c.TOI {
		return min(-c.Separation, exact.Round(float64(exact.DepenetrationSpeed*rs.s.DT)))
	}
	return -c.Separation
}

// StoreImpulses keeps the impulses of the velocity solve for the next tick's warm start.
// It also lists the rows that the new deltas violate, which saves the position solve a pass.
func (rs *Rows) StoreImpulses() {
	s := rs.s
	contacts, rows, pairs := s.Contacts, s.Solver.Rows, s.Pairs
	for i := range contacts {
		c := &contacts[i]
		r, p := &rows[c.Row], &pairs[c.Pair]
		if s.AnyGeneral && s.SolverBodies[r.A].General != 0 {
			continue
		}
		c.NormalImpulse, c.TangentImpulse = r.NormalImpulse, r.TangentImpulse
		if c.Bounces { // which it will not do again
			c.NormalImpulse, c.TangentImpulse = 0, 0
		}
		if r.NormalImpulse != 0 {
			markPushed(s, c, r)
			if s.HasLinks {
				rs.recordRecoil(c, r)
			}
		}
		if (c.Separation < 0 || !p.MovesAsOne(s.Delta)) && rs.leastDelta(c)-s.Relative(s.Delta, &p.Relation).Dot(c.Normal) > exact.Quantum/2 {
			s.Violated = append(s.Violated, c.Row)
		}
	}
}

// Finish records what a contact's row has just done to the velocities.
func (rs *Rows) Finish(c *step.Contact) {
	s := rs.s
	if r := &s.Solver.Rows[c.Row]; r.NormalImpulse != 0 {
		markPushed(s, c, r)
		if s.HasLinks {
			rs.recordRecoil(c, r)
		}
	}
}

func markPushed(s *step.Step, c *step.Contact, r *solver.Row) {
	c.Pushed, c.Impulse = true, c.Impulse+r.NormalImpulse
	s.SolverBodies[r.A].Flags |= step.Pushed
	s.SolverBodies[r.B].Flags |= step.Pushed
}

func (rs *Rows) recordRecoil(c *step.Contact, r *solver.Row) {
	p := &rs.s.Pairs[c.Pair]
	normal := p.NormalOf(r)
	impulse := normal.Scale(r.NormalImpulse).Add(normal.Perp().Scale(r.TangentImpulse))
	rs.recoil.RecordSolved(&p.Relation, impulse)
	if rs.s.AnyWelds {
		rs.recordMoment(c, impulse)
	}
	if c.Bounces || c.Restitution > 0 && rs.LeastBounce(c) == 0 { // the second passes on a blow
		rs.recoil.RecordBounce(&p.Relation, impulse)
	}
}
