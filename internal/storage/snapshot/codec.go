package snapshot

import (
	"fmt"
	"slices"

	"github.com/ballast/ballast/internal/storage/plain"
)

// Codec moves values of one type in and out of a column.
type Codec[T any] struct {
	Schema
	Put func(s *Snapshot, value *T) Ref
	Get func(s *Snapshot, ref Ref, value *T) error
}

// Fields returns the codec of a type that the caller knows to be plain data.
func Fields[T any]() *plain.Codec[T] {
	fields, err := plain.For[T]()
	if err != nil {
		panic(err)
	}
	return fields
}

// Records returns the codec of a column of plain data.
func Records[T any](name string, fields *plain.Codec[T]) *Codec[T] {
	return &Codec[T]{
		Schema: Schema{Name: name, Fields: fields.Fields()},
		Put: func(s *Snapshot, value *T) Ref {
			s.scratch = fields.Append(s.scratch[:0], value)
			return s.Put(s.scratch)
		},
		Get: func(s *Snapshot, ref Ref, value *T) error { return fields.Decode(s.Value(ref), value) },
	}
}

// Converted returns the codec of a column whose values are stored as another type, which is plain data.
func Converted[T, Stored any](name string, store func(*T) Stored, load func(*Stored, *T) error) *Codec[T] {
	records, scratch := Records(name, Fields[Stored]()), new(Stored)
	return &Codec[T]{
		Schema: records.Schema,
		Put: func(s *Snapshot, value *T) Ref {
			*scratch = store(value)
			return records.Put(s, scratch)
		},
		Get: func(s *Snapshot, ref Ref, value *T) error {
			if err := records.Get(s, ref, scratch); err != nil {
				return err
			}
			return load(scratch, value)
		},
	}
}

// Lists returns the codec of a column of slices, whose items are stored as a type that is plain data.
func Lists[T, Stored any](name string, store func(*T) Stored, load func(*Stored) T) *Codec[[]T] {
	fields, scratch := Fields[Stored](), new(Stored)
	return &Codec[[]T]{
		Schema: Schema{Name: name, Form: List, Fields: fields.Fields()},
		Put: func(s *Snapshot, list *[]T) Ref {
			s.scratch = s.scratch[:0]
			for i := range *list {
				*scratch = store(&(*list)[i])
				s.scratch = fields.Append(s.scratch, scratch)
			}
			return s.Put(s.scratch)
		},
		Get: func(s *Snapshot, ref Ref, list *[]T) error {
			data, size := s.Value(ref), fields.Size()
			*list = make([]T, len(data)/size)
			for i := range *list {
				if err := fields.Decode(data[i*size:][:size], scratch); err != nil {
					return err
				}
				(*list)[i] = load(scratch)
			}
			return nil
		},
	}
}

func remembered[K comparable, V any](memo *map[K]V, key K, work func() V) V {
	value, ok := (*memo)[key]
	if !ok {
		if *memo == nil {
			*memo = map[K]V{}
		}
		value = work()
		(*memo)[key] = value
	}
	return value
}

// Write gives an entity a value.
func (c *Codec[T]) Write(s *Snapshot, id uint64, value *T) {
	s.Column(&c.Schema).Add(id, c.Put(s, value))
}

// Read decodes each of the column's values to where place says, and takes the column out of the snapshot.
func (c *Codec[T]) Read(s *Snapshot, place func(id uint64) *T) error {
	column := s.Find(c.Name)
	if column == nil {
		return nil
	}
	s.Columns = slices.DeleteFunc(s.Columns, func(other *Column) bool { return other == column })
	if err := column.Matches(&c.Schema); err != nil {
		return err
	}
	for _, e := range column.Entries {
		value := place(e.ID)
		if value == nil {
			return fmt.Errorf("it is corrupt: %s has a value for entity %d, which is not there", c.Name, e.ID)
		}
		if err := c.Get(s, e.Value, value); err != nil {
			return fmt.Errorf("entity %d: %s: %w", e.ID, c.Name, err)
		}
	}
	return nil
}
