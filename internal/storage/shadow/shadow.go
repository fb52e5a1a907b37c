// Package shadow keeps a copy of some entities' components. Donburi tracks no
// changes, so comparing with a copy is how to find them. A Shadow either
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

	groups    []*group
	byKinds   map[string]*group // by the numbers of their kinds
	byTable   []rowCache        // for Donburi's tables, given that there are known kinds
	known     int
	locations []location // by Entity.Id

	// Scratch.
	rows, changed []int32
	joined        []*handle
}

// New returns an empty shadow. The caller must tell it of each removal.
func New(world donburi.World, view store.View, kinds *Kinds) *Shadow {
	return &Shadow{world: world, view: view, kinds: kinds, byKinds: map[string]*group{}}
}

// groupOf returns the group of the kinds for which has holds.
func (sh *Shadow) groupOf(has func(kind int) bool) *group {
	var kinds []*Kind
	var key []rune
	for i, kind := range sh.kinds.List {
		if has(i) {
			kinds, key = append(kinds, kind), append(key, rune(i))
		}
	}
	g := sh.byKinds[string(key)]
	if g == nil {
		g = newGroup(kinds)
		sh.groups, sh.byKinds[string(key)] = append(sh.groups, g), g
	}
	return g
}

func (sh *Shadow) groupOfTable(table int) *group {
	if sh.known != len(sh.kinds.List) {
		sh.known, sh.byTable = len(sh.kinds.List), nil
	}
	for len(sh.byTable) <= table {
		sh.byTable = append(sh.byTable, rowCache{})
	}
	if sh.byTable[table].group == nil {
		sh.byTable[table].group = sh.groupOf(func(kind int) bool { return sh.view.Has(table, sh.kinds.List[kind].Type) })
	}
	return sh.byTable[table].group
}

// IdentityOf returns what a valid entity goes by, if it is in the shadow.
func (sh *Shadow) IdentityOf(entity donburi.Entity) (Identity, bool) {
	if loc := sh.location(entity); loc.group != nil {
		return loc.group.members.Values[loc.row].Identity, true
	}
	return Identity{}, false
}

// Follows reports whether a table has a component that holds data, among the kinds from the first'th on.
func (sh *Shadow) Follows(table, first int) bool {
	g := sh.groupOfTable(table)
	for i, kind := range g.kinds {
		if slices.Contains(sh.kinds.List[first:], kind) && g.columns[i] != (tag{}) {
			return true
		}
	}
	return false
}

// scanBatch is how many rows are compared at a time, so that their numbers stay in the nearest cache.
const scanBatch = 1024

// Scan brings some rows of a table up to date. It leaves out, and appends to
// others, each entity that is new here, has other components than it had, or had no final id.
func (sh *Shadow) Scan(others []donburi.Entity, table, from, to int) []donburi.Entity {
	if from == to {
		return others
	}
	g, entities := sh.groupOfTable(table), sh.view.Entities(table)
	for from < to {
		rows := sh.cachedRows(table, entities, from, min(to, from+scanBatch))
		if len(rows) == 0 {
			others, from = append(others, entities[from]), from+1
			continue
		}
		if sh.DiffOnly {
			sh.diffRows(g, table, from, rows)
		} else {
			sh.copyRows(g, table, from, rows)
		}
		from += len(rows)
	}
	return others
}

func (sh *Shadow) diffRows(g *group, table, from int, rows []int32) {
	for i, c := range g.columns {
		sh.changed = c.diff(slices.Grow(sh.changed[:0], len(rows)), sh.Now, sh.view, table, from, rows)
		g.stale[i].AddAll(sh.changed)
	}
}

func (sh *Shadow) copyRows(g *group, table, from int, rows []int32) {
	for i, c := range g.columns {
		sh.changed = c.scan(slices.Grow(sh.changed[:0], len(rows)), sh.Now, sh.view, table, from, rows)
		if sh.Hashing {
			for _, row := range sh.changed {
				sh.Sum += g.rehash(i, row)
			}
		}
	}
}

// Put copies an entity, which was the born'th to be created.
func (sh *Shadow) Put(entity donburi.Entity, as Identity, born uint64) {
	table, at := sh.view.Locate(entity)
	g, loc := sh.groupOfTable(table), sh.location(entity)
	var who member
	if loc.group != nil {
		who = loc.group.members.Values[loc.row]
	}
	moves := loc.group != g || who.Identity != as
	if moves {
		sh.Drop(entity)
		if who.handle == nil {
			who.handle = &handle{entity: entity, born: born}
		}
		*loc = location{group: g, row: g.freeRow(), identified: as.Stage == Identified}
		*g.members.Edit(sh.Now, loc.row) = member{as, who.handle}
	}
	sh.rows = append(sh.rows[:0], loc.row)
	sh.copyRows(g, table, at, sh.rows)
	if moves {
		sh.rehashRow(g, loc.row, hash.Seed.Uint(as.ID))
	}
}

// Drop takes an entity out, if it is in.
func (sh *Shadow) Drop(entity donburi.Entity) {
	loc := sh.location(entity)
	g, row := loc.group, loc.row
	if g == nil {
		return
	}
	id := g.members.Values[row].ID
	sh.clearLocation(loc)
	*g.members.Edit(sh.Now, row) = member{}
	g.free.Add(row)
	for _, c := range g.columns {
		c.clear(sh.Now, row)
	}
	sh.rehashRow(g, row, -hash.Seed.Uint(id))
}

func (sh *Shadow) rehashRow(g *group, row int32, presence hash.Sum) {
	if sh.Hashing {
		sh.Sum += presence
		for i := range g.columns {
			sh.Sum += g.rehash(i, row)
		}
	}
}

// Removing is Drop for an entity that is about to be removed from the world.
// A shadow with a past keeps all its components, followed or not, for its return.
func (sh *Shadow) Removing(entity donburi.Entity) {
	if loc := sh.location(entity); loc.group != nil && sh.Now != 0 {
		who := loc.group.members.Values[loc.row].handle
		who.entity, who.remains = donburi.Null, store.Keep(sh.world.Entry(entity))
	}
	sh.Drop(entity)
}

// Each visits the entities, in no fixed order.
func (sh *Shadow) Each(visit func(donburi.Entity, Identity)) {
	for _, g := range sh.groups {
		for _, who := range g.members.Values {
			if who.handle != nil {
				visit(who.entity, who.Identity)
			}
		}
	}
}
