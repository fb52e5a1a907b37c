package state

import (
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/engine/sim"
)

// Spawning and removing scatter both the simulation's bodies and Donburi's rows.
// Putting them back in the order of creation also walks the components in the
// order in which they were allocated. No result depends on any of it.

const (
	defragmentEvery = 32   // ticks between looks at the order
	fewBodies       = 4096 // fit in the cache in any order
	fewRows         = 1024 // likewise
	mostStepsBack   = 8    // one step in this many may go back in memory
)

func (w *World) defragmentIfDue() {
	if w.numbered < fewBodies || w.Sim.Tick%defragmentEvery != 0 {
		return
	}
	bodies, touches := w.Sim.StepsBack()
	most := w.numbered / mostStepsBack
	scattered := bodies > most || !w.ManualChanges && w.stepsBackInTables() > most
	if scattered {
		w.defragment()
	}
	if scattered || touches > most {
		w.Sim.DefragmentTouches()
	}
}

func (w *World) defragment() {
	to := w.Sim.Defragment()
	for id, slot := range w.slots {
		w.slots[id] = to[slot]
	}
	w.kept.bodies.Renumber(to)
	if h := w.kept.history; h != nil && h.bodies != nil {
		h.bodies.Renumber(to)
	}
	for _, t := range w.tables {
		if t.numbered && len(w.view.Entities(t.index)) >= fewRows {
			w.sortRows(t)
		}
	}
}

func (w *World) stepsBackInTables() (steps int) {
	var before sim.Slot
	for _, t := range w.tables {
		if entities := w.view.Entities(t.index); t.numbered && len(entities) >= fewRows {
			for _, entity := range entities {
				slot := w.slots[entity.Id()]
				steps, before = steps+branchless.Count(slot < before), slot
			}
		}
	}
	return steps
}

// sortRows puts a table's rows in the order of their slots.
func (w *World) sortRows(t *table) {
	entities := w.view.Entities(t.index)
	w.sorting, w.rowOrder = w.sorting[:0], slices.Grow(w.rowOrder[:0], len(entities))[:len(entities)]
	for row, entity := range entities {
		w.sorting = append(w.sorting, uint64(w.slots[entity.Id()])<<32|uint64(row))
	}
	if slices.IsSorted(w.sorting) {
		return
	}
	slices.Sort(w.sorting)
	for to, key := range w.sorting {
		w.rowOrder[uint32(key)] = int32(to)
	}
	w.view.Reorder(t.index, w.rowOrder, &t.spare)
}
