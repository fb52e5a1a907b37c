package state

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/sim"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/undo"
)

// History is a copy of a World as of the last save, with the way back to earlier ones.
type History struct {
	world    *World
	entities *follower
	bodies   *sim.Archive // nil before the first save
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
	LastID sim.ID
	Random uint64
}

func (w *World) counters() counters { return counters{w.Sim.Tick, w.Sim.LastID, w.Random} }

// NewHistory returns an empty history, which takes the place of any earlier one.
func (w *World) NewHistory() *History {
	h := &History{world: w, entities: w.newFollower()}
	w.kept.history = h
	w.attach(sim.ArchiveJournal, h.entities)
	return h
}

// Retired reports whether another history has taken h's place.
func (h *History) Retired() bool { return h.world.kept.history != h }

// Save records the world as it is.
func (h *History) Save() Mark {
	if h.bodies == nil {
		h.bodies = sim.NewArchive(h.world.Sim)
	}
	h.entities.update(h.bodies.Update(h.entities.Now))
	h.entities.Now++
	return Mark{h.world.counters(), h.entities.Now - 1, h.world.births, len(h.world.kept.kinds.List)}
}

// Forget gives up the saves before one.
func (h *History) Forget(oldest Mark) {
	h.bodies.Forget(oldest.epoch)
	h.entities.Forget(oldest.epoch)
}

// Bytes returns the size of what is kept in order to go back.
func (h *History) Bytes() int {
	if h.bodies == nil {
		return 0
	}
	return h.bodies.Bytes() + h.entities.Bytes()
}

// Restore returns the world to a save, and gives up those after it.
func (h *History) Restore(to Mark) {
	w := h.world
	h.entities.DiffOnly = true
	untilQuiet(func() bool {
		h.entities.update(h.bodies.Skim(h.entities.Now))
		return h.entities.RemoveYounger(to.epoch, to.births)
	})
	h.entities.DiffOnly = false
	r := restorer{h.entities}
	h.entities.Rewind(to.epoch, r)
	for _, slot := range h.bodies.Rewind(to.epoch, to.Tick, to.LastID) {
		if b := &w.Sim.Bodies[slot]; w.ManualChanges && b.ID != 0 && b.Flags&sim.Gone == 0 {
			w.Name(donburi.Entity(b.Key)) // the save may hold a write that had yet to be read
		}
	}
	w.Random = to.Random
	h.entities.Apply(to.kinds, r)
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

// restorer keeps a World's own books while a mirror changes its entities.
type restorer struct{ *follower }

func (r restorer) Release(entity donburi.Entity) {
	w := r.world
	if w.slots[entity.Id()] != 0 {
		w.slots[entity.Id()] = 0
		w.numbered--
	}
	// The checksum takes a final id on trust, so it must look at this entity afresh.
	if sum := w.kept.followers[sim.ChecksumJournal]; sum != nil {
		sum.Drop(entity)
	}
}

// Dismiss takes from an entity that is older than the save whatever has since given it an id.
func (r restorer) Dismiss(entity donburi.Entity) {
	entry := r.world.Entities.Entry(entity)
	for _, c := range numberingComponents() {
		if entry.HasComponent(c) {
			r.Strip(entry, c)
		}
	}
}

// numberingComponents returns those that call for an id.
func numberingComponents() [6]donburi.IComponentType {
	return [...]donburi.IComponentType{
		components.Collider, components.Tilemap, components.Frame, components.Mount, components.Joint, components.Rollback,
	}
}

func (r restorer) Bind(entity donburi.Entity, as shadow.Identity, born uint64) {
	w := r.world
	w.born[entity.Id()] = born
	if as.Stage == shadow.Identified {
		slot := w.Sim.Find(sim.ID(as.ID))
		w.slots[entity.Id()], w.Sim.Bodies[slot].Key = slot, uint64(entity)
		w.numbered++
	} else {
		r.unnumbered = append(r.unnumbered, entity)
	}
}

func (r restorer) Wrote(entity donburi.Entity) { r.world.Name(entity) }

// finish rebuilds the list of entities that get their ids as soon as any is asked for.
func (r restorer) finish() {
	w := r.world
	w.created = slices.DeleteFunc(w.created, func(entity donburi.Entity) bool {
		_, followed := r.IdentityOf(entity)
		return followed || !w.Entities.Valid(entity)
	})
	r.unnumbered = w.byBirth(slices.DeleteFunc(r.unnumbered, func(entity donburi.Entity) bool { return !w.Entities.Valid(entity) }))
	for _, entity := range r.unnumbered {
		if as, _ := r.IdentityOf(entity); as.Stage == shadow.Created {
			w.created = append(w.created, entity)
		}
	}
}
