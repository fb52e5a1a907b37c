package sim

import (
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Traits is the set of components that an entity has.
type Traits uint32

// The traits.
const (
	HasPos Traits = 1 << iota
	HasVel
	HasCollider
	HasTilemap
	HasKinematic
	HasDisabled
	HasUnpushable
	HasMass
	HasGravityScale
	HasForce
	HasDrag
	HasMaxSpeed
	HasLock
	HasMaterial
	HasLayers
	HasOneWay
	HasSurfaceVel
	HasFrame
	HasMount
	HasJoint

	// Placed is the traits that give an entity a place in the simulation.
	Placed = HasCollider | HasTilemap | HasFrame | HasMount
)

// Axes is a set of axes.
type Axes uint8

// The axes.
const (
	AxisX Axes = 1 << iota
	AxisY
)

// without returns v with these axes zeroed.
func (a Axes) without(v geom.Vec2) geom.Vec2 {
	if a&AxisX != 0 {
		v.X = 0
	}
	if a&AxisY != 0 {
		v.Y = 0
	}
	return v
}

// Frame is a frame of reference.
type Frame struct {
	Area     geom.Rect
	Gravity  geom.Vec2
	Priority int64
}

// JointKind says how a joint holds.
type JointKind uint8

// The kinds of joint.
const (
	FixedJoint JointKind = iota + 1
	DistanceJoint
	RopeJoint
	SpringJoint
)

// Joint joins two bodies.
type Joint struct {
	A, B                                   ID
	AnchorA, AnchorB                       geom.Vec2
	Length, Stiffness, Damping, BreakForce float64
	Kind                                   JointKind
	Broken                                 bool
}

// Options is all that a game says about a body but its place, velocity and
// collider. Most bodies say the same, so they share one copy.
type Options struct {
	Traits       Traits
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
}

// DefaultOptions returns the options of an entity with no components.
func DefaultOptions() Options {
	return Options{
		GravityScale: 1,
		Material:     shape.Material{Friction: 0.5},
		Layers:       shape.Layers{Member: 1, Mask: math.MaxUint64},
	}
}

// surface is the options that matter to a body's neighbours, less its tiles.
type surface struct {
	traits     Traits
	oneWay     shape.Sides
	material   shape.Material
	layers     shape.Layers
	surfaceVel geom.Vec2
	mount      ID
	frame      Frame
}

func (o *Options) surface() surface {
	return surface{o.Traits, o.OneWay, o.Material, o.Layers, o.SurfaceVel, o.Mount, o.Frame}
}

// sharedOptions is one copy of some options. It never changes while it has users.
type sharedOptions struct {
	users    int32
	fallOnly bool // gravity is all that acts on the body
	framed   bool // it has a frame with an area
	usual    bool // it blocks on all sides, can be pushed, and meets and is on the first layer
	Options
}

// optionsPool recycles copies, so that a force that changes on every tick allocates nothing.
type optionsPool struct {
	recent [8]*sharedOptions // bodies of a kind are mostly created together
	next   int
	free   []*sharedOptions
}

func (p *optionsPool) acquire(o *Options) *sharedOptions {
	for _, s := range p.recent {
		if s != nil && s.users > 0 && s.Options == *o {
			s.users++
			return s
		}
	}
	s := recycled(&p.free)
	*s = sharedOptions{
		users: 1, Options: *o,
		fallOnly: o.Force.IsZero() && o.Drag == 0 && o.MaxSpeed == 0 && o.Lock == 0,
		framed:   o.Frame.Area.Size().X > 0 && o.Frame.Area.Size().Y > 0,
		usual:    o.OneWay == 0 && o.Traits&HasUnpushable == 0 && o.Layers.Member&o.Layers.Mask&1 != 0,
	}
	p.recent[p.next], p.next = s, (p.next+1)%len(p.recent)
	return s
}

func (p *optionsPool) release(s *sharedOptions) {
	if s.users--; s.users == 0 {
		s.Tilemap = tiles.Map{}
		p.free = append(p.free, s)
	}
}
