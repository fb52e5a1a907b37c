package components

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/store"
)

// Add gives an entity a component, unset, unless it has it. It is entry.AddComponent, but safe: see [Create].
func Add(entry *donburi.Entry, component donburi.IComponentType) { store.Add(entry, component) }

// Remove takes a component from an entity that has at least one other. It is entry.RemoveComponent, but safe: see [Create].
func Remove(entry *donburi.Entry, component donburi.IComponentType) { store.Remove(entry, component) }
