// Package snapshot is the portable form of a world: named columns that give
// some entities a value each. A column describes its own fields, so two
// snapshots can be compared with no knowledge of the game.
// docs/snapshot-format.md gives the bytes.
package snapshot

import (
	"fmt"
	"slices"

	"github.com/ballast/ballast/internal/engine/shape"
	"github.com/ballast/ballast/internal/engine/tiles"
	"github.com/ballast/ballast/internal/storage/plain"
)

// Limits on what Decode accepts.
const (
	MaxBytes   = 256 << 20 // of a snapshot; and of its values, if each use of one counts
	MaxEntries = 1 << 23   // in all columns
	MaxFields  = 1 << 20   // in all columns
	MaxColumns = 4096
	MaxName    = 1024 // bytes in the name of a column or a field
)

// Reserved starts the name of each column that is not a component.
const Reserved = "@"

// Form says how a column's values are built from its fields.
type Form uint8

// The forms.
const (
	Record  Form = iota // the fields, once
	List                // the fields, any number of times
	Opaque              // a game's own encoding
	Tilemap             // grids, whose kinds of tile have the fields
)

// Schema describes a column.
type Schema struct {
	Name   string
	Form   Form
	Output bool // it decides nothing, so checksums and diffs leave it out
	Fields []plain.Field
}

// size returns the length of the fields' encoding.
func (s *Schema) size() int {
	if len(s.Fields) == 0 {
		return 0
	}
	last := &s.Fields[len(s.Fields)-1]
	return last.Offset + last.Size
}

// Matches returns how a schema from a snapshot differs from the program's, or nil.
func (s *Schema) Matches(own *Schema) error {
	if s.Form != own.Form || s.Output != own.Output {
		return fmt.Errorf("%s is encoded in another way in this program", s.Name)
	}
	describe := func(fields []plain.Field, i int) string {
		if i >= len(fields) {
			return "nothing"
		}
		return fmt.Sprintf("%q (%v)", fields[i].Path, fields[i].Kind)
	}
	for i := range max(len(s.Fields), len(own.Fields)) {
		if i >= min(len(s.Fields), len(own.Fields)) || s.Fields[i].Path != own.Fields[i].Path || s.Fields[i].Kind != own.Fields[i].Kind {
			return fmt.Errorf("%s has the field %s where this program has %s", s.Name, describe(s.Fields, i), describe(own.Fields, i))
		}
	}
	return nil
}

// Ref names a value. Equal values have one Ref.
type Ref int32

// Entry is one entity's value. The id 0 is the world itself.
type Entry struct {
	ID    uint64
	Value Ref
}

// Column is all the values of one kind. Once decoded, they are in the order of ids.
type Column struct {
	Schema
	Entries []Entry
}

// Add gives an entity a value.
func (c *Column) Add(id uint64, value Ref) { c.Entries = append(c.Entries, Entry{id, value}) }

// Snapshot is a world being written or read. The zero Snapshot is empty.
type Snapshot struct {
	Columns []*Column

	values  [][]byte
	refs    map[string]Ref
	scratch []byte
	annexes map[Ref]annex   // of the values that have one
	annexed map[annexed]Ref // the reverse

	// Many bodies share a shape, so each is encoded or decoded once.
	written struct {
		colliders map[shape.Collider]Ref
		tilemaps  map[tiles.Map]Ref
	}
	read struct {
		colliders map[Ref]shape.Collider
		tilemaps  map[Ref]tiles.Map
		budget    tiles.Budget
		points    int // in outlines
	}
}

// Find returns the column with a name, or nil.
func (s *Snapshot) Find(name string) *Column {
	if i := slices.IndexFunc(s.Columns, func(c *Column) bool { return c.Name == name }); i >= 0 {
		return s.Columns[i]
	}
	return nil
}

// Column returns the column with a schema's name, adding it if need be.
func (s *Snapshot) Column(schema *Schema) *Column {
	c := s.Find(schema.Name)
	if c == nil {
		c = &Column{Schema: *schema}
		s.Columns = append(s.Columns, c)
	}
	return c
}

// Put keeps a copy of a value.
func (s *Snapshot) Put(value []byte) Ref {
	if ref, ok := s.refs[string(value)]; ok {
		return ref
	}
	if s.refs == nil {
		s.refs = map[string]Ref{}
	}
	ref := Ref(len(s.values))
	s.values, s.refs[string(value)] = append(s.values, slices.Clone(value)), ref
	return ref
}

// Value returns a value, which the caller must not change.
func (s *Snapshot) Value(ref Ref) []byte { return s.values[ref] }
