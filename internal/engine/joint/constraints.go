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

	b := builder{o, solver, to, s.Store.EditJointState(j.Slot), s.DT, &s.Pace}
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

func (b *builder) add(key uint8, c rigid.Constraint) {
	c.Key, c.Impulse = key, b.pace.Share(b.warm.Impulses[key])
	b.solver.Constrain(c)
}

// hold keeps a coordinate at a value.
func (b *builder) hold(key uint8, q rigid.Coordinate, value float64) {
	b.add(key, rigid.Constraint{Coordinate: q, Low: value, High: value})
}

// pin keeps the anchors together.
func (b *builder) pin() {
	b.to.Axis = geom.V(1, 0)
	b.hold(firstKey, rigid.Along, 0)
	b.hold(secondKey, rigid.Across, 0)
}

// limit keeps a coordinate within the JointLimit, if there is one.
func (b *builder) limit(q rigid.Coordinate) {
	if l := b.JointSettings.Limit; l.IsSet() {
		b.add(limitKey, rigid.Constraint{Coordinate: q, Low: l.Min, High: l.Max})
	}
}

// springTo pulls a coordinate towards a value, if the joint has a Stiffness or a Damping.
func (b *builder) springTo(q rigid.Coordinate, rest float64) {
	if j := &b.Joint; j.Stiffness > 0 || j.Damping > 0 {
		b.add(springKey, rigid.Constraint{Coordinate: q, Law: rigid.Spring, Rest: rest, Stiffness: j.Stiffness, Damping: j.Damping, MaxForce: rigid.Unbounded})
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
	b.add(motorKey, rigid.Constraint{Coordinate: q, Law: rigid.Motor, Speed: speed, MaxForce: m.MaxForce})
}
