package shadow

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// Stage is how far an entity is from having its id.
type Stage uint8

// The stages. An entity that is not yet Identified goes by the id that the next tick would give it.
const (
	Identified Stage = iota
	Created          // it gets its id as soon as any entity's is asked for
	Promoted         // it is older, and has since gained a component that calls for an id
)

// Identity is what an entity goes by.
type Identity struct {
	ID    uint64
	Stage Stage
}

// member is an entity's row in a group. It is zero for a free row.
type member struct {
	Identity
	*handle
}

// handle stands for one entity, through all its removals and returns. The logs point to
// it, so it lasts exactly as long as a restore could bring the entity back.
type handle struct {
	entity  donburi.Entity // Null while it is removed
	born    uint64
	remains store.Remains // while it is removed
	wanted  bool          // scratch: it is in the shadow at the epoch being restored
}

// group is the entities that have one set of followed components.
type group struct {
	kinds   []*Kind
	columns []column // of each kind
	members undo.Array[member]
	free    undo.Set     // rows, some of which a restore may have filled again
	hashes  [][]hash.Sum // of each kind, by row

	// Scratch.
	rewound undo.Set   // rows
	stale   []undo.Set // of each kind: the rewound rows in which it was written
}

func newGroup(kinds []*Kind) *group {
	g := &group{kinds: kinds, hashes: make([][]hash.Sum, len(kinds)), stale: make([]undo.Set, len(kinds))}
	for _, kind := range kinds {
		g.columns = append(g.columns, kind.newColumn())
	}
	return g
}

// freeRow returns a row that has no member, and adds one if need be.
func (g *group) freeRow() int32 {
	for len(g.free.List) > 0 {
		row := g.free.Pop()
		if g.members.Values[row].handle == nil {
			return row
		}
	}
	rows := len(g.members.Values) + 1
	g.members.Grow(rows)
	for _, c := range g.columns {
		c.Grow(rows)
	}
	return int32(rows - 1)
}

// rehash returns by how much a value's hash has changed.
func (g *group) rehash(column int, row int32) hash.Sum {
	kind, who := g.kinds[column], &g.members.Values[row]
	if kind.Output {
		return 0
	}
	var h hash.Sum
	if who.handle != nil {
		h = g.columns[column].hash(kind.seed.Uint(who.ID), row)
	}
	for len(g.hashes[column]) <= int(row) {
		g.hashes[column] = append(g.hashes[column], 0)
	}
	old := g.hashes[column][row]
	g.hashes[column][row] = h
	return h - old
}
