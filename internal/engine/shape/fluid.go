package shape

import (
	"errors"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/exact"
)

// Fluid is what fills a sensor. The zero Fluid is none.
type Fluid struct {
	Density float64
	Drag    float64
	Flow    geom.Vec2 // in its body's axes
}

var (
	errFluidDensity = errors.New("a fluid's Density must be from 0 to 1e15")
	errFluidDrag    = errors.New("a fluid's Drag must be from 0 to 1e15")
	errFlow         = errors.New("a fluid's Flow must be within 2^26 px/s")
	errSolidFluid   = errors.New("only a sensor can be a fluid")
)

// Exists reports whether f is not the zero Fluid.
func (f Fluid) Exists() bool { return f != Fluid{} }

// Check returns why f cannot be simulated, or nil.
func (f Fluid) Check() error {
	switch {
	case !exact.Between(f.Density, 0, exact.MaxMass):
		return errFluidDensity
	case !exact.Between(f.Drag, 0, exact.MaxMass):
		return errFluidDrag
	case !exact.Within(f.Flow, exact.MaxSpeed):
		return errFlow
	}
	return nil
}

// FluidOr returns what fills p: its own fluid, or else its body's if p is a sensor.
func (p *Part) FluidOr(body Fluid) Fluid {
	if p.Sensor && !p.Fluid.Exists() {
		return body
	}
	return p.Fluid
}
