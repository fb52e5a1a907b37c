package engines

import (
	"github.com/ballast/ballast/plugin/rollback"
)

const rewindTicks = 8

// saves sets up one of the tasks that keep a history.
func (b *ballast) saves(load Workload, task Task) Workload {
	history := rollback.New(b.Physics, rollback.Config{Window: rewindTicks})
	tickAndSave := func() {
		b.tick()
		history.Save()
	}
	for range 2 * rewindTicks { // until the window is full, and its buffers are reused
		tickAndSave()
	}
	load.Figures = func() (Figures, error) { return Figures{SavedBytes: float64(history.Size()) / rewindTicks}, nil }

	switch task {
	case Save:
		load.Prepare, load.Step = b.tick, history.Save
	case Rewind:
		load.Prepare = tickAndSave
		load.Step = func() {
			if err := history.Restore(b.Physics.Tick() - rewindTicks); err != nil {
				panic(err) // the window is full
			}
			for range rewindTicks {
				tickAndSave()
			}
		}
	default:
		load.Step = tickAndSave
	}
	return load
}
