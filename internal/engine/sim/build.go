package sim

import (
	"slices"

	"github.com/ballast/ballast/internal/engine/collide"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// build is what the game made a body of, and what follows from that. Bodies
// of a kind share one, so it stays in the cache. It never changes while it has users.
type build struct {
	Collider shape.Collider
	options  *sharedOptions
	form     *form   // nil if its geometry is one bare shape
	mass     float64 // zero until it is measured
	users    int32
}

// form is the geometry of a body that is more than one bare shape.
type form struct {
	collide.Compound
	allLayers shape.Layers
	sensors   bool
}

// buildPool recycles builds, as optionsPool does options.
type buildPool struct {
	options optionsPool
	recent  [8]*build
	next    int
	free    []*build
	forms   []*form
}

func (p *buildPool) acquire(collider *shape.Collider, o *Options) *build {
	options := p.options.acquire(o)
	for _, d := range p.recent {
		if d != nil && d.options == options && d.Collider == *collider {
			p.options.release(options)
			return d.shared()
		}
	}
	d := recycled(&p.free)
	d.Collider, d.options, d.users = *collider, options, 1
	p.recent[p.next], p.next = d, (p.next+1)%len(p.recent)
	return d
}

// shared returns d, which now has one more user.
func (d *build) shared() *build {
	d.users++
	return d
}

func (p *buildPool) release(d *build) {
	if d.users--; d.users > 0 {
		return
	}
	if p.options.release(d.options); d.form != nil {
		d.form.Grids, p.forms = nil, append(p.forms, d.form)
	}
	*d, p.free = build{}, append(p.free, d)
}

// recycled takes the last of some free values, or makes one.
func recycled[T any](free *[]*T) *T {
	last := len(*free) - 1
	if last < 0 {
		return new(T)
	}
	value := (*free)[last]
	*free = (*free)[:last]
	return value
}

// rebuild gives a body a build, of which the caller was a user.
func (w *World) rebuild(b *Body, d *build) {
	w.builds.release(b.build)
	b.build = d
}

// measure finds a valid build's form and mass, once.
func (w *World) measure(b *build) {
	if b.mass != 0 {
		return
	}
	o := b.options
	if b.Collider.IsPrimitive() && o.Tilemap.Grids() == nil {
		bare := b.Collider.Primitive()
		b.mass = o.Material.MassOf(bare.Area())
	} else {
		b.mass = w.buildForm(b)
	}
	if o.Mass != 0 {
		b.mass = o.Mass
	}
	b.mass = max(b.mass, exact.MinMass)
}

// buildForm returns the mass of the solid pieces, or else of the sensors, or else 1.
func (w *World) buildForm(b *build) (mass float64) {
	b.form = recycled(&w.builds.forms)
	o, f := b.options, b.form
	*f = form{Compound: collide.Compound{Parts: f.Parts[:0], Grids: o.Tilemap.Grids(), Layers: o.Layers, Blocks: o.OneWay}}
	if b.Collider != (shape.Collider{}) {
		f.Parts = slices.AppendSeq(f.Parts, b.Collider.Parts())
	}
	var sensorMass float64
	weigh := func(p *shape.Part, count float64) {
		layers, weight := p.LayersOr(o.Layers), float64(count*p.MaterialOr(o.Material).MassOf(p.Area()))
		f.allLayers = shape.Layers{Member: f.allLayers.Member | layers.Member, Mask: f.allLayers.Mask | layers.Mask}
		f.sensors, f.HasProxy = f.sensors || p.Sensor, f.HasProxy || p.Proxy
		if p.Sensor {
			sensorMass += weight
		} else if !p.Proxy {
			mass += weight
		}
	}
	if len(f.Parts) > 0 {
		f.Bounds = f.Parts[0].Bounds(f.Parts[0].Offset)
	} else {
		f.Bounds = f.Grids[0].Bounds()
	}
	for i := range f.Parts {
		f.Bounds = f.Bounds.Union(f.Parts[i].Bounds(f.Parts[i].Offset))
		weigh(&f.Parts[i], 1)
	}
	for _, grid := range f.Grids {
		f.Bounds, w.uses = f.Bounds.Union(grid.Bounds()), grid.Uses(w.uses[:0])
		for _, use := range w.uses {
			weigh(&use.Part, float64(use.Count))
		}
	}
	for _, m := range [...]float64{mass, sensorMass} {
		if m > 0 {
			return m
		}
	}
	return 1
}

// bareFigure lets a body with no form take the general path.
type bareFigure struct {
	collide.Compound
	part [1]shape.Part
}

func (b *Body) figure(spare *bareFigure) *collide.Compound {
	if b.form != nil {
		return &b.form.Compound
	}
	spare.part[0].Shape = b.Collider.Primitive()
	spare.Parts, spare.Layers, spare.Blocks = spare.part[:], b.options.Layers, b.options.OneWay
	spare.Bounds = spare.part[0].Bounds(spare.part[0].Offset)
	return &spare.Compound
}
