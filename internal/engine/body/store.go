// Package body holds the bodies between ticks, on flat slices and knowing nothing of Donburi.
//
// Every field is saved, rebuilt from saved fields, or scratch, and says which.
// No result depends on a body's slot or on the shape of an index: whatever is
// visited in order is in the order of ids.
package body

import (
	"cmp"
	"slices"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/broad"
	"github.com/ballast/ballast/internal/engine/exact"
	"github.com/ballast/ballast/internal/engine/shape"
)

// Config is what stays the same for the life of a Store.
type Config struct {
	Gravity      geom.Vec2
	TickRate     int
	NoSleep      bool
	Bounds       geom.Rect              // the zero Rect is no bounds
	Filter       func(a, b uint64) bool // by keys, the older body first; nil lets all pairs meet
	CheckOptions func(*Options) Fault   // returns the first bad one
}

// Table is the part of a Store that says where its bodies are and how they move. Its methods change nothing.
type Table struct {
	// By slot; the first is unused. The Defragmenter must know of all that is kept by slot.
	Bodies      []Body
	Last        []LastTick
	Cold        []Cold
	Poses       []Pose       // nil until some body needs one
	JointStates []JointState // likewise
	SolverIndex []int32      // scratch: see package step; 0 for a body that is not in the awake set
	SweptBoxes  []broad.Box  // rebuilt on each tick for the awake set, or ahead of it by Coast

	// Rebuilt. They are in the order of ids.
	Frames []Slot // the present bodies that have a frame with an area
	Joints []Slot // the bodies whose entities have an unbroken joint
	Mounts []Slot // the present bodies that name a parent
	Fields []Slot // the present bodies that have a fluid or an attractor
	Faults []Slot // the bodies that have a bad value

	slots map[ID]Slot
}

// Store holds the bodies of one world.
type Store struct {
	Config       Config
	ShortcutsOff Shortcuts // those that a test has turned off, before the first tick
	DT           float64   // s: the length of the tick in hand, or of the last that was not stopped; it follows from Clock
	InBounds     broad.Box // where a body has nothing to report: within the range of the numbers, and Config.Bounds
	Tick         uint64    // saved: how many have been stepped
	LastID       ID        // saved
	Clock        Clock     // saved
	Moves        uint64    // counts the ticks that were not stopped; only a history keeps it, and uses its differences

	Table

	// Rebuilt.
	FramesChanged bool // since its one reader last cleared it
	AnySoft       bool // some cached contact has been Soft, at some time
	Index         Index
	Definitions   Definitions
	ContactCache  ContactCache
	Dirty         DirtyLists

	awake      awakeSet
	freeSlots  []Slot
	removed    []Slot // they keep their slots until the next tick has ended their contacts
	anyRevived bool   // scratch: during a restore, freeSlots lists some that are in use
}

// NewStore returns an empty store. The configuration must be valid.
func NewStore(config Config) *Store {
	s := &Store{Config: config, DT: 1 / float64(config.TickRate), Clock: FullSpeed(), Table: Table{slots: map[ID]Slot{}}}
	s.Index.store, s.Definitions.check = s, config.CheckOptions
	s.Index.Invalidate()
	inBounds := geom.Rect{}.Grow(exact.MaxPos)
	if config.Bounds != (geom.Rect{}) {
		inBounds = geom.Rect{Min: inBounds.Clamp(config.Bounds.Min), Max: inBounds.Clamp(config.Bounds.Max)}
	}
	s.InBounds = broad.BoxOf(inBounds)
	none := DefaultOptions()
	s.addSlot(s.Definitions.Acquire(&shape.Collider{}, &none))
	return s
}

// Add makes an inactive body with the next id.
func (s *Store) Add(key uint64) Slot {
	s.LastID++
	return s.insert(s.LastID, key)
}

// addSlot adds a free slot. Those share the empty definition of the first.
func (s *Store) addSlot(empty *Definition) {
	s.Bodies = append(s.Bodies, Body{Definition: empty, Slot: Slot(len(s.Bodies))})
	s.Last, s.Cold = append(s.Last, LastTick{}), append(s.Cold, Cold{})
	if s.Poses != nil {
		s.Poses = append(s.Poses, Pose{})
	}
	if s.JointStates != nil {
		s.JointStates = append(s.JointStates, JointState{})
	}
	s.SolverIndex, s.SweptBoxes = append(s.SolverIndex, 0), append(s.SweptBoxes, broad.Nowhere())
}

func (s *Store) insert(id ID, key uint64) Slot {
	slot := Slot(len(s.Bodies))
	if last := len(s.freeSlots) - 1; last >= 0 {
		slot, s.freeSlots = s.freeSlots[last], s.freeSlots[:last]
	} else {
		s.addSlot(s.Bodies[0].Retain())
	}
	s.Bodies[slot].ID, s.Bodies[slot].Key, s.slots[id] = id, key, slot
	s.MarkDirty(slot)
	return slot
}

// Remove takes a body out. It keeps its slot until the next tick has ended its contacts.
func (s *Store) Remove(slot Slot) {
	s.Bodies[slot].Flags |= Removed
	s.removed = append(s.removed, slot)
	s.Reclassify(slot)
}

// Erase frees a body's slot. AwakeSet must be called before the slot is used again.
func (s *Store) Erase(slot Slot) {
	b := &s.Bodies[slot]
	b.Flags |= Removed
	s.SetContacts(b, nil)
	s.Reclassify(slot)
	s.awake.remove(b)
	s.Definitions.Assign(b, s.Bodies[0].Retain())
	delete(s.slots, b.ID)
	s.MarkDirty(slot)
	*b = Body{Definition: b.Definition, Slot: slot, Marks: b.Marks & dirty}
	s.Last[slot], s.Cold[slot] = LastTick{}, Cold{}
	s.setRotation(b, Rotation{})
	s.setJointState(slot, &JointState{})
	s.freeSlots = append(s.freeSlots, slot)
}

// EndTick frees the bodies that were removed before the tick, and counts it.
func (s *Store) EndTick() {
	for _, slot := range s.removed {
		s.Erase(slot)
	}
	// New bodies take the lowest first, so that the order of ids stays close to that of memory.
	sortDescending(s.freeSlots[len(s.freeSlots)-len(s.removed):])
	s.removed = s.removed[:0]
	s.AwakeSet()
	s.Index.Invalidate()
	s.Tick++
}

func sortDescending(slots []Slot) {
	slices.SortFunc(slots, func(a, b Slot) int { return cmp.Compare(b, a) })
}

// Find returns the body with an id, or else the one in slot 0, which is never Present.
func (s *Table) Find(id ID) *Body { return &s.Bodies[s.slots[id]] }

// FindNear is Find with a guess at the slot, which spares the map if it is right.
func (s *Table) FindNear(id ID, guess Slot) *Body {
	if int(guess) < len(s.Bodies) && s.Bodies[guess].ID == id && id != 0 {
		return &s.Bodies[guess]
	}
	return s.Find(id)
}

// Len returns the number of bodies of any kind.
func (s *Table) Len() int { return len(s.slots) }

// CompareIDs orders slots by the ids of their bodies.
func (s *Table) CompareIDs(a, b Slot) int { return cmp.Compare(s.Bodies[a].ID, s.Bodies[b].ID) }

// Meets reports whether layers and the game's filter let two bodies meet.
func (s *Store) Meets(a, b *Body) bool {
	if !a.Layers().Meets(b.Layers()) {
		return false
	}
	if a.ID > b.ID {
		a, b = b, a
	}
	return s.Config.Filter == nil || s.Config.Filter(a.Key, b.Key)
}
