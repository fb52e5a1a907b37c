package systems

import (
	"github.com/ballast/ballast/internal/engine/step"
)

// write copies the results to the components, and ends the tick.
//
// It reads the bodies, and writes the components. It then frees removed bodies, and may give the rest new slots.
func write(e *Engine) {
	store := e.store
	e.writer.WriteMoved(e.step.Counts.Awake)
	e.writer.MoveShapeless()
	e.writer.TurnShapeless()
	if store.Clock.Stopped {
		store.Tick++ // removed bodies stay, since their contacts have yet to end
		e.step.Pool.Park()
		return
	}

	for _, slot := range e.advancer.ToReclassify {
		store.Reclassify(slot)
	}
	store.EndTick()
	e.step.Pool.Park()
	reserve(e)
	to := e.defragmenter.RunIfDue()
	if to != nil {
		e.pairs.Renumbered()
		e.world.Renumber(to)
	}
}

// reserve grows all the stages' buffers together, so that a steady tick allocates nothing.
func reserve(e *Engine) {
	s := e.step
	grown := e.capacity.Update(step.Load{Pairs: len(s.Pairs), Contacts: len(s.Contacts) + len(s.SoftPairs), Cached: len(e.store.ContactCache.All), Events: len(e.log.Events)})
	if !grown {
		return
	}
	for _, stage := range [...]interface{ Reserve(step.Load) }{s, e.pacer, e.pairs, e.general, e.planner, e.contacts, e.sweeper, e.slider, e.recoil, e.recorder} {
		stage.Reserve(e.capacity.Room)
	}
}
