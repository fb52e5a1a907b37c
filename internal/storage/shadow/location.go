package shadow

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/undo"
)

// location is where an entity is in the shadow.
type location struct {
	group      *group
	row        int32
	identified bool  // its id is final
	table, at  int32 // the one place in a rowCache that may name it
}

// rowCache is a Donburi table as it was last scanned. While the table's
// entities are still these, a scan need not look up their locations.
type rowCache struct {
	group    *group
	entities []donburi.Entity // Null where the location has to be looked up
	rows     []int32          // in the group
}

func (sh *Shadow) location(entity donburi.Entity) *location {
	for len(sh.locations) <= int(entity.Id()) {
		sh.locations = append(sh.locations, location{})
	}
	return &sh.locations[entity.Id()]
}

// cachedPlace is a quick way to find an entity that is where it was last scanned.
func (sh *Shadow) cachedPlace(entity donburi.Entity) (table, at int, ok bool) {
	loc := sh.location(entity)
	if loc.group == nil {
		return 0, 0, false
	}
	entities := sh.view.Entities(int(loc.table))
	return int(loc.table), int(loc.at), int(loc.at) < len(entities) && entities[loc.at] == entity
}

// clearLocation leaves an entity with no location.
func (sh *Shadow) clearLocation(loc *location) {
	sh.uncache(loc)
	*loc = location{}
}

func (sh *Shadow) uncache(loc *location) {
	if int(loc.table) < len(sh.byTable) && int(loc.at) < len(sh.byTable[loc.table].entities) {
		if cached := &sh.byTable[loc.table].entities[loc.at]; sh.location(*cached) == loc {
			*cached = donburi.Null
		}
	}
}

// cachedRows returns the rows of a stretch of a table's entities, up to the
// first that is new here, has other components than it had, or had no final id.
func (sh *Shadow) cachedRows(table int, entities []donburi.Entity, from, to int) []int32 {
	t := &sh.byTable[table]
	for len(t.entities) < to {
		t.entities, t.rows = append(t.entities, donburi.Null), append(t.rows, 0)
	}
	if undo.SameItems(entities[from:to], t.entities[from:to]) {
		return t.rows[from:to]
	}
	for at := from; at < to; at++ {
		if entities[at] == t.entities[at] {
			continue
		}
		loc := sh.location(entities[at])
		if loc.group != t.group || !loc.identified {
			return t.rows[from:at]
		}
		sh.uncache(loc)
		loc.table, loc.at, t.entities[at], t.rows[at] = int32(table), int32(at), entities[at], loc.row
	}
	return t.rows[from:to]
}
