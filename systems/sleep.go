package systems

// sleepIslands puts to sleep each group of neighbours that have all been at rest for a few ticks.
//
// It reads the velocities, the pairs and the joints, and writes the bodies' flags and the awake set.
func sleepIslands(e *Engine) {
	anyRested := false
	if !e.store.Config.NoSleep {
		anyRested = e.sleeper.CountRest()
	}
	if e.step.HasLinks || e.step.AnyWasLinked {
		e.sleeper.SaveLinked()
	}
	if anyRested {
		e.sleeper.SleepRested()
	}
}
