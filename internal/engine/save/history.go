package save

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/storage/family"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/undo"
)

// History is a copy of a World as of the last save, with the way back to earlier ones.
type History struct {
	world    *World
	entities *tracker
	family   *family.Tree
	bodies   *archive // nil before the first save
}

// Mark names a save.
type Mark struct {
	counters
	epoch  undo.Epoch
	births uint64
	kinds  int
}

// counters is what is saved of a world besides its entities.
type counters struct {
	Tick   uint64
	LastID body.ID
	Random uint64
	Clock  body.Clock
	moves  uint64
}

func (w *World) counters() counters {
	return counters{w.Store.Tick, w.Store.LastID, w.Random, w.Store.Clock, w.Store.Moves}
}

// NewHistory returns an empty history, which takes the place of any earlier one.
func (w *World) NewHistory() *History {
	h := &History{world: w, entities: w.newTracker(), family: family.New(w.Entities, w.View, w.hasID)}
	w.history = h
	w.listen(forHistory, h.entities)
	return h
}

// Retired reports whether another history has taken h's place.
func (h *History) Retired() bool { return h.world.history != h }

// Save records the world as it is.
func (h *History) Save() Mark {
	if h.bodies == nil {
		h.bodies = newArchive(h.world.Store)
	}
	h.entities.update(h.bodies.update(h.entities.Now))
	h.entities.Now++
	h.family.Save(h.entities.Now)
	return Mark{h.world.counters(), h.entities.Now - 1, h.world.Births, len(h.world.kinds.List)}
}

// Forget gives up the saves before one.
func (h *History) Forget(oldest Mark) {
	h.bodies.forget(oldest.epoch)
	h.entities.Forget(oldest.epoch)
	h.family.Forget(oldest.epoch)
}

// Bytes returns the size of what is kept in order to go back.
func (h *History) Bytes() int {
	if h.bodies == nil {
		return 0
	}
	return h.bodies.bytes() + h.entities.Bytes()
}

// Restore returns the world to a save, and gives up those after it.
func (h *History) Restore(to Mark) {
	w := h.world
	h.family.Begin()
	h.entities.DiffOnly = true
	untilQuiet(func() bool {
		h.entities.update(h.bodies.diff(h.entities.Now))
		return h.entities.RemoveYounger(to.epoch, to.births) || h.family.RemoveYounger(to.epoch)
	})
	h.entities.DiffOnly = false
	r := restorer{h.entities}
	h.entities.Rewind(to.epoch, r)
	for _, slot := range h.bodies.rewind(to.epoch, &to.counters) {
		if b := &w.Store.Bodies[slot]; w.ManualChanges && b.ID != 0 && b.Flags&body.Removed == 0 {
			w.MarkChanged(donburi.Entity(b.Key)) // the save may hold a write that had yet to be read
		}
	}
	w.Random, w.log.Events = to.Random, w.log.Events[:0]
	h.entities.Apply(to.kinds, r)
	h.family.Rewind(to.epoch, w.TransformRegistered(), func(entity donburi.Entity) {
		w.arrivals = append(w.arrivals, arrival{entity: entity, cause: BroughtBack})
	})
	r.finish()
}

// untilQuiet repeats a round of removals until it removes nothing. They come
// before all else, because the game's OnRemove callbacks may change anything.
func untilQuiet(round func() (removed bool)) {
	const maxRounds = 100
	for range maxRounds {
		if !round() {
			return
		}
	}
	panic("ballast: an OnRemove callback creates a body each time that a restore or a load removes one: spawn from a system instead")
}

// restorer keeps a World's own books while a shadow copy changes its entities.
type restorer struct{ *tracker }

func (r restorer) Release(entity donburi.Entity) {
	w := r.world
	if w.Slots[entity.Id()] != 0 {
		w.Slots[entity.Id()] = 0
		w.WithID--
	}
	// The checksum's tracker assumes that an entity's id never changes, so it must forget this one.
	if sum := w.listeners[forChecksum]; sum != nil {
		sum.Drop(entity)
	}
}

// Dismiss takes from an entity that is older than the save whatever has since given it an id.
func (r restorer) Dismiss(entity donburi.Entity) {
	entry := r.world.Entities.Entry(entity)
	for _, c := range idComponents() {
		if entry.HasComponent(c) {
			r.Strip(entry, c)
		}
	}
}

// idComponents returns those that call for an id.
func idComponents() [7]donburi.IComponentType {
	return [...]donburi.IComponentType{
		components.Collider, components.Tilemap, components.Frame, components.Mount, components.Attractor, components.Joint, components.Rollback,
	}
}

func (r restorer) Bind(entity donburi.Entity, as shadow.Identity, born uint64) {
	w := r.world
	w.Born[entity.Id()] = born
	if as.Stage == shadow.Identified {
		b := w.Store.Find(body.ID(as.ID))
		w.Slots[entity.Id()], b.Key = b.Slot, uint64(entity)
		w.WithID++
	} else {
		r.awaitingID = append(r.awaitingID, entity)
	}
}

func (r restorer) Made(entity, was donburi.Entity) {
	cause := Loaded
	if was != donburi.Null {
		cause = BroughtBack
		r.world.history.family.Returned(entity, was)
	}
	r.world.arrivals = append(r.world.arrivals, arrival{entity: entity, cause: cause})
}

func (r restorer) Wrote(entity donburi.Entity) { r.world.MarkChanged(entity) }

// finish rebuilds the list of entities that get their ids as soon as any is asked for.
func (r restorer) finish() {
	w := r.world
	w.Created = slices.DeleteFunc(w.Created, func(entity donburi.Entity) bool {
		_, followed := r.IdentityOf(entity)
		return followed || !w.Entities.Valid(entity)
	})
	r.awaitingID = w.ByBirth(slices.DeleteFunc(r.awaitingID, func(entity donburi.Entity) bool { return !w.Entities.Valid(entity) }))
	for _, entity := range r.awaitingID {
		if as, _ := r.IdentityOf(entity); as.Stage == shadow.Created {
			w.Created = append(w.Created, entity)
		}
	}
}
