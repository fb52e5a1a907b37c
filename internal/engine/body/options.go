package body

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Options is all that a game says about a body but its place, angle, velocities and collider.
// Package option binds each field to its component.
type Options struct {
	Components   Mask
	OneWay       shape.Sides
	Lock         Axes
	GravityScale float64
	Material     shape.Material
	Layers       shape.Layers
	SurfaceVel   geom.Vec2
	Force        geom.Vec2
	Mass         float64
	Drag         float64
	MaxSpeed     float64
	Tilemap      tiles.Map
	Mount        ID
	Frame        Frame
	Joint        Joint

	// Posed is set by the engine, for a body with no Angle component that has an angle all the same: it has a Seat,
	// is righting itself after one, or is welded to something that turns. It then counts as having HasAngle.
	Posed bool

	Torque, AngularDrag, Inertia, RollingResistance float64
	CenterOfMass                                    geom.Vec2
	JointSettings                                   JointSettings
	Rooms                                           Rooms
	FittedHull                                      bool
	Frozen                                          bool
	Fluid                                           shape.Fluid
	Attractor                                       Attractor
}

// DefaultOptions returns the options of an entity with no components.
func DefaultOptions() Options {
	return Options{
		GravityScale: 1, Material: shape.Material{Friction: 0.5}, Layers: shape.Layers{Member: 1, Mask: math.MaxUint64},
		JointSettings: JointSettings{Limit: NoLimit()},
	}
}

// seenByNeighbours returns o without what acts on the body alone, and without its tiles and its joint, which are compared apart.
func (o Options) seenByNeighbours() Options {
	o.Lock, o.GravityScale, o.Force, o.Mass, o.Drag, o.MaxSpeed = 0, 0, geom.Vec2{}, 0, 0, 0
	o.Torque, o.AngularDrag, o.Inertia = 0, 0, 0
	o.Tilemap, o.Joint, o.JointSettings = tiles.Map{}, Joint{}, JointSettings{}
	return o
}

// Mask has a bit for each component that an entity has. Snapshots and checksums hold it.
//
// Format 1 has room for the low 32. Each higher bit follows from its option's sparse column.
type Mask uint64

// The bits that the engine asks about. Package option numbers the rest.
const (
	HasPos        Mask = 1 << 0
	HasVel        Mask = 1 << 1
	HasCollider   Mask = 1 << 2
	HasTilemap    Mask = 1 << 3
	HasKinematic  Mask = 1 << 4
	HasDisabled   Mask = 1 << 5
	HasUnpushable Mask = 1 << 6
	HasMaterial   Mask = 1 << 13
	HasFrame      Mask = 1 << 17
	HasMount      Mask = 1 << 18
	HasJoint      Mask = 1 << 19
	HasAngle      Mask = 1 << 20
	HasSpin       Mask = 1 << 21
	HasRooms      Mask = 1 << 32
	HasAttractor  Mask = 1 << 36
	HasFrozen     Mask = 1 << 40

	// OfJoint is a joint and the components that go beside it, which need no place.
	OfJoint = HasJoint | 0b11111<<27

	// Placed is the components that give an entity a place in the simulation.
	Placed = HasCollider | HasTilemap | HasFrame | HasMount | HasAttractor
)

// Axes is a set of axes.
type Axes uint8

// The axes.
const (
	AxisX Axes = 1 << iota
	AxisY
)

// Zero returns v with these axes zeroed.
func (a Axes) Zero(v geom.Vec2) geom.Vec2 {
	if a&AxisX != 0 {
		v.X = 0
	}
	if a&AxisY != 0 {
		v.Y = 0
	}
	return v
}

// Frame is a reference frame.
type Frame struct {
	Area     geom.Rect
	Gravity  geom.Vec2
	Priority int64
}
