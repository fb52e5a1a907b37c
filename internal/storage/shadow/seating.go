package shadow

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/undo"
)

// seat is where an entity is in the mirror.
type seat struct {
	group     *group
	row       int32
	settled   bool  // its id is final
	table, at int32 // the one place in a seating that may name it
}

// seating is a Donburi table as it was last scanned. While the table's
// entities are still these, a scan need not look up their seats.
type seating struct {
	group    *group
	entities []donburi.Entity // Null where the seat has to be looked up
	rows     []int32          // in the group
}

func (m *Shadow) seat(entity donburi.Entity) *seat {
	for len(m.seats) <= int(entity.Id()) {
		m.seats = append(m.seats, seat{})
	}
	return &m.seats[entity.Id()]
}

// stillSeated is a quick way to find an entity that is where it was last scanned.
func (m *Shadow) stillSeated(entity donburi.Entity) (table, at int, ok bool) {
	s := m.seat(entity)
	if s.group == nil {
		return 0, 0, false
	}
	entities := m.view.Entities(int(s.table))
	return int(s.table), int(s.at), int(s.at) < len(entities) && entities[s.at] == entity
}

// unseat leaves an entity with no seat.
func (m *Shadow) unseat(s *seat) {
	m.unlist(s)
	*s = seat{}
}

func (m *Shadow) unlist(s *seat) {
	if int(s.table) < len(m.byTable) && int(s.at) < len(m.byTable[s.table].entities) {
		if listed := &m.byTable[s.table].entities[s.at]; m.seat(*listed) == s {
			*listed = donburi.Null
		}
	}
}

// seatedRows returns the rows of a stretch of a table's entities, up to the
// first that is new here, has other components than it had, or had no final id.
func (m *Shadow) seatedRows(table int, entities []donburi.Entity, from, to int) []int32 {
	t := &m.byTable[table]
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
		s := m.seat(entities[at])
		if s.group != t.group || !s.settled {
			return t.rows[from:at]
		}
		m.unlist(s)
		s.table, s.at, t.entities[at], t.rows[at] = int32(table), int32(at), entities[at], s.row
	}
	return t.rows[from:to]
}
