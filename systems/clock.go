package systems

import "github.com/ballast/ballast/internal/engine/step"

// begin reads the components, and runs the clock, which gives the tick its length.
func begin(e *Engine) {
	Read(e)
	e.pacer.Begin()
	if e.store.Clock.Stopped {
		e.log.Events, e.step.Counts = e.log.Events[:0], step.Counts{}
		e.store.AwakeSet() // which the write goes through
	}
}

// unlessStopped leaves a system out of a tick that simulates no time. So a pause leaves no mark on what follows it.
func unlessStopped(run func(*Engine)) func(*Engine) {
	return func(e *Engine) {
		if !e.store.Clock.Stopped {
			run(e)
		}
	}
}
