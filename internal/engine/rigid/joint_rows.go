package rigid

import "math"

// jointSlop, in px, is the error that a joint may keep. With none, a chain that is exactly taut would need an infinite tension to bear any load.
const jointSlop = 1.0 / 1024

// heldJoint is a joint of the island in hand.
type heldJoint struct {
	*Joint
	a, b     int32 // its nodes in the system
	from, to int32 // its rows
}

// mechanism solves the joints of the island in hand, as rows of the solver's system.
type mechanism struct {
	solver *Solver
	system *system

	joints  []heldJoint
	invMass []Motion  // by node: its own, with no geometric stiffness
	free    []Motion  // by node: its velocity if nothing held it
	before  []Motion  // by node: its velocity before the tick's forces
	guess   []Motion  // by node: the velocity or the move about which the rows are linear
	twist   []float64 // by node: see findTwist
}

// addJointRows gives the system the rows of some joints, with no Jacobians yet. Only the laws up to a last one
// get rows: springs have no part in a blow, since their forces are finite, and motors none in a correction either.
func (m *mechanism) addJointRows(joints []int32, last Law) {
	y := m.system
	m.joints = m.joints[:0]
	for _, index := range joints {
		j := &m.solver.Joints[index]
		held := heldJoint{j, y.order.number[j.A], y.order.number[j.B], int32(len(y.rows)), 0}
		for i := j.first; i < j.end; i++ {
			if c := &m.solver.constraints[i]; c.Law <= last {
				kinds, count := c.rowKinds(i == j.first)
				for _, kind := range kinds[:count] {
					y.rows = append(y.rows, row{a: held.b, b: held.a, source: i, kind: kind})
				}
			}
		}
		held.to = int32(len(y.rows))
		m.joints = append(m.joints, held)
	}
}

// rowKinds returns the rows that a constraint needs, given whether it is its joint's first.
func (c *Constraint) rowKinds(first bool) (kinds [3]rowKind, count int) {
	add := func(kind rowKind, wanted bool) {
		if wanted {
			kinds[count], count = kind, count+1
		}
	}
	add(drive, c.Law != Bound && !c.SharesLimit)
	add(secondDrive, c.SharesLimit)
	add(equality, c.Law == Bound && c.Low == c.High)
	add(lowerBound, c.Law == Bound && c.Low != c.High && c.Low > -Unbounded)
	add(upperBound, c.Law == Bound && c.Low != c.High && c.High < Unbounded)
	add(transverse, c.Coordinate == Distance && first)
	return kinds, count
}

// jointBounds returns those of the impulse of a joint's row, given that of the row before it.
func (r *row) jointBounds(before float64) (low, high float64) {
	switch r.kind {
	case lowerBound:
		return 0, math.MaxFloat64
	case upperBound:
		return -math.MaxFloat64, 0
	case drive:
		return -r.limit, r.limit
	case secondDrive:
		left := math.Sqrt(max(float64(r.limit*r.limit)-float64(before*before), 0))
		return -left, left
	default:
		return -math.MaxFloat64, math.MaxFloat64
	}
}

// tally adds to a joint an impulse along one of its rows.
func (j *Joint) tally(r *row, c Coordinate, impulse float64) {
	if c == Angle {
		j.Applied.Angular += impulse
	} else {
		j.Applied.Linear = j.Applied.Linear.Add(r.onA.Linear.Scale(impulse))
	}
}

func (y *system) rowsOf(j *heldJoint) []row { return y.rows[j.from:j.to] }

// limit returns the value at which a bound's row holds its coordinate, if that is allowed to stay at q.
func (c *Constraint) limit(kind rowKind, q float64) float64 {
	switch kind {
	case lowerBound:
		return min(c.Low, q)
	case upperBound:
		return max(c.High, q)
	default:
		return q
	}
}

// isTaut reports whether a coordinate at q is against the bound of a row.
func (c *Constraint) isTaut(kind rowKind, q float64) bool {
	return inPixels(c.Coordinate, c.limit(kind, q)-q) <= 2*jointSlop
}

// violation returns the part of a shortfall, limit − q, that a row of some kind does not allow.
func violation(kind rowKind, shortfall float64) float64 {
	if kind == lowerBound && shortfall < 0 || kind == upperBound && shortfall > 0 {
		return 0
	}
	return shortfall
}

// Geometric stiffness. A force that pulls on a link resists its turning, as a spring of stiffness K would,
// where K is the tension times the arm. In a taut chain of light links, that spring swings many times in a
// tick, and a solver that leaves it out makes the chain zigzag ever more. See Tournier and others,
// "Stable Constrained Dynamics" (2015). With P the impulse of a joint on an anchor,
//
//	a body that turns has    K·dt = Σ P·r        about its centre
//	a distance has           K·dt = −λ/|d|       across it, which its transverse row stands for

// findTwist finds the first of these for each node, from the rows' impulses.
func (m *mechanism) findTwist() {
	y := m.system
	m.twist = zeroed(m.twist, len(y.v))
	for i := range m.joints {
		j := &m.joints[i]
		p := j.start()
		for k := range y.rowsOf(j) {
			if r := &y.rowsOf(j)[k]; r.kind != transverse {
				j.addTwist(&m.twist[j.a], &m.twist[j.b], &p, m.solver.constraints[r.source].Coordinate, r.impulse)
			}
		}
	}
}

func (j *Joint) addTwist(a, b *float64, p *pose, c Coordinate, size float64) {
	impulse := p.direction(c).Scale(size)
	if j.TurnsA {
		*a -= impulse.Dot(j.armOfA(p, c))
	}
	if j.TurnsB {
		*b += impulse.Dot(p.armB)
	}
}

// transverseStiffness returns the second for a joint. Under compression there is none to be made implicit.
func (y *system) transverseStiffness(j *heldJoint) float64 {
	pull := 0.0
	for k := range y.rowsOf(j) {
		if r := &y.rowsOf(j)[k]; r.kind != transverse {
			pull -= r.impulse
		}
	}
	return max(pull, 0) / max(j.Offset.Len(), jointSlop)
}

// setTransverse points a joint's transverse row across a pose.
func (j *Joint) setTransverse(r *row, p *pose) {
	n := p.direction(Distance).Perp()
	j.setLevers(r, n, lever(p.armA, n), lever(p.armB, n))
}

// soften makes a row give way: it meets its target but for impulse/firmness. One with no firmness does nothing.
func (r *row) soften(firmness float64) {
	r.softness = math.Inf(1)
	if firmness > 1/Unbounded {
		r.softness = 1 / firmness
	}
}

// updateMasses follows a change of the rows' Jacobians or of the nodes' masses.
func (y *system) updateMasses() {
	for i := range y.rows {
		r := &y.rows[i]
		r.mass = reciprocal(y.mobility(r) + r.softness)
		if r.mass == 0 {
			r.softness, r.impulse = 0, 0
		}
	}
	if y.thin {
		y.matrix.shape(y.order.lowest, y.invMass)
	}
}

// favourContacts follows a solve in which joints and contacts may have shared an error, as where a winch drags a
// body against a wall. Nothing is to be pulled through another, so the joints then keep their impulses, and all of the error.
func (y *system) favourContacts(slop, tolerance float64) {
	broken := false
	for i := range y.rows {
		r := &y.rows[i]
		r.target, r.conceded = r.target+r.conceded, 0
		broken = broken || r.isNormal() && r.mass > 0 && r.deficit(y.v) > slop
	}
	if !broken {
		return
	}
	for i := range y.rows {
		if r := &y.rows[i]; r.isJoint() {
			r.mass = 0
		}
	}
	y.solve(tolerance)
}
