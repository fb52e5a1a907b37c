// Package state joins a Donburi world to a body.Store: it gives entities their
// ids, reads their components into bodies, and writes a tick's results back.
package state

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/option"
	"github.com/ballast/ballast/internal/storage/store"
)

// World is a Donburi world with its bodies.
type World struct {
	Entities donburi.World
	View     store.View
	Store    *body.Store
	Editor   body.Editor
	Options  []option.Option

	// ManualChanges spares static and sleeping bodies from being read, unless they are marked as changed.
	ManualChanges bool
	OnChanged     func(donburi.Entity) // if set, it hears of each such mark

	Random  uint64 // saved: the state of the game's random source
	Running uint64 // scratch: the number of the tick that is being run, or 0 between ticks
	Ending  bool   // scratch: nothing in that tick follows the game's system that is running

	// By Entity.Id.
	Slots []body.Slot // rebuilt
	Born  []uint64    // the order of creation, which is the order of ids

	Births  uint64
	WithID  int              // rebuilt: how many entities have an id
	Created []donburi.Entity // since the last read

	changed []donburi.Entity // as marked, since the last read
	tables  []*Table         // rebuilt
	fresh   []donburi.Entity // scratch: those that are getting ids
}

// New joins a world to an empty store.
func New(entities donburi.World, config body.Config) *World {
	w := &World{Entities: entities, View: store.NewView(entities), Options: option.All()}
	config.CheckOptions = option.Checker(w.Options)
	w.Store = body.NewStore(config)
	w.Editor.Store = w.Store
	var older []donburi.Entity
	for table := range w.View.Tables() {
		older = append(older, w.View.Entities(table)...)
	}
	// Nothing recorded their order; an entity's index is the best stand-in.
	slices.Sort(older)
	for _, entity := range older {
		w.onCreate(entities, entity)
	}
	entities.OnCreate(w.onCreate)
	entities.OnRemove(w.onRemove)
	return w
}

func (w *World) onCreate(_ donburi.World, entity donburi.Entity) {
	for len(w.Slots) <= int(entity.Id()) {
		w.Slots, w.Born = append(w.Slots, 0), append(w.Born, 0)
	}
	w.Births++
	w.Born[entity.Id()], w.Created = w.Births, append(w.Created, entity)
}

func (w *World) onRemove(_ donburi.World, entity donburi.Entity) {
	if slot := w.Slots[entity.Id()]; slot != 0 {
		w.Store.Remove(slot)
		w.Slots[entity.Id()] = 0
		w.WithID--
	}
}

// Body returns an entity's body, or the one in slot 0 if it has no id yet. It only reads.
func (w *World) Body(entity donburi.Entity) *body.Body {
	if int(entity.Id()) < len(w.Slots) {
		if b := &w.Store.Bodies[w.Slots[entity.Id()]]; b.Key == uint64(entity) {
			return b
		}
	}
	return &w.Store.Bodies[0]
}

// Identify returns an entity's slot, giving it an id if it should have one. All that were
// created since the last read get theirs too, so that ids stay in the order of creation.
func (w *World) Identify(entity donburi.Entity) body.Slot {
	if slot := w.Body(entity).Slot; slot != 0 || !w.Entities.Valid(entity) {
		return slot
	}
	if t, _ := w.Locate(entity); !t.NeedsID {
		return 0
	}
	w.fresh = append(w.fresh[:0], entity)
	w.addCreatedToFresh()
	if w.ManualChanges {
		w.changed = append(append(w.changed, w.Created...), entity)
	}
	w.Created = w.Created[:0]
	w.identifyFresh()
	return w.Body(entity).Slot
}

func (w *World) addCreatedToFresh() {
	for _, entity := range w.Created {
		if w.Entities.Valid(entity) && w.Slots[entity.Id()] == 0 {
			if t, _ := w.Locate(entity); t.NeedsID {
				w.fresh = append(w.fresh, entity)
			}
		}
	}
}

func (w *World) identifyFresh() {
	w.fresh = w.ByBirth(w.fresh)
	for _, entity := range w.fresh {
		w.Slots[entity.Id()] = w.Store.Add(uint64(entity))
		w.WithID++
	}
}

// ByBirth sorts valid entities in the order of creation, and drops repeats.
func (w *World) ByBirth(entities []donburi.Entity) []donburi.Entity {
	slices.SortFunc(entities, func(a, b donburi.Entity) int { return cmp.Compare(w.Born[a.Id()], w.Born[b.Id()]) })
	return slices.Compact(entities)
}

// MarkChanged asks for an entity to be read, even under ManualChanges.
func (w *World) MarkChanged(entity donburi.Entity) {
	if !w.ManualChanges {
		return
	}
	w.changed = append(w.changed, entity)
	if w.OnChanged != nil {
		w.OnChanged(entity)
	}
}
