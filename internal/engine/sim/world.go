package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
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
	Bodies []Body  // by slot; the first is unused. Defragment must know of all that is kept by slot
	Extras []Extra // by slot
	trails []trail // by slot
	Events []Event // scratch: those of the last tick

	Crew    *parallel.Pool
	dt      float64   // s
	fall    geom.Vec2 // px/s: what the world's gravity adds in a tick
	bounded bool
	field   broad.Box // where a body has nothing to report: in range, and in the bounds

	// Rebuilt.
	slots     map[ID]Slot
	freeSlots []Slot
	builds    buildPool
	touches   touchPool
	frames    slotSet
	joints    slotSet
	mounts    slotSet
	faults    slotSet
	gone      []Slot
	roster    roster
	index     index

	// Scratch.
	journals      journals
	uses          []tiles.Use
	edits         edits
	defragmenting defragmenting
	tick
}

// NewWorld returns an empty world. The configuration must be valid.
func NewWorld(config Config) *World {
	w := &World{
		Config: config,
		Crew:   parallel.New(config.Workers),
		dt:     1 / float64(config.TickRate),
		slots:  map[ID]Slot{},
	}
	w.workers = make([]worker, w.Crew.Chunks(math.MaxInt))
	for i := range w.workers {
		w.workers[i].w = w
	}
	w.index.stale.Store(true)
	field := geom.Rect{}.Grow(exact.MaxPos)
	if w.bounded = config.Bounds != (geom.Rect{}); w.bounded {
		field = geom.Rect{Min: field.Clamp(config.Bounds.Min), Max: field.Clamp(config.Bounds.Max)}
	}
	w.fall, w.field = config.Gravity.Scale(w.dt), broad.BoxOf(field)
	none := DefaultOptions()
	w.addSlot(w.builds.acquire(&shape.Collider{}, &none))
	return w
}

// Add makes an inert body with the next id.
func (w *World) Add(key uint64) Slot {
	w.LastID++
	return w.insert(w.LastID, key)
}

// addSlot adds a free slot. Those have the build of the first.
func (w *World) addSlot(none *build) {
	w.Bodies, w.Extras = append(w.Bodies, Body{build: none, slot: Slot(len(w.Bodies))}), append(w.Extras, Extra{})
	w.trails, w.moverAt = append(w.trails, trail{}), append(w.moverAt, 0)
	w.tracker.Fit(len(w.Bodies))
}

func (w *World) insert(id ID, key uint64) Slot {
	slot := Slot(len(w.Bodies))
	if last := len(w.freeSlots) - 1; last >= 0 {
		slot, w.freeSlots = w.freeSlots[last], w.freeSlots[:last]
	} else {
		w.addSlot(w.Bodies[0].shared())
	}
	w.Bodies[slot].ID, w.Bodies[slot].Key, w.slots[id] = id, key, slot
	w.note(slot)
	return slot
}

// erase frees a body's slot. The roster must be brought up to date before the next insert.
func (w *World) erase(slot Slot) {
	b := &w.Bodies[slot]
	b.Flags |= Gone
	w.setTouches(b, nil)
	w.file(slot)
	w.unlist(slot)
	w.rebuild(b, w.Bodies[0].shared())
	delete(w.slots, b.ID)
	w.note(slot)
	*b, w.trails[slot], w.Extras[slot] = Body{build: b.build, slot: slot, marks: b.marks & inJournals}, trail{}, Extra{}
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
