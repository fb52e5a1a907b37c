package joint

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/solver"
	"github.com/ballast/ballast/internal/engine/step"
)

// A rope keeps its anchors at most Length apart, and a distance joint exactly that:
//
//	C = Length − |pB − pA| ≥ 0, or = 0
//
// Its Jacobian is n, the unit vector from A's anchor to B's. The solver's rows are one-sided,
// so a rope is one row that pulls, and a distance joint has a second that pushes.
const pullRow, pushRow = 0, 1

func isDistance(j *step.Joint) bool { return j.Kind == body.RopeJoint || j.Kind == body.DistanceJoint }

func (js *Joints) countDistanceJoints() {
	s := js.s
	for i := range s.Joints {
		if j := &s.Joints[i]; isDistance(j) {
			s.FrameData[j.NodeA].DistanceCount++
			s.FrameData[j.NodeB].DistanceCount++
			s.FrameData[solver.Static].DistanceCount = 0
		}
	}
}

func (js *Joints) addDistanceRows(j *step.Joint, source int32) {
	s := js.s
	add := func(normal geom.Vec2, impulse float64) int32 {
		row := s.AddRow(&j.Relation, normal, step.JointPriority, source)
		s.Solver.Rows[row].NormalImpulse = max(impulse, 0)
		return row + 1
	}
	last := s.Store.Cold[j.Slot].JointImpulse
	j.Rows[pullRow] = add(direction(j), last)
	if j.Kind == body.DistanceJoint {
		j.Rows[pushRow] = add(direction(j).Neg(), -last)
	}
}

// closing returns how far the anchors must close along n, if they move by d and the joint may
// mend its error by at most maxMend. Swinging along that chord, and not along the tangent, loses no energy:
//
//	closing = |pB − pA| − √(length² − (d·n⊥)²)
func (js *Joints) closing(j *step.Joint, d geom.Vec2, maxMend float64) float64 {
	length, now, across := js.settings(j).Length, j.Offset.Len(), d.Dot(direction(j).Perp())
	if j.Kind == body.DistanceJoint {
		length = min(length, now+maxMend)
	}
	length = max(length, now-maxMend)
	return now - math.Sqrt(max(float64(length*length)-float64(across*across), 0))
}

func (js *Joints) prepareDistanceVelocity(j *step.Joint) {
	s, n := js.s, direction(j)
	swing, bias := s.Relative(s.Vel, &j.Relation).Scale(s.DT), s.Bias(s.Vel, &j.Relation)
	if s.FrameData[j.NodeA].DistanceCount > 1 || s.FrameData[j.NodeB].DistanceCount > 1 {
		// In a taut chain every link could close only at a huge speed sideways, so none swings on its chord. And high
		// tension makes a chain zigzag ever more, unless each link resists, as friction does, by as much as it turns.
		turn := min(math.Abs(swing.Dot(n.Perp()))/max(j.Offset.Len(), exact.MinSize), 1)
		js.eachRow(j, func(r *solver.Row, sign float64) {
			r.Friction, r.TangentSpeed = turn, float64(bias.Dot(n.Perp())*-sign)
		})
		swing = geom.Vec2{}
	}
	js.setTarget(j, js.closing(j, swing, 0)/s.DT-bias.Dot(n))
}

func (js *Joints) prepareDistancePosition(j *step.Joint) {
	s := js.s
	closing := js.closing(j, s.Relative(s.Delta, &j.Relation), float64(exact.DepenetrationSpeed*s.DT))
	if math.Abs(closing) < exact.Noise {
		closing = 0
	}
	js.setTarget(j, closing-s.Bias(s.Delta, &j.Relation).Dot(direction(j)))
}

func (js *Joints) setTarget(j *step.Joint, target float64) {
	js.eachRow(j, func(r *solver.Row, sign float64) { r.Target = float64(target * sign) })
}

// eachRow visits a joint's rows, with 1 for the one along n and -1 for the one against it.
func (js *Joints) eachRow(j *step.Joint, visit func(r *solver.Row, sign float64)) {
	visit(&js.s.Solver.Rows[j.Rows[pullRow]-1], 1)
	if j.Rows[pushRow] != 0 {
		visit(&js.s.Solver.Rows[j.Rows[pushRow]-1], -1)
	}
}

// FindMaxCorrections notes, before a position solve, how far it may move any body of an island with joints: as far
// as its worst error. A joint's row is true only for short moves, and a taut chain could meet them all by a long one sideways.
func (js *Joints) FindMaxCorrections(islands []solver.Island) {
	s := js.s
	js.maxCorrections = js.maxCorrections[:0]
	for i := 0; i < len(islands) && len(s.Joints) > 0; i++ {
		worst, jointed := 0.0, false
		for _, row := range islands[i].Rows {
			worst, jointed = max(worst, s.Solver.Rows[row].ConstraintError(s.Delta)), jointed || s.JointOf(row) != nil
		}
		if !jointed {
			worst = math.Inf(1)
		}
		js.maxCorrections = append(js.maxCorrections, worst)
	}
}

// LimitCorrections then shortens all of an island's corrections alike, so that none is longer.
// before holds the old deltas of all the islands' nodes.
func (js *Joints) LimitCorrections(islands []solver.Island, before []geom.Vec2) {
	deltas := js.s.Delta
	for index, limit := range js.maxCorrections {
		nodes, longest := islands[index].Nodes, 0.0
		for i, node := range nodes {
			longest = max(longest, deltas[node].Sub(before[i]).Len())
		}
		if longest > limit+exact.Touch {
			for i, node := range nodes {
				deltas[node] = before[i].Lerp(deltas[node], limit/longest)
			}
		}
		before = before[len(nodes):]
	}
}
