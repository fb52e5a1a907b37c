package worldgen

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// Mechanism returns a floor, a hook, and up to 15 bodies that hang from that and from each other, about to swing.
// Their masses are from 1 to 1,000. Each has the joint to its parent, of any kind, which is closed and at rest.
// Nothing in it adds energy.
func (r *Rand) Mechanism() (s Scene) {
	s.Config.Gravity = geom.V(0, 900)
	s.Add(Body{Pos: geom.V(0, r.Pixels(140, 260)), Collider: components.Box(4000, 40)})
	s.Add(Body{Collider: components.Box(1, 1)}.With(Set(components.Layers, components.LayersData{Member: 2})))
	for range r.Int(2, 15) {
		parent := max(1, len(s.Bodies)-1-Pick(r, 0, 0, 0, 0, 1, 2))
		b := Body{Kind: Dynamic, Pos: s.Bodies[parent].Pos.Add(geom.V(r.Float(18, 30), 0).Rotate(r.Float(-1.2, 0.8)))}
		fits := b.Pos.Y < 100
		for _, other := range s.Bodies {
			fits = fits && other.Pos.Sub(b.Pos).Len() > 17
		}
		if !fits {
			continue
		}
		b.Collider = Pick(r, components.Box(r.Pixels(4, 12), r.Pixels(4, 12)), components.Capsule(r.Pixels(4, 12), r.Pixels(4, 12)), components.Circle(r.Pixels(2, 8)))
		b = b.With(Set(components.Mass, float64(r.Float(1, 10)*Pick[float64](r, 1, 10, 100))))
		if !r.OneIn(6) {
			b = b.Turning(r.Angle(), 0)
		}
		s.Add(b.With(r.closedJoint(s.Bodies[parent], b, components.ID(parent+1), components.ID(len(s.Bodies)+1))...))
	}
	return s
}

func (r *Rand) closedJoint(a, b Body, idA, idB components.ID) (settings []Setting) {
	j := components.JointData{A: idA, B: idB, Kind: Pick(r, components.HingeJoint, components.HingeJoint, r.JointKind())}
	onA, rest := a.Pos.Lerp(b.Pos, r.Float(0.2, 0.8)), b.Angle()-a.Angle()
	onB, limit := onA, components.JointLimitData{Min: -r.Float(0, 10), Max: r.Float(0, 10)}
	spring := func(unit float64) {
		j.Stiffness, j.Damping = float64(unit*r.Float(1e3, 1e5)), float64(unit*Pick(r, 0, r.Float(0, 1e3)))
	}
	switch j.Kind {
	case components.DistanceJoint, components.RopeJoint, components.SpringJoint:
		onA, onB = a.Pos.Add(r.Vec(3)), b.Pos.Add(r.Vec(3))
		if j.Kind == components.SpringJoint {
			spring(1)
		}
	case components.PullJoint:
		spring(1)
	case components.SliderJoint, components.WheelJoint:
		settings = append(settings, Set(components.JointLimit, limit), Set(components.JointAxis, geom.V(1, 0).Rotate(r.Angle())))
		if r.OneIn(2) {
			spring(1)
		}
	case components.HingeJoint:
		if r.OneIn(3) {
			settings = append(settings, Set(components.JointLimit, components.JointLimitData{Min: rest + limit.Min/5, Max: rest + limit.Max/5}))
		}
		if r.OneIn(6) {
			spring(10)
		}
	case components.FixedJoint:
	}
	j.AnchorA, j.AnchorB, j.Length = onA.Sub(a.Pos).Rotate(-a.Angle()), onB.Sub(b.Pos).Rotate(-b.Angle()), onB.Sub(onA).Len()
	return append(settings, Set(components.Joint, j), Set(components.RestAngle, rest))
}

// JointKind returns any kind of joint.
func (r *Rand) JointKind() components.JointKind {
	return components.JointKind(r.Int(int(components.FixedJoint), int(components.PullJoint)))
}

// AnyJoint returns a joint of any kind with any valid settings. It may be far from closed.
func (r *Rand) AnyJoint(a, b components.ID) []Setting {
	j := components.JointData{
		A: a, B: b, AnchorA: r.Vec(8), AnchorB: r.Vec(8), Kind: r.JointKind(), Length: r.Pixels(0, 48),
		Stiffness: Pick(r, 0, r.Pixels(1, 2000)), Damping: Pick(r, 0, r.Pixels(0, 50)), BreakForce: Pick(r, 0, 0, 2e3, 1e5),
	}
	if a == b {
		j.A = 0
	}
	limit, motor, collision := components.JointLimitData{Min: -math.MaxFloat64, Max: math.MaxFloat64}, components.MotorData{}, components.CollideByKind
	if j.Kind >= components.SpringJoint && r.OneIn(2) {
		motor = components.MotorData{Speed: r.Float(-20, 20), MaxForce: Pick(r, 100, 1e4, 1e6), Target: r.Float(-9, 9), Gain: Pick[float64](r, 0, 10)}
	}
	if j.Kind != components.FixedJoint {
		collision = components.Collision(r.Int(0, 2))
	}
	if j.Kind >= components.SpringJoint && j.Kind != components.PullJoint && r.OneIn(2) {
		limit.Min = r.Float(-9, 9)
		limit.Max = limit.Min + Pick(r, 0, r.Float(0, 30))
	}
	return []Setting{
		Set(components.Joint, j), Set(components.JointLimit, limit), Set(components.Motor, motor),
		Set(components.JointAxis, r.Vec(1)), Set(components.RestAngle, r.Angle()), Set(components.JointCollision, collision),
	}
}

// BusyJointed is [BusyTurning] with joints of every kind and setting, each on an entity of its own.
func BusyJointed(seed uint64) Scene {
	s, r := BusyTurning(seed), NewRand(seed, 1<<33)
	bodies := len(s.Bodies)
	for range 8 {
		s.Add(Body{}.With(r.AnyJoint(components.ID(r.Int(1, bodies)), components.ID(r.Int(2, bodies)))...))
	}
	return s
}

// NewJointEditor returns an editor for a world built from [BusyJointed], which also changes its joints.
func NewJointEditor(physics *plugin.Physics, seed uint64) *Editor {
	e := NewTurningEditor(physics, seed)
	e.joins = true
	return e
}

// changeJoint gives an entity a new joint, or changes one component of the joint that it has.
func (e *Editor) changeJoint(r *Rand) {
	ids := e.list()
	if len(ids) < 2 {
		return
	}
	id := Pick(r, ids[1:]...)
	settings := r.AnyJoint(Pick(r, ids...), Pick(r, ids...))
	if e.entry(id).HasComponent(components.Joint) && r.OneIn(2) {
		settings = []Setting{Pick(r, settings...)} // which may not suit its kind, and then sets it aside
	}
	for _, setting := range settings {
		e.apply(r, id, setting)
	}
	e.changed(id)
}
