package shadow

import (
	"fmt"
	"slices"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// column is the copies of one component for the members of one group, by row.
type column interface {
	Grow(rows int)
	// scan copies a stretch of a Donburi table to the given rows, and returns those that it changed.
	// It is given an empty slice with the capacity for all.
	scan(changed []int32, now undo.Epoch, view store.View, table, from int, rows []int32) []int32
	// diff is a scan that may leave the copies as they are, for a Rewind is to follow.
	diff(changed []int32, now undo.Epoch, view store.View, table, from int, rows []int32) []int32
	// apply writes a row back.
	apply(row int32, view store.View, table, at int)
	clear(now undo.Epoch, row int32)
	hash(h hash.Sum, row int32) hash.Sum

	Rewind(to undo.Epoch, written *undo.Set)
	Forget(oldest undo.Epoch)
	Bytes() int

	// writer returns a function that puts rows in a snapshot, as they were at an epoch.
	writer(s *snapshot.Snapshot, epoch undo.Epoch) func(row int32) snapshot.Ref
	read(s *snapshot.Snapshot, value snapshot.Ref, row int32) error
}

// source finds a component in Donburi's tables.
type source[T any] struct {
	component *donburi.ComponentType[T]
	table     int
	column    store.Column[T]
}

func (s *source[T]) rows(view store.View, table int) []*T {
	if s.table != table || !s.column.Exists() {
		s.table, s.column = table, store.ColumnOf(view, table, s.component)
	}
	return s.column.Rows()
}

// values is the column of a component that assignment copies.
type values[T any] struct {
	undo.Array[T]
	source[T]
	codec *snapshot.Codec[T]
	sum   func(hash.Sum, *T) hash.Sum
	found []int32 // scratch
}

func (c *values[T]) diff(changed []int32, _ undo.Epoch, view store.View, table, from int, rows []int32) []int32 {
	c.found = differing(slices.Grow(c.found[:0], len(rows)), c.rows(view, table)[from:], c.Values, rows)
	changed = changed[:len(c.found)]
	for i, at := range c.found {
		changed[i] = rows[at]
	}
	return changed
}

func (c *values[T]) scan(changed []int32, now undo.Epoch, view store.View, table, from int, rows []int32) []int32 {
	changed, live := c.diff(changed, now, view, table, from, rows), c.rows(view, table)[from:]
	c.Remember(now, changed)
	copies := c.Values
	for i, at := range c.found {
		copies[changed[i]] = *live[at]
	}
	return changed
}

// differing lists the live values that are not as their copies. It is most of
// what saving a sleeping world costs, so its loop makes no call.
//
//go:noinline
func differing[T any](dst []int32, live []*T, copies []T, rows []int32) []int32 {
	dst, live = dst[:len(rows)], live[:len(rows)]
	found := 0
	for i, row := range rows {
		if undo.Small[T]() && undo.Apart(live[i], &copies[row]) != 0 || !undo.Small[T]() && !undo.Same(live[i], &copies[row]) {
			dst[found] = int32(i)
			found++
		}
	}
	return dst[:found]
}

func (c *values[T]) apply(row int32, view store.View, table, at int) {
	*c.rows(view, table)[at] = c.Values[row]
}

func (c *values[T]) clear(now undo.Epoch, row int32) { *c.Edit(now, row) = *new(T) }

func (c *values[T]) hash(h hash.Sum, row int32) hash.Sum { return c.sum(h, &c.Values[row]) }

func (c *values[T]) writer(s *snapshot.Snapshot, epoch undo.Epoch) func(int32) snapshot.Ref {
	past := c.At(epoch)
	return func(row int32) snapshot.Ref { return c.codec.Put(s, &past[row]) }
}

func (c *values[T]) read(s *snapshot.Snapshot, value snapshot.Ref, row int32) error {
	return c.codec.Get(s, value, &c.Values[row])
}

// encodings is the column of a component that the game encodes.
type encodings[T any] struct {
	undo.Lists[byte]
	source[T]
	encode  func([]byte, *T) []byte
	decode  func([]byte, *T) error
	scratch []byte
}

func (c *encodings[T]) scan(changed []int32, now undo.Epoch, view store.View, table, from int, rows []int32) []int32 {
	live := c.rows(view, table)[from:]
	for i, row := range rows {
		c.scratch = c.encode(c.scratch[:0], live[i])
		if c.Set(now, row, c.scratch) {
			changed = append(changed, row)
		}
	}
	return changed
}

func (c *encodings[T]) diff(changed []int32, now undo.Epoch, view store.View, table, from int, rows []int32) []int32 {
	return c.scan(changed, now, view, table, from, rows)
}

func (c *encodings[T]) apply(row int32, view store.View, table, at int) {
	live := c.rows(view, table)[at]
	c.scratch = c.encode(c.scratch[:0], live)
	if slices.Equal(c.scratch, c.Values[row]) {
		return
	}
	value, err := c.decoded(c.Values[row])
	if err != nil {
		panic(fmt.Sprintf("ballast: the decoder of %s refuses what its encoder wrote: %v; make the two agree", c.component.Name(), err))
	}
	*live = value
}

// decoded gives the decoder bytes of its own, in case it keeps them.
func (c *encodings[T]) decoded(encoding []byte) (value T, err error) {
	err = c.decode(slices.Clone(encoding), &value)
	return value, err
}

func (c *encodings[T]) clear(now undo.Epoch, row int32) { c.Set(now, row, nil) }

func (c *encodings[T]) hash(h hash.Sum, row int32) hash.Sum { return hashBytes(h, c.Values[row]) }

func (c *encodings[T]) writer(s *snapshot.Snapshot, epoch undo.Epoch) func(int32) snapshot.Ref {
	past := c.At(epoch)
	return func(row int32) snapshot.Ref { return s.Put(past[row]) }
}

func (c *encodings[T]) read(s *snapshot.Snapshot, value snapshot.Ref, row int32) error {
	c.Set(0, row, s.Value(value))
	_, err := c.decoded(s.Value(value))
	return err
}

// tag is the column of a tag. Being in the group says all that there is to say.
type tag struct{}

func (tag) Grow(int)                                           {}
func (tag) apply(int32, store.View, int, int)                  {}
func (tag) clear(undo.Epoch, int32)                            {}
func (tag) hash(h hash.Sum, _ int32) hash.Sum                  { return h }
func (tag) Rewind(undo.Epoch, *undo.Set)                       {}
func (tag) Forget(undo.Epoch)                                  {}
func (tag) Bytes() int                                         { return 0 }
func (tag) read(*snapshot.Snapshot, snapshot.Ref, int32) error { return nil }

func (tag) scan(changed []int32, _ undo.Epoch, _ store.View, _, _ int, _ []int32) []int32 {
	return changed
}

func (tag) diff(changed []int32, _ undo.Epoch, _ store.View, _, _ int, _ []int32) []int32 {
	return changed
}

func (tag) writer(s *snapshot.Snapshot, _ undo.Epoch) func(int32) snapshot.Ref {
	return func(int32) snapshot.Ref { return s.Put(nil) }
}
