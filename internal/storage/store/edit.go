// Package store is the one adapter to Donburi's storage: the fast walk over
// it, and every workaround that it needs.
package store

import (
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Create makes an entity with the given components, each once.
func Create(world donburi.World, types []donburi.IComponentType) *donburi.Entry {
	// Donburi keeps the slice as the archetype's layout and later appends to it.
	distinct := make([]donburi.IComponentType, 0, len(types))
	for _, t := range types {
		if !slices.Contains(distinct, t) {
			distinct = append(distinct, t)
		}
	}
	distinct = slices.Clip(distinct)
	for i, archetype := range world.Archetypes() {
		if archetype.LayoutMatches(distinct) {
			mendRowCounter(world, i)
			break
		}
	}
	makeRoom(world, distinct...)
	return world.Entry(world.Create(distinct...))
}

// Add gives an entity a component, unset, if it lacks it.
func Add(entry *donburi.Entry, t donburi.IComponentType) {
	makeRoom(entry.World, t)
	entry.AddComponent(t)
	mendArchetypeOf(entry)
}

// Remove takes a component from an entity that has at least one other.
func Remove(entry *donburi.Entry, t donburi.IComponentType) {
	entry.RemoveComponent(t)
	mendArchetypeOf(entry)
}

// makeRoom lets components be stored in any archetype, a new one included. Donburi
// only doubles its room for 256, which is too little if a component is first used in the 513th.
func makeRoom(world donburi.World, types ...donburi.IComponentType) {
	for _, t := range types {
		tables := (*[][]unsafe.Pointer)(unsafe.Pointer(world.StorageAccessor().Components.Storage(t)))
		if short := len(world.Archetypes()) + 1 - len(*tables); short > 0 {
			*tables = append(*tables, make([][]unsafe.Pointer, short)...)
		}
	}
}

func mendArchetypeOf(entry *donburi.Entry) {
	mendRowCounter(entry.World, slices.Index(entry.World.Archetypes(), entry.Archetype()))
}

// mendRowCounter sets the counter from which Donburi numbers an archetype's
// next row. It starts one too high in an archetype that was first reached by
// adding or removing a component, and the next Create there panics.
func mendRowCounter(world donburi.World, archetype int) {
	storage := world.StorageAccessor()
	setCounter(storage.Components.PushComponents, storage.Components.Move, archetype, storage.Archetypes[archetype].Count()-1)
}

// setCounter is generic only so that it can name Donburi's internal index types.
func setCounter[A, R ~int](raise func([]donburi.IComponentType, A) R, move func(from, to A), archetype, want int) {
	for counter := int(raise(nil, A(archetype))); counter > want; counter-- {
		move(A(archetype), -1)
	}
}
