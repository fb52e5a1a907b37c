package store

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// Remains is what is needed to bring a removed entity back. The zero Remains has no components.
type Remains struct {
	Entity donburi.Entity // what it was
	Types  []donburi.IComponentType

	values   []unsafe.Pointer
	onCreate *[]func(donburi.World, donburi.Entity) // the world's own list
}

// Keep returns the remains of an entity that is about to be removed. They share its
// components, and so see what later OnRemove callbacks write. Its links in a hierarchy are left out, since they go stale.
func Keep(entry *donburi.Entry) Remains {
	types := entry.Archetype().ComponentTypes()
	r := Remains{Entity: entry.Entity(), Types: make([]donburi.IComponentType, 0, len(types)), values: make([]unsafe.Pointer, 0, len(types))}
	for _, t := range types {
		if t != parentLink && t != childLinks {
			r.Types, r.values = append(r.Types, t), append(r.values, entry.Component(t))
		}
	}
	r.onCreate = (*[]func(donburi.World, donburi.Entity))(unsafe.Add(unsafe.Pointer(entry.World), onCreateOffset))
	return r
}

// Revive creates an entity from its remains and some more components.
//
// Donburi runs the OnCreate callbacks before a component can be set, and setting one afterwards
// would undo their work, such as acquiring a sprite. So they are held back until the values are in place.
func (r *Remains) Revive(world donburi.World, more []donburi.IComponentType) donburi.Entity {
	if r.onCreate == nil {
		return Create(world, more).Entity()
	}
	if len(r.Types)+len(more) == 0 {
		return donburi.Null // it had nothing but links
	}
	callbacks := *r.onCreate
	*r.onCreate = nil
	entry := Create(world, slices.Concat(r.Types, more))
	*r.onCreate = callbacks
	for i, t := range r.Types {
		entry.SetComponent(t, r.values[i])
	}
	Unlink(entry)
	entity := entry.Entity()
	for _, callback := range callbacks {
		callback(entry.World, entity)
	}
	return entity
}

var onCreateOffset = offsetOf[[]func(donburi.World, donburi.Entity)](reflect.TypeOf(donburi.Entry{}.World).Elem(), "createCallbacks")

// offsetOf returns where one of Donburi's structs keeps an unexported field of type T.
func offsetOf[T any](owner reflect.Type, name string) uintptr {
	field, ok := owner.FieldByName(name)
	if !ok || field.Type != reflect.TypeFor[T]() {
		panic(unknownVersion)
	}
	return field.Offset
}

const unknownVersion = "ballast: this version of Donburi stores components in a way that Ballast does not know; require github.com/yohamta/donburi v1.15.7"
