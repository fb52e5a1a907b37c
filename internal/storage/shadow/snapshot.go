package shadow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/undo"
)

// presence is an entity's value in the column that lists all entities.
type presence struct{ Stage Stage }

func entityColumn() *snapshot.Codec[presence] {
	return snapshot.Records(snapshot.Reserved+"Entity", snapshot.Fields[presence]())
}

// Write puts the entities in a snapshot, as they were at an epoch.
func (sh *Shadow) Write(s *snapshot.Snapshot, epoch undo.Epoch) {
	entities := entityColumn()
	for _, g := range sh.groups {
		members := g.members.At(epoch)
		for _, who := range members {
			if who.handle != nil {
				entities.Write(s, who.ID, &presence{who.Stage})
			}
		}
		for i, kind := range g.kinds {
			column, put := s.Column(kind.Schema), g.columns[i].writer(s, epoch)
			for row, who := range members {
				if who.handle != nil {
					column.Add(who.ID, put(int32(row)))
				}
			}
		}
	}
}

// EachAt visits the entities that were there at an epoch, with all the components that each has, or had when it was removed.
func (sh *Shadow) EachAt(epoch undo.Epoch, visit func(entity donburi.Entity, id uint64, types []donburi.IComponentType)) {
	for _, g := range sh.groups {
		for _, who := range g.members.At(epoch) {
			switch {
			case who.handle == nil:
			case sh.world.Valid(who.entity):
				visit(who.entity, who.ID, sh.world.Entry(who.entity).Archetype().ComponentTypes())
			default:
				visit(cmp.Or(who.remains.Entity, who.entity), who.ID, who.remains.Types)
			}
		}
	}
}

// Decoded is an entity that has been read from a snapshot, and is not yet in the world.
type Decoded struct {
	Identity
	group *group
	row   int32
}

// Read fills an empty shadow from all the columns left in a snapshot, and
// returns the entities by id. It leaves the world alone.
func (sh *Shadow) Read(s *snapshot.Snapshot) ([]Decoded, error) {
	var decoded []Decoded
	var stages []*presence
	err := entityColumn().Read(s, func(id uint64) *presence {
		decoded, stages = append(decoded, Decoded{Identity: Identity{ID: id}}), append(stages, new(presence))
		return stages[len(stages)-1]
	})
	if err != nil {
		return nil, err
	}
	unread := make([][]snapshot.Entry, len(sh.kinds.List))
	for _, column := range s.Columns {
		kind := sh.kinds.named(column.Name)
		if strings.HasPrefix(column.Name, snapshot.Reserved) { // those that are known have been read by now
			return nil, fmt.Errorf("it holds the column %q, so it is from a later release of Ballast", column.Name)
		}
		if kind < 0 {
			return nil, fmt.Errorf("it holds the component %q, which is not registered here", column.Name)
		}
		if err := column.Matches(sh.kinds.List[kind].Schema); err != nil {
			return nil, err
		}
		unread[kind] = column.Entries
	}
	for i := range decoded {
		decoded[i].Stage = stages[i].Stage
		if err := sh.readEntity(s, &decoded[i], unread); err != nil {
			return nil, err
		}
	}
	if kind := slices.IndexFunc(unread, func(left []snapshot.Entry) bool { return len(left) > 0 }); kind >= 0 {
		return nil, fmt.Errorf("it is corrupt: %s has a value for entity %d, which is not there", sh.kinds.List[kind].Name, unread[kind][0].ID)
	}
	return decoded, nil
}

// maxGroups limits the sets of components in a snapshot, since each becomes a table for good.
const maxGroups = 4096

// readEntity takes an entity's values from the heads of the columns.
func (sh *Shadow) readEntity(s *snapshot.Snapshot, d *Decoded, unread [][]snapshot.Entry) error {
	has := func(kind int) bool { return len(unread[kind]) > 0 && unread[kind][0].ID == d.ID }
	d.group = sh.groupOf(has)
	if len(sh.groups) > maxGroups {
		return fmt.Errorf("it is too large: its entities have more than %d different sets of components", maxGroups)
	}
	d.row = d.group.freeRow()
	columns := d.group.columns
	for kind := range unread {
		if has(kind) {
			if err := columns[0].read(s, unread[kind][0].Value, d.row); err != nil {
				return fmt.Errorf("entity %d: %s: %w", d.ID, sh.kinds.List[kind].Name, err)
			}
			columns, unread[kind] = columns[1:], unread[kind][1:]
		}
	}
	return nil
}

// Has reports whether the entity has a component.
func (d *Decoded) Has(component donburi.IComponentType) bool {
	return slices.ContainsFunc(d.group.kinds, func(kind *Kind) bool { return kind.Type == component })
}

// Resembles reports whether an entity has the same followed components as a decoded one, outputs apart.
func (sh *Shadow) Resembles(entity donburi.Entity, d *Decoded) bool {
	table, _ := sh.view.Locate(entity)
	return sh.groupOfTable(table) == d.group || !slices.ContainsFunc(sh.kinds.List, func(kind *Kind) bool {
		return !kind.Output && sh.view.Has(table, kind.Type) != d.Has(kind.Type)
	})
}

// Admit makes the next Apply write a decoded entity over one in the world, or to a new one if that is not valid.
func (sh *Shadow) Admit(d *Decoded, entity donburi.Entity, born uint64) {
	d.group.members.Values[d.row] = member{d.Identity, &handle{entity: entity, born: born}}
	d.group.rewound.Add(d.row)
}
