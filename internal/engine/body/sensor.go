package body

import "github.com/ballast/ballast/internal/engine/exact"

// IsSensor reports whether the body has sensors and nothing else: no tiles, and no solid part to give it a thickness.
func (d *Definition) IsSensor() bool { return d.HasSensors() && d.Compound.Thickness == exact.MaxSize }
