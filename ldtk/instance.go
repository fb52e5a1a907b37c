package ldtk

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

// Instance is a level that has been spawned. Its Collision is the level as it was at first: the tiles of now
// are in the [components.Tilemap] of Body.
type Instance struct {
	*Collision
	World donburi.World

	// Body has the tilemap, with the level's top-left corner at its Pos. A restore or a load can make it anew. For a
	// level of [Levels] this field follows.
	Body donburi.Entity

	// Either the instance keeps its own books, which do not roll back,
	owned   []donburi.Entity
	spawned map[*Entity]donburi.Entity

	// or it is a view of one place in a ledger.
	levels *Levels
	id     components.ID
}

// Entry returns the entry of Body, or nil once that is removed, and while the level is dormant.
func (in *Instance) Entry() *donburi.Entry {
	if in.levels != nil {
		p := in.place()
		if in.Body = donburi.Null; p == nil {
			return nil
		}
		if in.Body, _ = in.levels.physics.Entity(in.id); p.dormant {
			return nil
		}
	}
	return in.entry(in.Body)
}

// ID returns the stable id of the body of a level that [Levels] spawned, even if that is gone. For any other it is 0.
func (in *Instance) ID() components.ID { return in.id }

// Dormant reports whether the level is remembered but out of play: see [Tracking.Remember].
func (in *Instance) Dormant() bool {
	p := in.place()
	return p != nil && p.dormant
}

// Spawned returns what the [SpawnFunc] for an entity returned, or nil if it returned nothing or that has been
// removed. With [Project.Resolve], it follows a reference between entities.
func (in *Instance) Spawned(entity *Entity) *donburi.Entry {
	made, _ := in.made(entity)
	return in.entry(made)
}

// Gone reports whether the [SpawnFunc] for an entity returned something that has since been removed, such as a coin
// that was collected.
func (in *Instance) Gone(entity *Entity) bool {
	made, ok := in.made(entity)
	return ok && !in.World.Valid(made)
}

func (in *Instance) made(entity *Entity) (made donburi.Entity, ok bool) {
	p := in.place()
	if p == nil || entity == nil || entity.Layer.Level != in.Level {
		made, ok = in.spawned[entity]
		return made, ok
	}
	m := in.levels.ledger().memberFrom(in.levels.originIn(*p, entity))
	if m != nil {
		made, _ = in.levels.physics.Entity(m.id)
	}
	return made, m != nil
}

// Adopt has an entity removed, or remembered, along with the level. What a [SpawnFunc] returns is adopted already.
// Among [Levels], this takes it from any level that had it.
func (in *Instance) Adopt(entry *donburi.Entry) {
	if in.levels == nil {
		in.owned = append(in.owned, entry.Entity())
	} else if p := in.place(); p != nil {
		in.levels.give(entry, *p)
	}
}

// Release lets an entity of this level outlive it. For a level of [Levels], see [Levels.Release].
func (in *Instance) Release(entry *donburi.Entry) {
	if in.levels == nil {
		in.owned = slices.DeleteFunc(in.owned, func(entity donburi.Entity) bool { return entity == entry.Entity() })
	} else if m := in.levels.memberOf(entry.Entity()); m == nil || m.owner == in.id {
		in.levels.Release(entry.Entity())
	}
}

// Remove takes the level and the entities that it adopted out of the world, less any that are gone already.
func (in *Instance) Remove() {
	if in.levels != nil {
		if in.place() != nil {
			in.levels.remove(in.id)
			in.levels.tidy()
		}
		return
	}
	for _, entity := range append(in.owned, in.Body) {
		if in.World.Valid(entity) {
			in.World.Remove(entity)
		}
	}
	in.owned, in.spawned = nil, nil
}

// place returns nil unless the ledger has this level now. After a rollback its id can be another level's.
func (in *Instance) place() *place {
	if in.levels == nil {
		return nil
	}
	if p := in.levels.ledger().place(in.id); p != nil && p.level == in.Level {
		return p
	}
	return nil
}

func (in *Instance) entry(entity donburi.Entity) *donburi.Entry {
	if !in.World.Valid(entity) {
		return nil
	}
	return in.World.Entry(entity)
}
