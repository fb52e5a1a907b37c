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
	// Dismiss is for an entity that was not in the mirror at the epoch.
	Dismiss(entity donburi.Entity)
	// Bind is for an entity that now has an identity, and the components that go with it.
	Bind(entity donburi.Entity, as Identity, born uint64)
	// Wrote is for each entity whose components were written.
	Wrote(entity donburi.Entity)
}

// joinedSince lists the entities that took their rows after an epoch, until the next call.
func (m *Shadow) joinedSince(epoch undo.Epoch) []*life {
	clear(m.joined)
	m.joined = m.joined[:0]
	for _, g := range m.groups {
		g.members.Since(epoch, &g.rewound)
		for _, row := range g.rewound.List {
			if who := g.members.Values[row].life; who != nil {
				m.joined = append(m.joined, who)
			}
		}
		g.rewound.Clear()
	}
	return m.joined
}

// RemoveYounger removes the entities that joined after an epoch and are not
// among the first to be born. It reports whether there were any.
func (m *Shadow) RemoveYounger(epoch undo.Epoch, births uint64) (removed bool) {
	for _, who := range m.joinedSince(epoch) {
		if who.born > births {
			m.world.Remove(who.entity)
			removed = true
		}
	}
	return removed
}

// Rewind returns the mirror, which must be up to date, to an epoch. Apply then does the same for the world.
func (m *Shadow) Rewind(to undo.Epoch, r Restorer) {
	joined := m.joinedSince(to)
	for _, who := range joined {
		m.unseat(m.seat(who.entity))
		who.wanted = false
		r.Release(who.entity)
	}
	for _, g := range m.groups {
		g.members.Since(to, &g.free)
		g.members.Rewind(to, &g.rewound)
	}
	m.eachRewound(func(g *group, row int32) { g.members.Values[row].wanted = true })
	for _, g := range m.groups {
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

func (m *Shadow) eachRewound(visit func(g *group, row int32)) {
	for _, g := range m.groups {
		for _, row := range g.rewound.List {
			if g.members.Values[row].life != nil {
				visit(g, row)
			}
		}
	}
}

// Apply writes what Rewind or Read changed to the world. Only the first known
// kinds were followed at the time, so only those are taken away from entities.
func (m *Shadow) Apply(known int, r Restorer) {
	m.eachRewound(func(g *group, row int32) {
		who := &g.members.Values[row]
		table, at, seated := m.stillSeated(who.entity)
		if !seated {
			table, at, seated = m.reseat(g, row, known)
		}
		for i, c := range g.columns {
			if !seated || g.stale[i].Has(row) {
				c.apply(row, m.view, table, at)
			}
		}
		if !seated {
			r.Bind(who.entity, who.Identity, who.born)
		}
		r.Wrote(who.entity)
	})
	for _, g := range m.groups {
		g.rewound.Clear()
		for i := range g.stale {
			g.stale[i].Clear()
		}
	}
}

// reseat finds a row's entity, or makes it, and reports whether it had a seat.
func (m *Shadow) reseat(g *group, row int32, known int) (table, at int, seated bool) {
	who := &g.members.Values[row]
	if !m.world.Valid(who.entity) {
		m.revive(who.life, g)
	}
	s := m.seat(who.entity)
	if seated = s.group != nil; !seated {
		*s = seat{group: g, row: row, settled: who.Stage == Identified}
		m.fit(m.world.Entry(who.entity), g, known)
	}
	table, at = m.view.Locate(who.entity)
	return table, at, seated
}

// revive creates an entity with its remains, and a group's components.
func (m *Shadow) revive(who *life, g *group) {
	types := make([]donburi.IComponentType, 0, len(who.remains)+len(g.kinds))
	for _, p := range who.remains {
		types = append(types, p.component)
	}
	for _, kind := range g.kinds {
		types = append(types, kind.Type)
	}
	if len(types) == 0 {
		types = append(types, m.kinds.Placeholder)
	}
	entry := store.Create(m.world, types)
	for _, p := range who.remains {
		entry.SetComponent(p.component, p.value)
	}
	who.entity, who.remains = entry.Entity(), nil
}

// fit gives an entity a group's components, and no others of the known kinds.
func (m *Shadow) fit(entry *donburi.Entry, g *group, known int) {
	if table, _ := m.view.Locate(entry.Entity()); m.groupOfTable(table) == g {
		return
	}
	for _, kind := range g.kinds {
		store.Add(entry, kind.Type)
	}
	for _, kind := range m.kinds.List[:known] {
		if entry.HasComponent(kind.Type) && !slices.Contains(g.kinds, kind) {
			m.Strip(entry, kind.Type)
		}
	}
}

// Strip removes a component, even if it is the entity's last.
func (m *Shadow) Strip(entry *donburi.Entry, component donburi.IComponentType) {
	if len(entry.Archetype().ComponentTypes()) == 1 {
		store.Add(entry, m.kinds.Placeholder)
	}
	store.Remove(entry, component)
}

// Forget gives up the way back to anything before an epoch.
func (m *Shadow) Forget(oldest undo.Epoch) {
	for _, g := range m.groups {
		g.members.Forget(oldest)
		for _, c := range g.columns {
			c.Forget(oldest)
		}
	}
}

// Bytes returns the size of the remembered past.
func (m *Shadow) Bytes() (bytes int) {
	for _, g := range m.groups {
		bytes += g.members.Bytes()
		for _, c := range g.columns {
			bytes += c.Bytes()
		}
	}
	return bytes
}
