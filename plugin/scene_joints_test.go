package plugin_test

import (
	"math"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

// jointTolerance is how far a joint may open, in px.
const jointTolerance = 0.1

// joint is a joint of a scene. Its methods speak the scene's coordinates.
type joint struct{ body }

func (s *scene) adopt(entry *donburi.Entry) body {
	return body{s: s, Entry: entry, entity: entry.Entity()}
}

func (b body) joiner(other body) plugin.Joiner { return b.s.physics.Join(b.Entry, other.Entry) }

func hinge(a, b body, at geom.Vec2) joint {
	return joint{a.s.adopt(a.joiner(b).Hinge(a.s.toWorld(at)))}
}

func slider(a, b body, axis geom.Vec2) joint {
	return joint{a.s.adopt(a.joiner(b).Slider(a.s.toWorld(b.pos()), axis.Mul(a.s.scale)))}
}

func wheel(a, b body, stiffness, damping float64) joint {
	return joint{a.s.adopt(a.joiner(b).Wheel(a.s.toWorld(b.pos()), down.Mul(a.s.scale), stiffness, damping))}
}

// rod joins two bodies' origins by a distance joint or a rope.
func rod(kind components.JointKind, a, b body) joint {
	j := joint{a.s.adopt(a.joiner(b).Distance(a.s.toWorld(a.pos()), a.s.toWorld(b.pos())))}
	j.data().Kind = kind
	return j
}

// post adds scenery that meets nothing.
func (s *scene) post(at geom.Vec2) body { return s.fixed(box, square(at.X, at.Y, 2)).ghost() }

func (b body) ghost() body { return b.on(2, 0) }

func (b body) dragged(drag float64) body {
	set(b, components.Drag, drag)
	set(b, components.AngularDrag, drag)
	return b
}

// chain hangs planks between two bodies' origins.
func (s *scene) chain(a, b body, config plugin.ChainConfig) (links []body, hinges []joint) {
	config.Length, config.Width, config.Shape = config.Length*s.zoom(), config.Width*s.zoom(), components.Box
	entries, joints := a.joiner(b).Chain(s.toWorld(a.pos()), s.toWorld(b.pos()), config)
	for _, entry := range entries {
		links = append(links, s.adopt(entry))
	}
	for _, entry := range joints {
		hinges = append(hinges, joint{s.adopt(entry)})
	}
	return links, hinges
}

func (j joint) data() *components.JointData { return components.Joint.Get(j.Entry) }

// turns reports whether the joint's motor acts on its angle.
func (j joint) turns() bool {
	return j.data().Kind == components.HingeJoint || j.data().Kind == components.WheelJoint
}

func (j joint) limited(low, high float64) joint {
	unit := j.s.zoom()
	if j.data().Kind == components.HingeJoint {
		unit = j.s.clockwise()
	}
	components.JointLimit.SetValue(j.Entry, components.JointLimitData{Min: min(low*unit, high*unit), Max: max(low*unit, high*unit)})
	return j
}

func (j joint) motor(m components.MotorData) joint {
	unit := j.s.zoom()
	if m.MaxForce *= unit; j.turns() {
		m.MaxForce, unit = m.MaxForce*unit, j.s.clockwise()
	}
	m.Speed, m.Target = m.Speed*unit, m.Target*unit
	components.Motor.SetValue(j.Entry, m)
	return j
}

// sprung gives a hinge a spring.
func (j joint) sprung(stiffness, damping float64) joint {
	area := j.s.zoom() * j.s.zoom()
	j.data().Stiffness, j.data().Damping = stiffness*area, damping*area
	return j
}

func (j joint) read() plugin.Joint {
	s := j.s
	r, ok := s.physics.Joint(j.entity)
	s.expect(ok, "the joint %+v holds nothing", *j.data())
	return plugin.Joint{
		PointA: s.fromWorld(r.PointA), PointB: s.fromWorld(r.PointB), Angle: r.Angle * s.clockwise(), Travel: r.Travel / s.zoom(),
		Force: s.unscaled(r.Force), Torque: r.Torque * s.clockwise() / (s.zoom() * s.zoom()),
	}
}

// gap returns how far the joint is open.
func (j joint) gap() float64 {
	r, length := j.read(), j.data().Length/j.s.zoom()
	switch j.data().Kind {
	case components.DistanceJoint:
		return math.Abs(r.Travel - length)
	case components.RopeJoint:
		return max(r.Travel-length, 0)
	case components.SliderJoint, components.WheelJoint:
		offset := r.PointB.Sub(r.PointA)
		return math.Sqrt(max(offset.Dot(offset)-r.Travel*r.Travel, 0))
	default:
		return r.Travel
	}
}

func expectClosed(joints ...joint) func() {
	return func() {
		for _, j := range joints {
			j.s.within("a joint's gap", j.gap(), 0, jointTolerance)
		}
	}
}

// energyOf is kinetic and potential, under the gravity of sideOn. A velocity is the mean over its tick, so heights are taken half a tick back.
func energyOf(bodies ...body) (energy float64) {
	for _, b := range bodies {
		energy += b.kineticEnergy() - b.state().Mass*900*(b.pos().Y-b.vel().Y*dt/2)
	}
	return energy
}
