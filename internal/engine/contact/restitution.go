package contact

import (
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// closingBySpin returns what spin adds to the closing speed of a contact's fastest point: (ωB × rB − ωA × rA)·n.
func closingBySpin(s *step.Step, p *step.Pair, c *step.Contact) float64 {
	spinA, spinB := s.Spins(&p.Relation)
	at := func(point *step.Point) float64 {
		return float64(spinB*point.ArmB.Cross(c.Normal)) - float64(spinA*point.ArmA.Cross(c.Normal))
	}
	points := &s.Manifolds[c.Manifold-1].Points
	return max(at(&points[0]), at(&points[c.Points-1]))
}

// LeastBounce returns the parting speed that a contact's gravity would undo within a tick. It does not bounce slower.
func (rs *Rows) LeastBounce(c *step.Contact) float64 {
	s, p := rs.s, &rs.s.Pairs[c.Pair]
	return float64(max(math.Abs(s.Acceleration(p.NodeA).Dot(c.Normal)), math.Abs(s.Acceleration(p.NodeB).Dot(c.Normal))) * s.DT)
}

// bounceSpeed returns the speed at which a bouncy pair must part, unless gravity would undo the bounce within a tick.
//
// A stored velocity is the mean over its tick, half a tick's gain away from the true one. So with the closing
// speed u, the closing acceleration a and the distance d that the two closed before they met, energy is kept by
//
//	at the start of a tick   e·(u − a·dt/2) − a·dt/2
//	at an impact             e·√((u − a·dt/2)² + 2·a·d) + a·dt/2
func (rs *Rows) bounceSpeed(c *step.Contact, normal geom.Vec2, impact bool) (float64, bool) {
	s, p := rs.s, &rs.s.Pairs[c.Pair]
	accelA, accelB := -s.Acceleration(p.NodeA).Dot(normal), s.Acceleration(p.NodeB).Dot(normal)
	least := float64(max(math.Abs(accelA), math.Abs(accelB)) * s.DT)
	unlessHeld := func(node int32, accel float64) float64 {
		if impact && s.SolverBodies[node].Flags&step.Pushed != 0 {
			return 0
		}
		return accel
	}
	accel := unlessHeld(p.NodeA, accelA) + unlessHeld(p.NodeB, accelB)
	halfGain := float64(0.5 * accel * s.DT)
	speed := c.ClosingSpeed - halfGain
	if !impact {
		halfGain = -halfGain
	} else if c.TOI && accel != 0 {
		speed = math.Sqrt(max(float64(speed*speed)+float64(2*accel*c.Approach), 0))
	}
	out := float64(c.Restitution * speed)
	return out + halfGain, out > max(least, exact.Still)
}

// GuardEnergy lets each pair that is parting close as fast instead, if something in its island bounces. A contact
// that pushes bodies which were already parting adds energy; this way it adds none, and the next tick stops them.
func (rs *Rows) GuardEnergy(islands []solver.Island) {
	s := rs.s
	bounces := func(row int32) bool {
		c := s.ContactOf(row)
		return c != nil && c.Bounces && c.State != step.Separated
	}
	for i := range islands {
		if rows := islands[i].Rows; len(rows) > 1 && slices.ContainsFunc(rows, bounces) {
			for _, row := range rows {
				if c := s.ContactOf(row); c != nil && c.ClosingSpeed < 0 {
					s.Solver.Rows[row].Target += c.ClosingSpeed
				}
			}
		}
	}
}
