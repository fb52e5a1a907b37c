package body

// OnlySenses reports whether the body has sensors, and no way to act on what they overlap.
func (d *Definition) OnlySenses() bool {
	return d.HasSensors() && d.Compound.OnlySensors && !d.HasTiles() && !d.HasFluids() && !d.Attracts() && !d.Has(HasFrame)
}
