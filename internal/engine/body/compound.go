package body

import (
	"cmp"
	"math"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Compound is the geometry of a body that has an Angle, or is more than one primitive.
type Compound struct {
	collide.Compound
	allLayers  shape.Layers
	hasSensors bool
	hasFluids  bool
	ownEvents  bool

	OnlySensors bool    // it has no solid shape, so its sensors give it its mass and displace fluids
	TileArea    float64 // of the tiles that do that

	Thickness float64 // half the least width of its thinnest shape

	// Only if it has an Angle.
	Center  geom.Vec2 // of mass, in its own axes
	Inertia float64   // about that
	Radius  float64   // of a circle about that which holds it
	Reach   float64   // how far turning by a radian can take its surface: 0 for a circle about its own centre

	// Lone is its one shape, if that is convex and solid on all sides; otherwise its Count is 0.
	LoneCenter geom.Vec2
	LonePart   *shape.Part
	LoneValue  int32 // that part's
	Lone       shape.Convex
}

// buildCompound returns the mass of the solid shapes, or else of the sensors, or else 1.
func (p *Definitions) buildCompound(d *Definition) float64 {
	o, c := d.options, p.compounds.take()
	*c = Compound{Compound: c.Compound}
	c.Layers, c.Blocks, d.Compound = o.Layers, o.OneWay, c
	if d.Collider == (shape.Collider{}) && o.Tilemap.Grids() == nil { // a frame or a mount that has only an Angle
		c.Compound, c.allLayers = collide.Compound{}, o.Layers
		return 1
	}
	c.Set(d.FullCollider(), o.Tilemap.Grids())
	var solidMass, sensorMass float64
	add := func(part *shape.Part, count float64) {
		layers, mass := part.LayersOr(o.Layers), float64(count*part.MaterialOr(o.Material).MassOf(part.Area()))
		c.allLayers = shape.Layers{Member: c.allLayers.Member | layers.Member, Mask: c.allLayers.Mask | layers.Mask}
		c.hasSensors = c.hasSensors || part.Sensor
		c.hasFluids, c.ownEvents = c.hasFluids || part.FluidOr(o.Fluid).Exists(), c.ownEvents || part.OwnEvents && !part.Sensor
		if part.Sensor {
			sensorMass += mass
		} else if !part.Proxy {
			solidMass += mass
		}
	}
	for i := range c.Parts {
		add(&c.Parts[i], 1)
	}
	var tileAreas [2]float64 // of solid tiles, and of sensors
	for _, grid := range c.Grids {
		p.tileUses = grid.Uses(p.tileUses[:0])
		for _, use := range p.tileUses {
			add(&use.Part, float64(use.Count))
			tileAreas[branchless.Count(use.Sensor)] += float64(float64(use.Count) * use.Area())
		}
	}
	c.OnlySensors = solidMass == 0
	c.TileArea = tileAreas[branchless.Count(c.OnlySensors)]
	c.measurePieces(d.Collider)
	return cmp.Or(solidMass, sensorMass, 1)
}

// measurePieces finds the thickness, and the lone shape if there is one.
func (c *Compound) measurePieces(collider shape.Collider) {
	c.Thickness = exact.MaxSize
	for _, grid := range c.Grids {
		c.Thickness = min(c.Thickness, grid.Size/2)
	}
	if collider == (shape.Collider{}) {
		return
	}
	count := 0
	for piece := range collider.Pieces() {
		c.Lone.Set(&piece.Shape)
		c.LoneCenter, count = piece.Offset, count+1
		if !piece.Sensor {
			c.Thickness = min(c.Thickness, halfWidth(&c.Lone))
		}
	}
	c.LonePart, c.LoneValue = &c.Parts[0], c.Parts[0].Value
	c.Lone.MeasureInradius()
	if count > 1 || len(c.Grids) > 0 || c.LonePart.Sensor || c.LonePart.Proxy || c.Blocks|c.LonePart.Blocks != 0 {
		c.Lone.Count = 0
	}
}

// halfWidth returns half the least width of a convex shape, which is across one of its faces.
func halfWidth(c *shape.Convex) float64 {
	if c.Count <= 2 {
		return c.Radius
	}
	least := math.Inf(1)
	for i, normal := range c.Faces() {
		_, behind := c.Farthest(normal.Neg())
		least = min(least, c.Vertices[i].Dot(normal)+c.Radius+behind)
	}
	return least / 2
}

// measureTurning finds what a body with an Angle needs, once it has its mass. With the centre
// of mass shifted by d from that of the shapes, the inertia is m·(I/m of the shapes + d²).
func (p *Definitions) measureTurning(d *Definition) {
	o, c := d.options, d.Compound
	shapes := c.Mass(o.Material, &p.tileUses)
	perMass := o.CenterOfMass.Dot(o.CenterOfMass)
	if shapes.Mass > 0 {
		perMass += shapes.Inertia / shapes.Mass
	}
	c.Center = exact.RoundVec(shapes.Center.Add(o.CenterOfMass))
	c.Inertia = cmp.Or(o.Inertia, float64(d.Mass*max(perMass, exact.MinSize*exact.MinSize)))
	c.Radius = c.Compound.Reach(c.Center)
	c.Reach = c.Radius - float64(c.Lone.Radius*float64(min(c.Lone.Count, 1)))
}

// BoundsAt returns the bounds from the origin at a rotation.
func (c *Compound) BoundsAt(rot shape.Rot) geom.Rect {
	if c.Lone.Count == 0 || rot.IsUpright() {
		return c.TurnedBounds(rot)
	}
	first := rot.Apply(c.Lone.Vertices[0])
	low, high := first, first
	for _, v := range c.Lone.Core()[1:] {
		v = rot.Apply(v)
		low, high = geom.V(min(low.X, v.X), min(low.Y, v.Y)), geom.V(max(high.X, v.X), max(high.Y, v.Y))
	}
	return geom.Rect{Min: low, Max: high}.Grow(c.Lone.Radius).Add(rot.Apply(c.LoneCenter))
}

// Thickness returns half the least width of the body's thinnest shape.
func (d *Definition) Thickness() float64 {
	if d.Compound != nil {
		return d.Compound.Thickness
	}
	half, _ := d.Collider.PrimitiveSize()
	return min(half.X, half.Y)
}

// HasOwnEvents reports whether any solid tile has events of its own.
func (d *Definition) HasOwnEvents() bool { return d.Compound != nil && d.Compound.ownEvents }

// IsLone reports whether the body is one convex shape that is solid on all sides.
func (d *Definition) IsLone() bool {
	if d.Compound != nil {
		return d.Compound.Lone.Count > 0
	}
	return d.options.OneWay == 0
}
