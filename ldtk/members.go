package ldtk

import (
	"iter"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

// Release frees an entity from its level, so that a chest that is carried off outlives its room. The room does not
// spawn another while it lasts. [Instance.Adopt] gives it to a level again.
//
// A [SpawnFunc] may release what it is about to return, such as the player.
func (l *Levels) Release(entity donburi.Entity) {
	if l.world.Valid(entity) && (l.spawning > 0 || l.memberOf(entity) != nil) {
		l.give(l.world.Entry(entity), place{})
	}
}

// Origin returns the entity of the project that an entity was spawned from, wherever it is now. It returns nil if
// no level spawned it, or if the project no longer has that entity.
func (l *Levels) Origin(entity donburi.Entity) *Entity {
	if m := l.memberOf(entity); m != nil {
		return l.catalogue.entity(m.origin)
	}
	return nil
}

// Origins yields each entity that has a [Levels.Origin] and is not in a dormant level, in the same order on every peer.
// Do not spawn or remove levels while it runs.
func (l *Levels) Origins() iter.Seq2[donburi.Entity, *Entity] {
	return func(yield func(donburi.Entity, *Entity) bool) {
		g := l.ledger()
		for _, m := range g.members {
			if owner := g.place(m.owner); owner != nil && owner.dormant {
				continue
			}
			entity, alive := l.physics.Entity(m.id)
			if from := l.catalogue.entity(m.origin); alive && from != nil && !yield(entity, from) {
				return
			}
		}
	}
}

// Owner returns the level that an entity will be removed or remembered with, or nil.
func (l *Levels) Owner(entity donburi.Entity) *Instance {
	if m := l.memberOf(entity); m != nil && m.owner != 0 {
		return l.instance(*l.ledger().place(m.owner))
	}
	return nil
}

// memberOf does not ask for the entity's id. That could hand one out, and drawing must not.
func (l *Levels) memberOf(entity donburi.Entity) *member {
	is := func(id components.ID) bool {
		found, ok := l.physics.Entity(id)
		return ok && found == entity
	}
	g := l.ledger()
	if id := l.ids[entity]; is(id) {
		return g.member(id)
	}
	for i, m := range g.members {
		if is(m.id) {
			if len(l.ids) > 2*len(g.members) {
				clear(l.ids)
			}
			l.ids[entity] = m.id
			return &g.members[i]
		}
	}
	return nil
}

func (l *Levels) originIn(p place, entity *Entity) origin {
	return origin{p.level, p.home(), l.catalogue.key(entity)}
}

// enrol returns an entity's record, or a new one. Only what has an id rolls back, so it gives the entity one.
func (l *Levels) enrol(entry *donburi.Entry) (m member, known bool) {
	if l.physics.ID(entry.Entity()) == 0 {
		components.Add(entry, components.Rollback)
	}
	id := l.physics.ID(entry.Entity())
	if m := l.ledger().member(id); m != nil {
		return *m, true
	}
	return member{id: id}, false
}

// give makes an entity a place's, or nobody's for the zero place.
func (l *Levels) give(entry *donburi.Entry, to place) {
	if !entry.Valid() {
		return
	}
	m, _ := l.enrol(entry)
	m.owner = to.body
	l.pause(&m, to.dormant)
	l.open().put(m)
}

// pause takes a member out of play, or puts it back. One that the game itself had disabled stays so.
func (l *Levels) pause(m *member, paused bool) {
	entry := l.entry(m.id)
	if entry == nil || m.paused == paused || paused && entry.HasComponent(components.Disabled) {
		return
	}
	m.paused = paused
	l.disable(entry, paused)
	if ship := l.ledger().place(m.id); ship != nil {
		l.setDormant(ship, paused)
	}
}

func (l *Levels) disable(entry *donburi.Entry, disabled bool) {
	if disabled {
		components.Add(entry, components.Disabled)
	} else if len(entry.Archetype().ComponentTypes()) > 1 { // Donburi has no entity without components
		components.Remove(entry, components.Disabled)
	}
	l.physics.Changed(entry.Entity())
}
