package shadow

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Restorer is told what Rewind and Apply do to entities.
type Restorer interface {
	// Release comes first, for each entity whose identity may change.
	Release(entity donburi.Entity)
	// Dismiss is for an entity that was not in the shadow at the epoch.
	Dismiss(entity donburi.Entity)
	// Bind is for an entity that now has an identity, and the components that go with it.
	Bind(entity donburi.Entity, as Identity, born uint64)
	// Made is for an entity that has had to be created. It was once another, unless that is Null.
	Made(entity, was donburi.Entity)
	// Wrote is for each entity whose components were written.
	Wrote(entity donburi.Entity)
}

// joinedSince lists the entities that took their rows after an epoch, until the next call.
func (sh *Shadow) joinedSince(epoch undo.Epoch) []*handle {
	clear(sh.joined)
	sh.joined = sh.joined[:0]
	for _, g := range sh.groups {
		g.members.Since(epoch, &g.rewound)
		for _, row := range g.rewound.List {
			if who := g.members.Values[row].handle; who != nil {
				sh.joined = append(sh.joined, who)
			}
		}
		g.rewound.Clear()
	}
	return sh.joined
}

// RemoveYounger removes the entities that joined after an epoch and are not
// among the first to be born. It reports whether there were any.
func (sh *Shadow) RemoveYounger(epoch undo.Epoch, births uint64) (removed bool) {
	for _, who := range sh.joinedSince(epoch) {
		if who.born > births {
			sh.world.Remove(who.entity)
			removed = true
		}
	}
	return removed
}

// Rewind returns the shadow, which must be up to date, to an epoch. Apply then does the same for the world.
func (sh *Shadow) Rewind(to undo.Epoch, r Restorer) {
	joined := sh.joinedSince(to)
	for _, who := range joined {
		sh.clearLocation(sh.location(who.entity))
		who.wanted = false
		r.Release(who.entity)
	}
	for _, g := range sh.groups {
		g.members.Since(to, &g.free)
		g.members.Rewind(to, &g.rewound)
	}
	sh.eachRewound(func(g *group, row int32) { g.members.Values[row].wanted = true })
	for _, g := range sh.groups {
		for i, c := range g.columns {
			c.Rewind(to, &g.stale[i])
			g.rewound.AddAll(g.stale[i].List)
		}
	}
	for _, who := range joined {
		if !who.wanted {
			r.Dismiss(who.entity)
		}
	}
}

func (sh *Shadow) eachRewound(visit func(g *group, row int32)) {
	for _, g := range sh.groups {
		for _, row := range g.rewound.List {
			if g.members.Values[row].handle != nil {
				visit(g, row)
			}
		}
	}
}

// Apply writes what Rewind or Read changed to the world. Only the first known
// kinds were followed at the time, so only those are taken away from entities.
func (sh *Shadow) Apply(known int, r Restorer) {
	sh.eachRewound(func(g *group, row int32) {
		who := &g.members.Values[row]
		table, at, located := sh.cachedPlace(who.entity)
		if !located {
			table, at, located = sh.relocate(g, row, known, r)
		}
		for i, c := range g.columns {
			if !located || g.stale[i].Has(row) {
				c.apply(row, sh.view, table, at)
			}
		}
		if !located {
			r.Bind(who.entity, who.Identity, who.born)
		}
		r.Wrote(who.entity)
	})
	for _, g := range sh.groups {
		g.rewound.Clear()
		for i := range g.stale {
			g.stale[i].Clear()
		}
	}
}

// relocate finds a row's entity, or makes it, and reports whether it had a location.
func (sh *Shadow) relocate(g *group, row int32, known int, r Restorer) (table, at int, located bool) {
	who := &g.members.Values[row]
	if !sh.world.Valid(who.entity) {
		was := who.remains.Entity
		sh.recreate(who.handle, g)
		r.Made(who.entity, was)
	}
	loc := sh.location(who.entity)
	located = loc.group != nil
	if !located {
		*loc = location{group: g, row: row, identified: who.Stage == Identified}
		sh.fit(sh.world.Entry(who.entity), g, known)
	}
	table, at = sh.view.Locate(who.entity)
	return table, at, located
}

// recreate creates an entity with what remains of it, and a group's components.
func (sh *Shadow) recreate(who *handle, g *group) {
	types := make([]donburi.IComponentType, 0, len(g.kinds))
	for _, kind := range g.kinds {
		types = append(types, kind.Type)
	}
	if len(types)+len(who.remains.Types) == 0 {
		types = append(types, sh.kinds.Placeholder)
	}
	who.entity, who.remains = who.remains.Revive(sh.world, types), store.Remains{}
}

// fit gives an entity a group's components, and no others of the known kinds.
func (sh *Shadow) fit(entry *donburi.Entry, g *group, known int) {
	if table, _ := sh.view.Locate(entry.Entity()); sh.groupOfTable(table) == g {
		return
	}
	for _, kind := range g.kinds {
		store.Add(entry, kind.Type)
	}
	for _, kind := range sh.kinds.List[:known] {
		if entry.HasComponent(kind.Type) && !slices.Contains(g.kinds, kind) {
			sh.Strip(entry, kind.Type)
		}
	}
}

// Strip removes a component, even if it is the entity's last.
func (sh *Shadow) Strip(entry *donburi.Entry, component donburi.IComponentType) {
	if len(entry.Archetype().ComponentTypes()) == 1 {
		store.Add(entry, sh.kinds.Placeholder)
	}
	store.Remove(entry, component)
}

// Forget gives up the way back to anything before an epoch.
func (sh *Shadow) Forget(oldest undo.Epoch) {
	for _, g := range sh.groups {
		g.members.Forget(oldest)
		for _, c := range g.columns {
			c.Forget(oldest)
		}
	}
}

// Bytes returns the size of the remembered past.
func (sh *Shadow) Bytes() (bytes int) {
	for _, g := range sh.groups {
		bytes += g.members.Bytes()
		for _, c := range g.columns {
			bytes += c.Bytes()
		}
	}
	return bytes
}
