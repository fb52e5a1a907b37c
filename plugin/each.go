package plugin

import (
	"cmp"
	"slices"

	"github.com/yohamta/donburi"
)

// visit is an entity that EachByID has yet to reach.
type visit struct {
	rank   uint64
	entity donburi.Entity
	table  int
}

// Ids and births are far below these, which put the entities with no id behind the others.
const (
	dueAnID  = 2 << 62
	withNoID = 3 << 62
)

// EachByID visits a query's entities in the order of their ids, which is the same for every peer and after
// a restore or a load. Those that have yet to get an id come where it will put them, and none is handed out.
// Those that will have none come last, in order of creation.
//
// The function may create, change and remove entities, and call EachByID. One that it creates is not
// visited, nor is one that it removes or takes out of the query. In a steady game EachByID does not allocate.
func (p *Physics) EachByID(query *donburi.Query, function func(entry *donburi.Entry)) {
	if query == nil || function == nil {
		misuse("EachByID needs a query and a function")
	}
	w, start := p.world, len(p.visits) // an outer call's come before
	defer func() { p.visits = p.visits[:start] }()
	for _, table := range w.Tables() {
		if w.Rows(table) == 0 || !w.View.Matches(query, table.Index) {
			continue
		}
		unidentified := uint64(withNoID)
		if table.NeedsID {
			unidentified = dueAnID
		}
		for _, entity := range w.View.Entities(table.Index) {
			rank := cmp.Or(uint64(w.Body(entity).ID), unidentified|w.Born[entity.Id()])
			p.visits = append(p.visits, visit{rank, entity, table.Index})
		}
	}
	visits := p.visits[start:]
	slices.SortFunc(visits, func(a, b visit) int { return cmp.Compare(a.rank, b.rank) })
	for _, v := range visits {
		if !w.Entities.Valid(v.entity) {
			continue
		}
		if table, _ := w.View.Locate(v.entity); table == v.table || w.View.Matches(query, table) {
			function(w.Entities.Entry(v.entity))
		}
	}
}
