package sim

import (
	"slices"

	"github.com/ballast/ballast/internal/collide"
	"github.com/ballast/ballast/internal/exact"
	"github.com/ballast/ballast/internal/shape"
)

// form is the geometry of a body that is more than one bare shape. It is rebuilt.
type form struct {
	collide.Figure
	allLayers shape.Layers
	sensors   bool
}

// measure rebuilds a valid body's form and mass.
func (w *World) measure(b *Body) {
	o := b.Options()
	if b.Collider.IsBare() && o.Tilemap.Grids() == nil {
		bare := b.Collider.Bare()
		b.form, b.mass = nil, o.Material.MassOf(bare.Area())
	} else {
		b.mass = w.buildForm(b)
	}
	if o.Mass != 0 {
		b.mass = o.Mass
	}
	b.mass = max(b.mass, exact.MinMass)
}

// buildForm returns the mass of the solid pieces, or else of the sensors, or else 1.
func (w *World) buildForm(b *Body) (mass float64) {
	if b.form == nil {
		b.form = new(form)
	}
	o, f := b.Options(), b.form
	*f = form{Figure: collide.Figure{Parts: f.Parts[:0], Grids: o.Tilemap.Grids(), Layers: o.Layers, Blocks: o.OneWay}}
	if b.Collider != (shape.Collider{}) {
		f.Parts = slices.AppendSeq(f.Parts, b.Collider.Parts())
	}
	var sensorMass float64
	weigh := func(p *shape.Part, count float64) {
		layers, weight := p.LayersOr(o.Layers), float64(count*p.MaterialOr(o.Material).MassOf(p.Area()))
		f.allLayers = shape.Layers{Member: f.allLayers.Member | layers.Member, Mask: f.allLayers.Mask | layers.Mask}
		f.sensors, f.HasHull = f.sensors || p.Sensor, f.HasHull || p.Hull
		if p.Sensor {
			sensorMass += weight
		} else if !p.Hull {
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
	collide.Figure
	part [1]shape.Part
}

func (b *Body) figure(spare *bareFigure) *collide.Figure {
	if b.form != nil {
		return &b.form.Figure
	}
	spare.part[0].Shape = b.Collider.Bare()
	spare.Parts, spare.Layers, spare.Blocks = spare.part[:], b.options.Layers, b.options.OneWay
	spare.Bounds = spare.part[0].Bounds(spare.part[0].Offset)
	return &spare.Figure
}
