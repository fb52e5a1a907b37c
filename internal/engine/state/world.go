// Package state joins a Donburi world to a simulation. It is the state that the
// systems, the plugin and rollback share.
package state

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/storage/store"
)

// World is a Donburi world with its simulation.
type World struct {
	Entities donburi.World
	Sim      *sim.World

	// ManualChanges spares static and sleeping bodies from being read, unless they are named.
	ManualChanges bool

	Random  uint64 // saved: the state of the game's random source
	Running uint64 // scratch: the number of the tick that is being run, or 0 between ticks

	view   store.View
	tables []*table // rebuilt

	// By Entity.Id.
	slots []sim.Slot // rebuilt
	born  []uint64   // the order of creation, which is the order of ids

	births   uint64
	numbered int              // rebuilt: how many entities have an id
	created  []donburi.Entity // since the last read
	named    []donburi.Entity // as changed, since the last read
	fresh    []donburi.Entity // scratch
	rows     rowJob           // scratch
	roster   []sim.Slot       // scratch
	sorting  []uint64         // scratch
	rowOrder []int32          // scratch
	def      sim.Def          // scratch
	kept     kept
}

var attachment = donburi.NewComponentType[struct{ *World }]()

// Of returns the state that has been joined to a world, or nil.
func Of(entities donburi.World) *World { return store.Attachment(entities, attachment).World }

// New joins a world to a new simulation.
func New(entities donburi.World, config sim.Config) *World {
	w := &World{Entities: entities, Sim: sim.NewWorld(config), view: store.NewView(entities)}
	var older []donburi.Entity
	for table := range w.view.Tables() {
		older = append(older, w.view.Entities(table)...)
	}
	// Nothing recorded their order; an entity's index is the best stand-in.
	slices.Sort(older)
	for _, entity := range older {
		w.onCreate(entities, entity)
	}
	store.Attachment(entities, attachment).World = w
	entities.OnCreate(w.onCreate)
	entities.OnRemove(w.onRemove)
	return w
}

func (w *World) onCreate(_ donburi.World, entity donburi.Entity) {
	w.makeRoom(entity)
	w.births++
	w.born[entity.Id()], w.created = w.births, append(w.created, entity)
}

func (w *World) makeRoom(entity donburi.Entity) {
	for len(w.slots) <= int(entity.Id()) {
		w.slots, w.born = append(w.slots, 0), append(w.born, 0)
	}
}

func (w *World) onRemove(_ donburi.World, entity donburi.Entity) {
	if slot := w.slots[entity.Id()]; slot != 0 {
		w.Sim.Remove(slot)
		w.slots[entity.Id()] = 0
		w.numbered--
	}
}

// Slot returns an entity's slot, or 0 if it has no id yet. It only reads.
func (w *World) Slot(entity donburi.Entity) sim.Slot {
	if int(entity.Id()) >= len(w.slots) {
		return 0
	}
	if slot := w.slots[entity.Id()]; w.Sim.Bodies[slot].Key == uint64(entity) {
		return slot
	}
	return 0
}

// Number returns an entity's slot, giving it an id if it should have one. All
// that were created since the last read get theirs too, so that ids
// stay in the order of creation.
func (w *World) Number(entity donburi.Entity) sim.Slot {
	if slot := w.Slot(entity); slot != 0 || !w.Entities.Valid(entity) {
		return slot
	}
	if t, _ := w.locate(entity); !t.numbered {
		return 0
	}
	w.fresh = append(w.fresh[:0], entity)
	w.gatherFresh(w.created)
	if w.ManualChanges {
		w.named = append(append(w.named, w.created...), entity)
	}
	w.created = w.created[:0]
	w.numberFresh()
	return w.Slot(entity)
}

func (w *World) gatherFresh(entities []donburi.Entity) {
	for _, entity := range entities {
		if w.Entities.Valid(entity) && w.slots[entity.Id()] == 0 {
			if t, _ := w.locate(entity); t.numbered {
				w.fresh = append(w.fresh, entity)
			}
		}
	}
}

func (w *World) numberFresh() {
	w.fresh = w.byBirth(w.fresh)
	for _, entity := range w.fresh {
		w.slots[entity.Id()] = w.Sim.Add(uint64(entity))
		w.numbered++
	}
}

// Name asks for an entity to be read, even under ManualChanges.
func (w *World) Name(entity donburi.Entity) {
	if w.ManualChanges {
		w.named = append(w.named, entity)
		w.touch(entity)
	}
}
