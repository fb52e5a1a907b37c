package body

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
)

// Definition is what the game made a body of, and what follows from that. Identical
// bodies share one, so it stays in the cache. It never changes while it has users.
type Definition struct {
	Collider shape.Collider
	options  *sharedOptions
	Compound *Compound // nil if its geometry is one upright primitive: a centred box, circle or capsule
	Mass     float64   // zero until a present body uses the definition
	users    int32

	defaultLone bool
}

// sharedOptions is one copy of some options, with what follows from them.
type sharedOptions struct {
	users                                       int32
	traits                                      Mask // the components, and HasAngle if it is Posed
	onlyGravity, hasFrameArea, defaultCollision bool
	Options
	fault       Fault
	frameBounds geom.Rect
	rooms       *tiles.Rooms // once a present body uses them; nil for a frame that is all of its bounds
}

// Options returns the options, which must not be changed.
func (d *Definition) Options() *Options { return &d.options.Options }

// Has reports whether the body has any of some components.
func (d *Definition) Has(m Mask) bool { return d.options.traits&m != 0 }

// HasShape reports whether the body has a collider or a tilemap.
func (d *Definition) HasShape() bool { return d.Has(HasCollider | HasTilemap) }

// HasTiles reports whether the body has a grid.
func (d *Definition) HasTiles() bool { return d.Compound != nil && len(d.Compound.Grids) > 0 }

// HasSensors reports whether any part or tile is one.
func (d *Definition) HasSensors() bool { return d.Compound != nil && d.Compound.hasSensors }

// HasFrameArea reports whether the body is a reference frame that can hold something.
func (d *Definition) HasFrameArea() bool { return d.options.hasFrameArea }

// OnlyGravity reports whether the body has no force, drag, speed cap or lock.
func (d *Definition) OnlyGravity() bool { return d.options.onlyGravity }

// IsDefaultPrimitive reports whether the body is one primitive that blocks on all
// sides, can be pushed, and meets and is on the first layer. Any two such collide.
func (d *Definition) IsDefaultPrimitive() bool {
	return d.Compound == nil && d.options.defaultCollision
}

// HasDefaultCollision is IsDefaultPrimitive, less what that says of the shape.
func (d *Definition) HasDefaultCollision() bool { return d.options.defaultCollision }

// IsDefaultLone reports whether a body has an Angle, can be pushed, and is one convex shape that blocks on
// all sides. That has the body's own material and layers, no conveyor and no rolling resistance.
func (d *Definition) IsDefaultLone() bool { return d.defaultLone }

// Layers returns all the layers that any of its shapes is on, and meets.
func (d *Definition) Layers() shape.Layers {
	if d.Compound != nil {
		return d.Compound.allLayers
	}
	return d.options.Layers
}

// Surface returns the material of one of the body's shapes, and its tangent velocity.
func (d *Definition) Surface(sub collide.SubShape) (shape.Material, geom.Vec2) {
	if d.Compound != nil {
		if child, ok := d.Compound.Child(sub); ok {
			return child.MaterialOr(d.options.Material), child.SurfaceVel.Add(d.options.SurfaceVel)
		}
	}
	return d.options.Material, d.options.SurfaceVel
}

// Retain returns d, which now has one more user.
func (d *Definition) Retain() *Definition {
	d.users++
	return d
}

// Definitions shares definitions and their options between bodies. It recycles
// both, so that a force that changes on every tick allocates nothing.
type Definitions struct {
	definitions pool[Definition]
	options     pool[sharedOptions]
	compounds   pool[Compound]
	check       func(*Options) Fault
	tileUses    []tiles.Use // scratch
}

// pool recycles values, and remembers the last few that it gave out: identical bodies are mostly created together.
type pool[T any] struct {
	recent [8]*T
	next   int
	free   []*T
}

func (p *pool[T]) take() (value *T) {
	if last := len(p.free) - 1; last >= 0 {
		value, p.free = p.free[last], p.free[:last]
	} else {
		value = new(T)
	}
	p.recent[p.next], p.next = value, (p.next+1)%len(p.recent)
	return value
}

// Acquire returns a definition, of which the caller is a user.
func (p *Definitions) Acquire(collider *shape.Collider, o *Options) *Definition {
	options := p.findOptions(o)
	for _, d := range p.definitions.recent {
		if d != nil && d.options == options && d.Collider == *collider {
			return d.Retain()
		}
	}
	options.users++
	d := p.definitions.take()
	d.Collider, d.options, d.users = *collider, options, 1
	return d
}

func (p *Definitions) findOptions(o *Options) *sharedOptions {
	for _, s := range p.options.recent {
		if s != nil && s.users > 0 && s.Options == *o {
			return s
		}
	}
	s := p.options.take()
	*s = sharedOptions{
		Options:          *o,
		onlyGravity:      o.Force.IsZero() && o.Drag == 0 && o.MaxSpeed == 0 && o.Locks() == 0,
		hasFrameArea:     hasArea(o.frameBounds()),
		frameBounds:      o.frameBounds(),
		defaultCollision: o.OneWay == 0 && o.Components&HasUnpushable == 0 && o.Layers.Member&o.Layers.Mask&1 != 0,
	}
	s.traits = o.Components
	if o.Posed {
		s.traits |= HasAngle
	}
	s.fault = p.check(&s.Options)
	return s
}

// Assign gives a body a definition, of which the caller was a user.
func (p *Definitions) Assign(b *Body, d *Definition) {
	p.Release(b.Definition)
	b.Definition = d
}

// Release ends one use of a definition.
func (p *Definitions) Release(d *Definition) {
	d.users--
	if d.users > 0 {
		return
	}
	d.options.users--
	if d.options.users == 0 {
		d.options.Tilemap, d.options.rooms, p.options.free = tiles.Map{}, nil, append(p.options.free, d.options)
	}
	if d.Compound != nil {
		d.Compound.Grids, p.compounds.free = nil, append(p.compounds.free, d.Compound)
	}
	*d, p.definitions.free = Definition{}, append(p.definitions.free, d)
}

// complete finds a valid definition's compound and mass, once.
func (p *Definitions) complete(d *Definition) {
	if d.Mass != 0 {
		return
	}
	o := d.options
	if o.hasRooms() {
		o.rooms = o.Tilemap.Rooms(o.Rooms.Hatch)
	}
	if d.Collider.IsPrimitive() && o.Tilemap.Grids() == nil && !d.Has(HasAngle) {
		primitive := d.Collider.Primitive()
		d.Mass = o.Material.MassOf(primitive.Area())
	} else {
		d.Mass = p.buildCompound(d)
	}
	d.Mass = max(cmp.Or(o.Mass, d.Mass), exact.MinMass)
	if d.Has(HasAngle) {
		p.measureTurning(d)
		c := d.Compound
		d.defaultLone = c.Lone.Count > 0 && !d.Has(HasUnpushable) && c.allLayers == o.Layers && !c.LonePart.OwnMaterial &&
			c.LonePart.SurfaceVel.IsZero() && o.SurfaceVel.IsZero() && o.RollingResistance == 0
	}
}

// Nowhere returns bounds that touch nothing, and add nothing to a union.
func Nowhere() geom.Rect {
	return geom.R(math.MaxFloat64, math.MaxFloat64, -math.MaxFloat64, -math.MaxFloat64)
}
