package state

import (
	"slices"

	"github.com/ballast/ballast/internal/base/branchless"
	"github.com/ballast/ballast/internal/base/buffer"
	"github.com/ballast/ballast/internal/engine/body"
)

const (
	defragmentEvery = 32   // ticks between looks at the order
	fewBodies       = 4096 // fit in the cache in any order
	fewRows         = 1024 // likewise
	mostStepsBack   = 8    // one step in this many may go back in memory
)

// Defragmenter puts both the bodies and Donburi's rows back in the order of creation, after spawning and removing
// have scattered them. That also walks the components in the order in which they were allocated. No result depends on it.
type Defragmenter struct {
	w        *World
	bodies   body.Defragmenter
	keys     []uint64 // scratch: a slot, and under it a row
	rowOrder []int32  // scratch
}

// NewDefragmenter returns the stage.
func NewDefragmenter(w *World) *Defragmenter {
	return &Defragmenter{w: w, bodies: body.Defragmenter{Store: w.Store}}
}

// RunIfDue returns the new slot for each old one, or nil if the bodies stay where they are.
func (d *Defragmenter) RunIfDue() (to []body.Slot) {
	w := d.w
	if w.WithID < fewBodies || w.Store.Tick%defragmentEvery != 0 {
		return nil
	}
	bodies, contacts := d.bodies.StepsBack()
	most := w.WithID / mostStepsBack
	if bodies > most || !w.ManualChanges && d.stepsBackInTables() > most {
		to = d.bodies.SortBodies()
		for id, slot := range w.Slots {
			w.Slots[id] = to[slot]
		}
		for _, t := range w.tables {
			if t.NeedsID && w.Rows(t) >= fewRows {
				d.sortRows(t)
			}
		}
	}
	if to != nil || contacts > most {
		d.bodies.SortContacts()
	}
	return to
}

func (d *Defragmenter) stepsBackInTables() (steps int) {
	var before body.Slot
	for _, t := range d.w.tables {
		if entities := d.w.View.Entities(t.Index); t.NeedsID && len(entities) >= fewRows {
			for _, entity := range entities {
				slot := d.w.Slots[entity.Id()]
				steps, before = steps+branchless.Count(slot < before), slot
			}
		}
	}
	return steps
}

// sortRows puts a table's rows in the order of their slots.
func (d *Defragmenter) sortRows(t *Table) {
	entities := d.w.View.Entities(t.Index)
	d.keys, d.rowOrder = d.keys[:0], buffer.Resize(d.rowOrder, len(entities))
	for row, entity := range entities {
		d.keys = append(d.keys, uint64(d.w.Slots[entity.Id()])<<32|uint64(row))
	}
	if slices.IsSorted(d.keys) {
		return
	}
	slices.Sort(d.keys)
	for to, key := range d.keys {
		d.rowOrder[uint32(key)] = int32(to)
	}
	d.w.View.Reorder(t.Index, d.rowOrder, &t.spare)
}
