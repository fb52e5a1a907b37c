package rigid

import (
	"math"
	"slices"

	"github.com/ballast/ballast/internal/engine/exact"
)

const (
	// moveSlop, in px, is by how much the moves may break a contact before its island needs solving.
	moveSlop = exact.Touch / 2
	// moveTolerance, in px, is the error at which that solve stops.
	moveTolerance = exact.Quantum
)

// SolveMoves changes the nodes' moves, and no velocity, so that no gap closes by more than its
// Separation, and overlaps open and joints close at up to exact.DepenetrationSpeed. It returns the nodes
// whose moves it has changed, which last until the next call.
//
// Contacts that substeps have solved are left out, but for those of findWalls. So a Soft node,
// which has its island behind it, does not give way to a node that is not.
func (s *Solver) SolveMoves(dt float64) []int32 {
	s.changed = s.changed[:0]
	s.findIslands(s.walls, nil)
	for _, is := range s.islands.all {
		contacts, joints := s.islands.contactsOf(is), s.islands.jointsOf(is)
		if worst := s.worstMove(contacts, dt); worst > moveSlop || s.mechanism.anyOpen(joints, dt) {
			s.solveMoves(contacts, joints, worst, dt)
		}
	}
	return s.changed
}

// leastMove returns how far the nodes must part at a point of a contact. One that substeps have solved keeps the overlap that they left it.
func (s *Solver) leastMove(contact int32, p *Point, dt float64) float64 {
	least := min(-p.Separation, float64(exact.DepenetrationSpeed*dt)) - float64(p.Bias*dt)
	if c := &s.Contacts[contact]; int(contact) < s.solved && s.Nodes[c.A].Soft {
		return min(least, c.rate(p, &s.Nodes[c.A].Move, &s.Nodes[c.B].Move))
	}
	return least
}

func (s *Solver) worstMove(contacts []int32, dt float64) (worst float64) {
	for _, i := range contacts {
		c := &s.Contacts[i]
		for j := range c.Count {
			p := &c.Points[j]
			worst = max(worst, s.leastMove(i, p, dt)-c.rate(p, &s.Nodes[c.A].Move, &s.Nodes[c.B].Move))
		}
	}
	return worst
}

func (s *Solver) solveMoves(contacts, joints []int32, worst, dt float64) {
	y := &s.system
	s.arrange(contacts, joints)
	for i, node := range y.order.nodes {
		y.v[i] = s.Nodes[node].Move
	}
	y.saved = append(y.saved[:0], y.v...)
	s.pinSoftNodes(contacts)
	for _, i := range contacts {
		c := &s.Contacts[i]
		y.addRows(c, i, y.order.number[c.A], y.order.number[c.B], false)
	}
	for i := range y.rows {
		r := &y.rows[i]
		r.bias, r.target = 0, s.leastMove(r.source, &s.Contacts[r.source].Points[r.kind], dt)
	}
	share := 1.0
	if len(joints) > 0 {
		s.mechanism.closeJoints(joints, dt)
	} else {
		y.solve(moveTolerance)
		share = s.safeShare(contacts, worst, dt)
	}
	for i, before := range y.saved {
		if node := y.order.nodes[i]; y.v[i] != before {
			s.Nodes[node].Move, s.changed = before.add(y.v[i].sub(before).scale(share)), append(s.changed, node)
		}
	}
}

// pinSoftNodes makes immovable each Soft node that meets a node which is not.
func (s *Solver) pinSoftNodes(contacts []int32) {
	y := &s.system
	for _, i := range contacts {
		soft, other := s.Contacts[i].A, s.Contacts[i].B
		if s.Nodes[other].Soft {
			soft, other = other, soft
		}
		if s.Nodes[soft].Soft && !s.Nodes[other].Soft && other != Static {
			y.invMass[y.order.number[soft]] = Motion{}
		}
	}
	if y.thin {
		y.matrix.shape(y.order.lowest, y.invMass)
	}
}

// safeShare returns how much of the corrections to take. Rows are true only for short moves, and
// two that almost face each other would squeeze a body out by a long one. So no point is
// corrected by much more than the worst error, or than overlaps may open in a tick.
func (s *Solver) safeShare(contacts []int32, worst, dt float64) float64 {
	y, longest := &s.system, 0.0
	for _, i := range contacts {
		c := &s.Contacts[i]
		a, b := y.order.number[c.A], y.order.number[c.B]
		onA, onB := y.v[a].sub(y.saved[a]), y.v[b].sub(y.saved[b])
		longest = max(longest, onA.reach(c.Points[0].ArmA.Len()), onB.reach(c.Points[0].ArmB.Len()))
	}
	limit := longestCorrection(worst, dt)
	if longest > worst && slices.ContainsFunc(contacts, s.touchesSoft) {
		limit = worst // the squeeze is not real: the Soft nodes will give way on the next tick
	}
	if longest <= limit {
		return 1
	}
	return limit / longest
}

func longestCorrection(worst, dt float64) float64 {
	const leeway = 4 // a slope of one in four still turns a move aside in full
	return max(float64(leeway*worst), float64(exact.DepenetrationSpeed*dt))
}

// reach bounds how far a move takes a point at some distance from the centre of mass.
func (m Motion) reach(distance float64) float64 {
	return m.Linear.Len() + float64(math.Abs(m.Angular)*distance)
}
