package components

import "github.com/ballast/ballast/geom"

// These turn a body. Angles are radians, and positive is clockwise on the screen, as in Ebitengine's GeoM.Rotate.
//
// A body turns about its centre of mass. [Vel] is that point's velocity, and [Pos] stays the origin.
var (
	// Angle turns the body's shapes and tiles about its Pos. It is in the world, and is never wrapped.
	// Alone it only places a body, such as a ramp. Writing it is a teleport. It must be within 1e15.
	Angle = named("Angle", 0.0)

	// Spin, in rad/s, makes a body that has an [Angle] turn: freely if it is dynamic, and otherwise
	// at this rate, even with no shape or no Vel. It must be within 2²⁶. Without an Angle it is a fault.
	Spin = named("Spin", 0.0)

	// Torque turns a dynamic body on every tick until it is changed, in mass·px²/s².
	Torque = named("Torque", 0.0)

	// AngularDrag slows a dynamic body's turning: each tick divides its Spin by 1 + AngularDrag·dt.
	AngularDrag = named("AngularDrag", 0.0)

	// Inertia overrides the body's moment of inertia about its centre of mass, in mass·px².
	// The default, 0, takes it from the shapes, scaled to the body's [Mass].
	Inertia = named("Inertia", 0.0)

	// CenterOfMass shifts that centre from where the shapes put it, in the body's own axes.
	CenterOfMass = named("CenterOfMass", geom.Vec2{})

	// RollingResistance slows a body that rolls, by a torque of this share of the load
	// times the radius. Of two bodies in contact, the one that gives the larger torque counts.
	RollingResistance = named("RollingResistance", 0.0)
)
