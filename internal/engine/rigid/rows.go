package rigid

import (
	"math"

	"github.com/ballast/ballast/geom"
)

// row is one scalar constraint on two of a system's nodes, whose motions are v:
//
//	rate = onA·v[a] - onB·v[b] + bias
//
// A normal row keeps rate ≥ target by an impulse that is not negative. A friction row
// keeps rate = 0 as nearly as it can with an impulse within ±limit·(its contact's load).
// The rows of joints differ in their bounds, and a soft one lets rate = target − softness·impulse.
type row struct {
	onA, onB     Motion
	bias, target float64
	mass         float64 // 1 / (J M⁻¹ Jᵀ + softness), or 0 if the row does nothing
	impulse      float64
	limit        float64
	softness     float64
	a, b         int32
	source       int32 // its contact, or its joint's constraint
	from, to     int32 // of a friction row: its contact's normal rows
	kind         rowKind

	free     bool    // in a direct step: strictly between its bounds
	factored bool    // it was free in the last factorisation
	step     float64 // a change of impulse that is being tried
	useful   float64 // see findSteps
	conceded float64 // what direct steps have taken off the target, because rows conflict
	settled  float64 // the impulse before a step of Newton's method
}

type rowKind uint8

const (
	firstPoint rowKind = iota // and each point's kind is its index
	secondPoint
	sliding
	rolling

	equality
	lowerBound
	upperBound
	drive       // a spring or a motor, within ±limit
	secondDrive // the same, less what the row before it takes
	transverse  // the geometric stiffness of a distance
)

func (r *row) isNormal() bool { return r.kind <= secondPoint }

func (r *row) isJoint() bool { return r.kind >= equality }
func (r *row) isBound() bool { return r.kind >= equality && r.kind <= upperBound }

// disabled is a target that is always met.
const disabled = -1e100

// system is the rows of one island, and a copy of its nodes. Its node 0 is Static too.
type system struct {
	rows       []row
	v, invMass []Motion
	saved      []Motion // v, as it was before a solve
	change     []Motion
	order      ordering
	matrix     skyline
	thin       bool // it is cheap enough to factorise
}

// addRows makes the rows of a contact between two of the system's nodes.
func (y *system) addRows(c *Contact, index, a, b int32, friction bool) {
	from := int32(len(y.rows))
	add := func(kind rowKind, direction geom.Vec2, leverA, leverB, bias, limit float64) {
		y.rows = append(y.rows, row{})
		r := &y.rows[len(y.rows)-1]
		r.onA, r.onB, r.bias, r.limit = Motion{direction, leverA}, Motion{direction, leverB}, bias, limit
		r.a, r.b, r.source, r.from, r.to, r.kind = a, b, index, from, from+c.Count, kind
		r.mass = reciprocal(y.mobility(r))
	}
	for i := range c.Count {
		p := &c.Points[i]
		leverA, leverB := lever(p.ArmA, c.Normal), lever(p.ArmB, c.Normal)
		if lockedAlong(c.Normal, &y.invMass[a], &y.invMass[b]) {
			leverA, leverB = withoutNoise(leverA, leverB)
		}
		add(rowKind(i), c.Normal, leverA, leverB, p.Bias, 0)
	}
	if friction && c.Rolling > 0 {
		add(rolling, geom.Vec2{}, 1, 1, c.SpinBias, c.Rolling)
	}
	if friction && c.Friction > 0 {
		leverA, leverB := c.tangentLevers()
		add(sliding, c.Normal.Perp(), leverA, leverB, c.TangentBias, c.Friction)
	}
}

// mobility returns J M⁻¹ Jᵀ.
func (y *system) mobility(r *row) float64 {
	return r.onA.mul(r.onA).dot(y.invMass[r.a]) + r.onB.mul(r.onB).dot(y.invMass[r.b])
}

func reciprocal(x float64) float64 {
	if x > 0 {
		return 1 / x
	}
	return 0
}

// along returns J·v.
func (r *row) along(v []Motion) float64 { return r.onA.dot(v[r.a]) - r.onB.dot(v[r.b]) }

func (r *row) deficit(v []Motion) float64 {
	return r.target - (r.along(v) + r.bias) - float64(r.softness*r.impulse)
}

// apply adds M⁻¹ Jᵀ impulse to v.
func (r *row) apply(impulse float64, v, invMass []Motion) {
	v[r.a] = v[r.a].add(r.onA.scale(impulse).mul(invMass[r.a]))
	v[r.b] = v[r.b].sub(r.onB.scale(impulse).mul(invMass[r.b]))
}

// bounds returns those of the impulse of the row with an index.
func (y *system) bounds(index int) (low, high float64) {
	r := &y.rows[index]
	if r.isNormal() {
		return 0, math.MaxFloat64
	}
	if r.isJoint() {
		return r.jointBounds(y.rows[max(index-1, 0)].impulse)
	}
	load := 0.0
	for i := r.from; i < r.to; i++ {
		load += y.rows[i].impulse
	}
	limit := float64(r.limit * load)
	return -limit, limit
}

// iterate is one Gauss-Seidel pass. It returns the largest error that it mended.
//
//	λ ← clamp(λ + mass·(target - rate), bounds)
func (y *system) iterate() (worst float64) {
	for i := range y.rows {
		r := &y.rows[i]
		if r.mass == 0 {
			continue
		}
		low, high := y.bounds(i)
		impulse := clamp(r.impulse+float64(r.mass*r.deficit(y.v)), low, high)
		change := impulse - r.impulse
		if change == 0 {
			continue
		}
		r.impulse = impulse
		r.apply(change, y.v, y.invMass)
		if math.Abs(change) > float64(worst*r.mass) {
			worst = math.Abs(change) / r.mass
		}
	}
	return worst
}

// warmStart takes the same share of each row's step, up to all of it. Solving the
// rows means minimising ½λᵀAλ - λᵀ(target - rate₀), with A = J M⁻¹ Jᵀ, so the best share is
//
//	stepᵀ·deficit / stepᵀA·step
//
// and no guess, however bad, can launch anything.
func (y *system) warmStart() {
	y.change = zeroed(y.change, len(y.v))
	slope, curvature := 0.0, 0.0
	for i := range y.rows {
		if r := &y.rows[i]; r.step != 0 {
			r.apply(r.step, y.change, y.invMass)
			slope += float64(r.step * r.deficit(y.v))
		}
	}
	for i := range y.rows {
		if r := &y.rows[i]; r.step != 0 {
			curvature += float64(r.step * r.along(y.change))
		}
	}
	if slope <= 0 {
		return
	}
	share := 1.0
	if slope < curvature {
		share = slope / curvature
	}
	for i := range y.rows {
		y.rows[i].impulse += float64(share * y.rows[i].step)
	}
	for i := range y.v {
		y.v[i] = y.v[i].add(y.change[i].scale(share))
	}
}
