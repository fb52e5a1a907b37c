// Package shadow keeps a copy of some entities' components. Donburi tracks no
// changes, so comparing with a copy is how to find them. A mirror either
// remembers its past, to restore it, or keeps a checksum up to date.
package shadow

import (
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Shadow is a copy of the followed components of the entities that were Put in it.
type Shadow struct {
	Now     undo.Epoch // of its changes; with zero it has no past
	Hashing bool       // whether it keeps Sum; set it before the first Put
	Sum     hash.Sum

	// DiffOnly says that a Rewind follows, so a Scan need only note what differs.
	DiffOnly bool

	world donburi.World
	view  store.View
	kinds *Kinds

	groups  []*group
	byKinds map[string]*group // by the numbers of their kinds
	byTable []seating         // for Donburi's tables, given that there are known kinds
	known   int
	seats   []seat // by Entity.Id

	// Scratch.
	rows, changed []int32
	joined        []*life
}

// New returns an empty mirror. The caller must tell it of each removal.
func New(world donburi.World, view store.View, kinds *Kinds) *Shadow {
	return &Shadow{world: world, view: view, kinds: kinds, byKinds: map[string]*group{}}
}

// groupOf returns the group of the kinds for which has holds.
func (m *Shadow) groupOf(has func(kind int) bool) *group {
	var kinds []*Kind
	var key []rune
	for i, kind := range m.kinds.List {
		if has(i) {
			kinds, key = append(kinds, kind), append(key, rune(i))
		}
	}
	g := m.byKinds[string(key)]
	if g == nil {
		g = newGroup(kinds)
		m.groups, m.byKinds[string(key)] = append(m.groups, g), g
	}
	return g
}

func (m *Shadow) groupOfTable(table int) *group {
	if m.known != len(m.kinds.List) {
		m.known, m.byTable = len(m.kinds.List), nil
	}
	for len(m.byTable) <= table {
		m.byTable = append(m.byTable, seating{})
	}
	if m.byTable[table].group == nil {
		m.byTable[table].group = m.groupOf(func(kind int) bool { return m.view.Has(table, m.kinds.List[kind].Type) })
	}
	return m.byTable[table].group
}

// IdentityOf returns what a valid entity goes by, if it is in the mirror.
func (m *Shadow) IdentityOf(entity donburi.Entity) (Identity, bool) {
	if s := m.seat(entity); s.group != nil {
		return s.group.members.Values[s.row].Identity, true
	}
	return Identity{}, false
}

// Follows reports whether a table has a component that holds data, among the kinds from the first'th on.
func (m *Shadow) Follows(table, first int) bool {
	g := m.groupOfTable(table)
	for i, kind := range slices.Backward(g.kinds) {
		if slices.Contains(m.kinds.List[:first], kind) {
			break
		}
		if g.columns[i] != (tag{}) {
			return true
		}
	}
	return false
}

// scanBatch is how many rows are compared at a time, so that their numbers stay in the nearest cache.
const scanBatch = 1024

// Scan brings some rows of a table up to date. It leaves out, and appends to
// others, each entity that is new here, has other components than it had, or had no final id.
func (m *Shadow) Scan(others []donburi.Entity, table, from, to int) []donburi.Entity {
	if from == to {
		return others
	}
	g, entities := m.groupOfTable(table), m.view.Entities(table)
	for from < to {
		rows := m.seatedRows(table, entities, from, min(to, from+scanBatch))
		if len(rows) == 0 {
			others, from = append(others, entities[from]), from+1
			continue
		}
		if m.DiffOnly {
			m.skimRows(g, table, from, rows)
		} else {
			m.copyRows(g, table, from, rows)
		}
		from += len(rows)
	}
	return others
}

func (m *Shadow) skimRows(g *group, table, from int, rows []int32) {
	for i, c := range g.columns {
		m.changed = c.skim(slices.Grow(m.changed[:0], len(rows)), m.Now, m.view, table, from, rows)
		g.stale[i].AddAll(m.changed)
	}
}

func (m *Shadow) copyRows(g *group, table, from int, rows []int32) {
	for i, c := range g.columns {
		m.changed = c.scan(slices.Grow(m.changed[:0], len(rows)), m.Now, m.view, table, from, rows)
		for at := 0; m.Hashing && at < len(m.changed); at++ {
			m.Sum += g.rehash(i, m.changed[at])
		}
	}
}

// Put copies an entity, which was the born'th to be created.
func (m *Shadow) Put(entity donburi.Entity, as Identity, born uint64) {
	table, at := m.view.Locate(entity)
	g, s := m.groupOfTable(table), m.seat(entity)
	var who member
	if s.group != nil {
		who = s.group.members.Values[s.row]
	}
	moves := s.group != g || who.Identity != as
	if moves {
		if m.Drop(entity); who.life == nil {
			who.life = &life{entity: entity, born: born}
		}
		*s = seat{group: g, row: g.vacancy(), settled: as.Stage == Identified}
		*g.members.Edit(m.Now, s.row) = member{as, who.life}
	}
	m.rows = append(m.rows[:0], s.row)
	m.copyRows(g, table, at, m.rows)
	if moves {
		m.rehashRow(g, s.row, hash.Seed.Uint(as.ID))
	}
}

// Drop takes an entity out, if it is in.
func (m *Shadow) Drop(entity donburi.Entity) {
	s := m.seat(entity)
	g, row := s.group, s.row
	if g == nil {
		return
	}
	id := g.members.Values[row].ID
	m.unseat(s)
	*g.members.Edit(m.Now, row) = member{}
	g.free.Add(row)
	for _, c := range g.columns {
		c.clear(m.Now, row)
	}
	m.rehashRow(g, row, -hash.Seed.Uint(id))
}

func (m *Shadow) rehashRow(g *group, row int32, presence hash.Sum) {
	if m.Hashing {
		m.Sum += presence
		for i := range g.columns {
			m.Sum += g.rehash(i, row)
		}
	}
}

// Removing is Drop for an entity that is about to be removed from the world.
// A mirror with a past keeps all its components, followed or not, for its return.
func (m *Shadow) Removing(entity donburi.Entity) {
	if s := m.seat(entity); s.group != nil && m.Now != 0 {
		s.group.members.Values[s.row].end(m.world.Entry(entity))
	}
	m.Drop(entity)
}

func (l *life) end(entry *donburi.Entry) {
	types := entry.Archetype().ComponentTypes()
	l.entity, l.remains = donburi.Null, make([]part, len(types))
	for i, t := range types {
		l.remains[i] = part{t, entry.Component(t)}
	}
}

// Each visits the entities, in no fixed order.
func (m *Shadow) Each(visit func(donburi.Entity, Identity)) {
	for _, g := range m.groups {
		for _, who := range g.members.Values {
			if who.life != nil {
				visit(who.entity, who.Identity)
			}
		}
	}
}
