package plugin_test

import (
	"math"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
)

const angleTolerance = 0.001 // rad

// clockwise is -1 in a view that is a mirror image of the scene, and 1 in any other.
func (s *scene) clockwise() float64 { return math.Copysign(1, s.scale.X*s.scale.Y) }

// about checks a value to a share of what it should be.
func (s *scene) about(what string, got, want, share float64) {
	s.Helper()
	s.within(what, got, want, math.Abs(want)*share)
}

// ball adds a uniform disc of mass 1 that is free to turn.
func (s *scene) ball(x, y, radius float64) body {
	return s.dynamic(round, square(x, y, 2*radius)).weighing(1).spinning(0)
}

// polygon adds a body that is free to turn, with its origin at a place. It weighs 1 for each 256 px² of the world.
func (s *scene) polygon(origin geom.Vec2, points []geom.Vec2) body {
	b := s.spawn(box, square(origin.X, origin.Y, 1))
	set(b, components.Collider, components.Polygon(s.scaled(points)...))
	return b.moving(zero).spinning(0)
}

func (s *scene) scaled(points []geom.Vec2) (inWorld []geom.Vec2) {
	for _, p := range points {
		inWorld = append(inWorld, p.Mul(s.scale))
	}
	return inWorld
}

func (b body) angled(angle float64) body {
	set(b, components.Angle, angle*b.s.clockwise())
	return b
}

func (b body) spinning(spin float64) body {
	set(b.with(components.Angle), components.Spin, spin*b.s.clockwise())
	return b
}

// centred shifts the centre of mass.
func (b body) centred(shift geom.Vec2) body {
	set(b, components.CenterOfMass, shift.Mul(b.s.scale))
	return b
}

func (b body) impulseAt(impulse, point geom.Vec2) {
	b.s.physics.ImpulseAt(b.entity, impulse.Mul(b.s.scale), b.s.toWorld(point))
}

func (b body) angle() float64 { return components.Angle.GetValue(b.Entry) * b.s.clockwise() }

func (b body) spin() float64 { return components.Spin.GetValue(b.Entry) * b.s.clockwise() }

func (b body) centre() geom.Vec2 { return b.s.fromWorld(b.state().CenterOfMass) }

func (b body) inertia() float64 { return b.state().Inertia / (b.s.zoom() * b.s.zoom()) }

// kineticEnergy is m·v²/2 + I·ω²/2.
func (b body) kineticEnergy() float64 {
	energy := b.state().Mass * b.vel().Dot(b.vel()) / 2
	if b.HasComponent(components.Spin) {
		energy += b.inertia() * b.spin() * b.spin() / 2
	}
	return energy
}

// reachAlong returns how far the corners of a box that turns extend in a direction.
func (b body) reachAlong(direction geom.Vec2) float64 {
	own := direction.Rotate(-b.angle())
	return b.pos().Dot(direction) + (math.Abs(own.X)*b.size.X+math.Abs(own.Y)*b.size.Y)/2
}
