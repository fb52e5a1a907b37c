package joint

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/rigid"
	"github.com/ballast/ballast/internal/engine/step"
)

// Where each of a joint's constraints keeps its impulse in body.JointState. Snapshots hold them so.
const (
	firstKey = iota // the first two are those that make it its kind
	secondKey
	limitKey
	motorKey
	springKey
)

// builder gives one joint its constraints in the general solver.
type builder struct {
	*body.Options
	solver *rigid.Solver
	to     *rigid.Joint
	warm   *body.JointState
	dt     float64
	pace   *step.Pace
}

// AddTo describes a joint to the general solver, which must have its nodes.
func (js *Joints) AddTo(solver *rigid.Solver, j *step.Joint) {
	s := js.s
	o, bodyA, bodyB := s.Bodies[j.Slot].Options(), &s.Bodies[j.SlotA], &s.Bodies[j.SlotB]
	pose := s.Store.JointPose(o, bodyA, bodyB)
	to := solver.AddJoint(s.SolverBodies[j.NodeA].General, s.SolverBodies[j.NodeB].General)
	j.General = int32(len(solver.Joints))
	to.ArmA, to.ArmB = pose.AnchorA.Sub(s.WorldPivot(j.A)), pose.AnchorB.Sub(s.WorldPivot(j.B))
	to.Offset, to.Axis, to.Angle = pose.Offset, pose.Axis, pose.Angle
	to.TurnsA, to.TurnsB = s.SolverBodies[j.NodeA].Flags&step.Turns != 0, s.SolverBodies[j.NodeB].Flags&step.Turns != 0
	if j.Skew {
		a, b, _ := s.Ends(s.Vel, &j.Relation)
		to.ArmA, to.ArmB = to.ArmA.Add(a.Shift), to.ArmB.Add(b.Shift)
	}
	js.SetCarried(to, j)

	var b builder
	b.Options, b.solver, b.to, b.warm, b.dt, b.pace = o, solver, to, s.Store.EditJointState(j.Slot), s.DT, &s.Pace
	switch j.Kind {
	case body.DistanceJoint:
		b.distance()
	case body.RopeJoint:
		b.rope()
	case body.SpringJoint:
		b.spring()
	case body.HingeJoint:
		b.hinge()
	case body.SliderJoint:
		b.slider()
	case body.WheelJoint:
		b.wheel()
	case body.PullJoint:
		b.pull(s.Axes(&j.Relation).Apply(s.Relative(s.Vel, &j.Relation)).Neg())
	case body.FixedJoint: // which has no row
	}
}

// SetCarried tells the general solver how a joint's ends move, but for their nodes.
func (js *Joints) SetCarried(to *rigid.Joint, j *step.Joint) {
	if j.SameFrame {
		return
	}
	carried := func(v []geom.Vec2) rigid.Carried {
		a, b, linear := js.s.Ends(v, &j.Relation)
		// The solver turns each arm as a whole, from the node's pivot.
		linear = linear.Sub(a.Shift.Perp().Scale(a.Spin)).Add(b.Shift.Perp().Scale(b.Spin))
		return rigid.Carried{Linear: linear.Neg(), AngularA: a.Spin, AngularB: b.Spin}
	}
	to.CarriedVelocity, to.CarriedMove = carried(js.s.Vel), carried(js.s.Delta)
}

// add makes a constraint with its warm start. It is filled in where it lies, since copying it would cost more than all else.
func (b *builder) add(key uint8, q rigid.Coordinate, law rigid.Law) *rigid.Constraint {
	return b.solver.Constrain(key, q, law, b.pace.Share(b.warm.Impulses[key]))
}

// bound keeps a coordinate within a range.
func (b *builder) bound(key uint8, q rigid.Coordinate, low, high float64) {
	c := b.add(key, q, rigid.Bound)
	c.Low, c.High = low, high
}

// hold keeps a coordinate at a value.
func (b *builder) hold(key uint8, q rigid.Coordinate, value float64) {
	b.bound(key, q, value, value)
}

// pin keeps the anchors together.
func (b *builder) pin() {
	b.solver.Pin(firstKey, secondKey, geom.V(b.pace.Share(b.warm.Impulses[firstKey]), b.pace.Share(b.warm.Impulses[secondKey])))
}

// limit keeps a coordinate within the JointLimit, if there is one.
func (b *builder) limit(q rigid.Coordinate) {
	if l := b.JointSettings.Limit; l.IsSet() {
		b.bound(limitKey, q, l.Min, l.Max)
	}
}

// springTo pulls a coordinate towards a value, if the joint has a Stiffness or a Damping.
func (b *builder) springTo(q rigid.Coordinate, rest float64) {
	if j := &b.Joint; j.Stiffness > 0 || j.Damping > 0 {
		c := b.add(springKey, q, rigid.Spring)
		c.Rest, c.Stiffness, c.Damping, c.MaxForce = rest, j.Stiffness, j.Damping, rigid.Unbounded
	}
}

// motor drives a coordinate that now has some value, if the Motor is on. A servo's speed is implicit, so that no Gain makes it overshoot:
//
//	q̇ = Gain·(Target − (q + q̇·dt)), within ±Speed
func (b *builder) motor(q rigid.Coordinate, now float64) {
	m := &b.JointSettings.Motor
	if m.MaxForce == 0 {
		return
	}
	speed := m.Speed
	if m.Gain > 0 {
		speed = m.Gain * (m.Target - now) / (1 + float64(m.Gain*b.dt))
		if top := math.Abs(m.Speed); top > 0 {
			speed = min(max(speed, -top), top)
		}
	}
	c := b.add(motorKey, q, rigid.Motor)
	c.Speed, c.MaxForce = speed, m.MaxForce
}
