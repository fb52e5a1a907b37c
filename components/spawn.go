package components

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/storage/store"
)

// Create is world.Entry(world.Create(types...)), but safe: Donburi v1.15.7
// panics on creating a set of components that an entity first reached through
// AddComponent or RemoveComponent. A type that is given twice counts once.
func Create(world donburi.World, types ...donburi.IComponentType) *donburi.Entry {
	return store.Create(world, types)
}

// SpawnStatic creates a body that does not move, with any extra components unset.
func SpawnStatic(world donburi.World, pos geom.Vec2, collider ColliderData, extra ...donburi.IComponentType) *donburi.Entry {
	entry := spawn(world, pos, extra, Collider)
	Collider.SetValue(entry, collider)
	return entry
}

// SpawnDynamic creates a body that falls and collides, with any extra components unset.
func SpawnDynamic(world donburi.World, pos geom.Vec2, collider ColliderData, extra ...donburi.IComponentType) *donburi.Entry {
	return SpawnStatic(world, pos, collider, append(slices.Clip(extra), Vel)...)
}

// SpawnKinematic creates a body that moves at vel, with any extra components unset.
func SpawnKinematic(world donburi.World, pos, vel geom.Vec2, collider ColliderData, extra ...donburi.IComponentType) *donburi.Entry {
	entry := SpawnStatic(world, pos, collider, append(slices.Clip(extra), Vel, Kinematic)...)
	Vel.SetValue(entry, vel)
	return entry
}

// SpawnTilemap creates a static level whose top-left corner is at pos. With
// [Vel] among the extra components it is a dynamic ship.
func SpawnTilemap(world donburi.World, pos geom.Vec2, tilemap TilemapData, extra ...donburi.IComponentType) *donburi.Entry {
	entry := spawn(world, pos, extra, Tilemap)
	Tilemap.SetValue(entry, tilemap)
	return entry
}

func spawn(world donburi.World, pos geom.Vec2, extra []donburi.IComponentType, shapes donburi.IComponentType) *donburi.Entry {
	entry := Create(world, append([]donburi.IComponentType{Pos, shapes}, extra...)...)
	Pos.SetValue(entry, pos)
	return entry
}
