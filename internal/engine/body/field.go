package body

import (
	"cmp"
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Attractor is a round zone whose gravity points at its centre.
type Attractor struct {
	Radius, Gravity, Falloff float64
	Center                   geom.Vec2
	Adds                     bool
}

var errAttractorSize = errors.New("its Radius and Falloff must be from 0 to 2^26 px, and its Center within that")

// Check returns why a cannot be simulated, or nil.
func (a Attractor) Check() error {
	const most = exact.MaxSize / 2
	return cmp.Or(Unless(exact.Between(a.Radius, 0, most) && exact.Between(a.Falloff, 0, most) && exact.Within(a.Center, most), errAttractorSize),
		Unless(exact.Between(a.Gravity, -exact.MaxValue, exact.MaxValue), errGravity))
}

// HasFluids reports whether any part or tile is one.
func (d *Definition) HasFluids() bool { return d.Compound != nil && d.Compound.hasFluids }

// Attracts reports whether the body has an attractor that can hold something.
func (d *Definition) Attracts() bool { return d.options.Attractor.Radius > 0 }

// AttractorBounds returns the bounds of a present body's attractor, in the world.
func AttractorBounds(t *Table, b *Body) geom.Rect {
	center := b.Pos.Add(t.Rot(b).Apply(b.options.Attractor.Center))
	return geom.Rect{Min: center, Max: center}.Grow(b.options.Attractor.Radius)
}
