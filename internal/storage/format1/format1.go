// Package format1 is version 1 of the snapshot format, as Go types.
//
// A snapshot records the path and the type of every field below, in order, and
// loading demands the same. So nothing here may be renamed, retyped, reordered,
// added or removed. The engine's own structs are free to change: it converts
// them to and from these, which is why this package imports nothing.
//
// New state goes in a new column, with a type of its own in another file. Such
// a column is sparse: it has a value only for the bodies that use it, and a
// column with no values is left out. So old snapshots load as they are, and a
// world that uses nothing new gives the same bytes as before.
package format1

// The columns that hold the simulation's own state. Each component has one too, under its own name.
const (
	WorldColumn    = "@World"    // a World, for the id 0
	MotionColumn   = "@Motion"   // a Motion for each body
	PendingColumn  = "@Pending"  // a Pending for each body
	OptionsColumn  = "@Options"  // an Options for each body
	ContactsColumn = "@Contacts" // a list of Contact for each body
	ColliderColumn = "@Collider" // a list of Part for each body
	TilemapColumn  = "@Tilemap"  // grids for each body: a Grid, then its kinds of tile as Parts, then its cells
)

// Vec2 is a vector.
type Vec2 struct{ X, Y float64 }

// Rect is an upright rectangle.
type Rect struct{ Min, Max Vec2 }

// World is what is saved of a world besides its entities.
type World struct {
	Counters Counters
	Config   Config
}

// Counters is the tick, the last id given out, and the state of the game's random source.
type Counters struct{ Tick, LastID, Random uint64 }

// Config is the settings that decide results.
type Config struct {
	Gravity  Vec2
	TickRate int32
	NoSleep  bool
	Bounds   Rect
}

// Motion is what changes on every tick of a moving body.
type Motion struct {
	Pos, Vel, Moved Vec2
	Flags           uint16
	Rest            uint8
}

// Pending is what is asked of a body for the next tick, the frame that it is in, and its joint's last impulse.
type Pending struct {
	Pending struct{ Impulse, Step, Thrust Vec2 }
	Zone    uint64
	Tension float64
}

// Options is a body's optional components as the last tick read them. Traits has a bit for each that it has.
type Options struct {
	Traits       uint32
	OneWay       uint8
	Lock         uint8
	GravityScale float64
	Material     Material
	Layers       Layers
	SurfaceVel   Vec2
	Force        Vec2
	Mass         float64
	Drag         float64
	MaxSpeed     float64
	Mount        uint64
	Frame        Frame
	Joint        Joint
}

// Material is what a shape is made of.
type Material struct{ Friction, Restitution, Density float64 }

// Layers is those that a shape is on, and those that it meets.
type Layers struct{ Member, Mask uint64 }

// Frame is a frame of reference.
type Frame struct {
	Area     Rect
	Gravity  Vec2
	Priority int64
}

// Joint joins two bodies.
type Joint struct {
	A, B                                   uint64
	AnchorA, AnchorB                       Vec2
	Length, Stiffness, Damping, BreakForce float64
	Kind                                   uint8
	Broken                                 bool
}

// Contact is a contact or a sensor overlap that held at the end of the last tick.
type Contact struct {
	Other         uint64
	Normal        Vec2
	Gap           float64
	Impulse, Grip float64 // along the normal, and across it
	Mine, Theirs  Feature
	Loaded        bool
	OneWay        bool
}

// Feature names a part of a collider, or a cell of a grid.
type Feature struct {
	Value    int32
	Index    int16
	Col, Row int16
	Tile     bool
	Sensor   bool
}

// Part is a part of a collider, or a kind of tile.
type Part struct {
	Shape       Shape
	Offset      Vec2
	Material    Material
	Layers      Layers
	SurfaceVel  Vec2
	Value       int32
	Blocks      uint8
	OwnMaterial bool
	Sensor      bool
	Hull        bool
}

// Shape is a box whose corners are rounded, or of which one is cut off to make a slope.
type Shape struct {
	Half   Vec2
	Radius float64
	Lip    float64
	Slope  uint8
}

// Grid is the place and the size of a grid of tiles.
type Grid struct {
	Offset     Vec2
	Size       float64
	Cols, Rows uint16
}
