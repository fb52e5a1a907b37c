package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/crew"
	"github.com/ballast/ballast/internal/tiles"
)

// Config is what stays the same for the life of a World.
type Config struct {
	Gravity  geom.Vec2
	TickRate int
	NoSleep  bool
	Bounds   geom.Rect              // the zero Rect is no bounds
	Filter   func(a, b uint64) bool // by keys, the older body first; nil lets all pairs meet
	Workers  int
}

// World holds bodies and steps them.
type World struct {
	Config Config
	Tick   uint64  // saved: how many have been stepped
	LastID ID      // saved
	Bodies []Body  // by slot; the first is unused
	Extras []Extra // by slot
	Events []Event // scratch: those of the last tick

	Crew *crew.Crew
	dt   float64 // s

	// Rebuilt.
	slots     map[ID]Slot
	freeSlots []Slot
	options   optionsPool
	touches   touchPool
	frames    slotSet
	joints    slotSet
	mounts    slotSet
	faults    slotSet
	gone      []Slot
	roster    roster
	index     index

	// Scratch.
	journals [Journals][]Slot
	uses     []tiles.Use
	edits    edits
	tick
}

// NewWorld returns an empty world. The configuration must be valid.
func NewWorld(config Config) *World {
	w := &World{
		Config: config,
		Crew:   crew.New(config.Workers),
		Bodies: make([]Body, 1),
		Extras: make([]Extra, 1),
		dt:     1 / float64(config.TickRate),
		slots:  map[ID]Slot{},
	}
	w.workers = make([]worker, w.Crew.Shares(math.MaxInt))
	for i := range w.workers {
		w.workers[i].w = w
	}
	w.index.stale.Store(true)
	none := DefaultOptions()
	w.Bodies[0].options = w.options.acquire(&none)
	return w
}

// Add makes an inert body with the next id.
func (w *World) Add(key uint64) Slot {
	w.LastID++
	return w.insert(w.LastID, key)
}

func (w *World) insert(id ID, key uint64) Slot {
	slot := Slot(len(w.Bodies))
	if last := len(w.freeSlots) - 1; last >= 0 {
		slot, w.freeSlots = w.freeSlots[last], w.freeSlots[:last]
	} else {
		w.Bodies, w.Extras = append(w.Bodies, Body{}), append(w.Extras, Extra{})
	}
	b := &w.Bodies[slot]
	b.ID, b.Key, b.options = id, key, w.Bodies[0].options
	b.options.users++
	w.slots[id] = slot
	w.note(slot)
	return slot
}

// erase frees a body's slot. The roster must be brought up to date before the next insert.
func (w *World) erase(slot Slot) {
	b := &w.Bodies[slot]
	b.Flags |= Gone
	w.touches.resize(&b.touches, 0)
	w.file(slot)
	w.unlist(slot)
	w.options.release(b.options)
	delete(w.slots, b.ID)
	w.note(slot)
	*b, w.Extras[slot] = Body{noted: b.noted}, Extra{}
	w.freeSlots = append(w.freeSlots, slot)
}

// Find returns the slot of the body with an id, or 0.
func (w *World) Find(id ID) Slot { return w.slots[id] }

// Len returns the number of bodies of any kind.
func (w *World) Len() int { return len(w.slots) }

// Faults returns the bodies that are set aside, by id.
func (w *World) Faults() []Slot { return w.faults }

// Frames returns the present bodies that have a frame with an area, by id.
func (w *World) Frames() []Slot { return w.frames }

// Joints returns the bodies that carry an unbroken joint, by id.
func (w *World) Joints() []Slot { return w.joints }

// Mass returns a body's own mass.
func (b *Body) Mass() float64 { return b.mass }

func (w *World) byID(a, b Slot) int { return cmp.Compare(w.Bodies[a].ID, w.Bodies[b].ID) }

// slotSet is a few bodies, in the order of their ids.
type slotSet []Slot

func (w *World) include(set *slotSet, slot Slot, wanted bool) {
	at, found := slices.BinarySearchFunc(*set, slot, w.byID)
	if wanted && !found {
		*set = slices.Insert(*set, at, slot)
	} else if found && !wanted {
		*set = slices.Delete(*set, at, at+1)
	}
}

// Journals is how many readers can each follow which bodies have changed.
const Journals = 2

const allJournals = 1<<Journals - 1

// note records that a slot's saved state may have changed.
func (w *World) note(slot Slot) {
	if b := &w.Bodies[slot]; b.noted != allJournals {
		w.noteAfresh(b, slot)
	}
}

func (w *World) noteAfresh(b *Body, slot Slot) {
	for i := range w.journals {
		if b.noted&(1<<i) == 0 {
			w.journals[i] = append(w.journals[i], slot)
		}
	}
	b.noted = allJournals
}

// Changed returns the slots whose saved state may have changed since the last
// call for the same journal, in no fixed order. A slot may since have been
// freed, when its ID is zero, or reused. The slice lasts until the next change.
func (w *World) Changed(journal int) []Slot {
	changed := w.journals[journal]
	for _, slot := range changed {
		w.Bodies[slot].noted &^= 1 << journal
	}
	w.journals[journal] = changed[:0]
	return changed
}
