package sim

// Frames returns the bodies that are frames of reference, by id.
func (w *World) Frames() []Slot { return w.frames }
