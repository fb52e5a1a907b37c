package systems

// recordContacts keeps the contacts that hold for the next tick, sweeps the sensors, and reports what has begun and ended.
//
// It reads the contacts and the paths, and writes the contact cache and the events.
func recordContacts(e *Engine) {
	e.step.Counts.Pairs = len(e.step.Pairs)
	e.pacer.AverageWarmStart()
	e.recorder.UpdateMatched()
	e.recorder.RecordChanged()
}
