package rollback

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/plugin"
)

// Cause is why a hook given to [OnRebuild] is called for an entity.
type Cause uint8

// The causes.
const (
	// BroughtBack is for a removed entity that a restore has created again. Its
	// unregistered components are as its removal, and then any OnCreate callbacks, left them.
	BroughtBack = Cause(save.BroughtBack)
	// Loaded is for an entity that a load has created, with only what the snapshot holds.
	Loaded = Cause(save.Loaded)
	// Overwritten is for an entity that a load has kept. Its unregistered components are as they were before.
	Overwritten = Cause(save.Overwritten)
)

// OnRebuild has a hook called for each entity that is brought back or loaded, so that the game
// can rebuild what does not roll back, such as a sprite. The calls come in the order of ids, once the whole
// world is in place; children with no id that come back are last.
//
// A hook may add unregistered components and entities with no id, but must not change what rolls back.
// Once there is one, a load that removes an entity removes its children with no id too.
func OnRebuild(physics *plugin.Physics, hook func(entry *donburi.Entry, why Cause)) {
	if hook == nil {
		misuse("rollback.OnRebuild was given no function")
	}
	world := worldOf(physics)
	world.OnRebuild = append(world.OnRebuild, func(entry *donburi.Entry, why save.Cause) { hook(entry, Cause(why)) })
}

// AfterRestore has a hook called once at the end of each restore and each load, after
// those of [OnRebuild]. It must not change what rolls back.
func AfterRestore(physics *plugin.Physics, hook func(loaded bool)) {
	if hook == nil {
		misuse("rollback.AfterRestore was given no function")
	}
	world := worldOf(physics)
	world.AfterRestore = append(world.AfterRestore, hook)
}

// CheckLoad has each of a snapshot's values of a registered component checked, in the order of ids,
// after any migration and before the load changes anything. An error refuses the load, whose own error wraps it.
func CheckLoad[T any](physics *plugin.Physics, component *donburi.ComponentType[T], check func(id components.ID, value *T) error) {
	if check == nil {
		misuse("rollback.CheckLoad(%s) was given no function", component.Name())
	}
	err := shadow.AddCheck(worldOf(physics).Kinds(), component, func(id uint64, value *T) error { return check(components.ID(id), value) })
	if err != nil {
		misuse("rollback.CheckLoad(%s): %v", component.Name(), err)
	}
}
