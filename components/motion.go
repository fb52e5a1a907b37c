package components

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
)

// Axes is a set of axes.
type Axes uint8

// The axes.
const (
	AxisX Axes = 1 << iota
	AxisY
)

// These shape the motion of a dynamic body. Drag, the speed cap and locks are
// relative to the [Frame] that it is in.
var (
	// Mass overrides the mass that the body's shapes give it. The default, 0,
	// means area times density.
	Mass = named("Mass", 0.0)

	// GravityScale multiplies the gravity on the body. The default is 1.
	GravityScale = named("GravityScale", 1.0)

	// Force pushes the body on every tick until it is changed, in mass·px/s².
	Force = named("Force", geom.Vec2{})

	// Drag slows the body: each tick divides its velocity by 1 + Drag·dt.
	Drag = named("Drag", 0.0)

	// MaxSpeed caps the body's speed, in px/s. The default, 0, is no cap.
	MaxSpeed = named("MaxSpeed", 0.0)

	// Lock holds the body still along some axes.
	Lock = named("Lock", Axes(0))

	// Frozen, while it is true, stops time for a dynamic or kinematic body, as in a hit-stop. The body
	// stays solid and still in its frame, holds up what is on it, and keeps its contacts and joints.
	// Its Vel and Spin hold what it will thaw with: writes and impulses change them, and forces do not.
	Frozen = named("Frozen", false)

	// Unpushable tags a body that other dynamic bodies can stop, but not push.
	// Kinematic bodies, and whatever it stands on, still move it.
	Unpushable = donburi.NewTag("Unpushable")
)
