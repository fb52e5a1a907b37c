package undo

import "reflect"

// Ring is a queue that can also be taken from at its newer end. It allocates only to grow.
type Ring[T any] struct {
	items       []T // its length is a power of two
	first, size int
	pointers    bool // T has some, so dropped items must be cleared
}

// Len returns the number of items.
func (r *Ring[T]) Len() int { return r.size }

// At returns the i'th oldest item.
func (r *Ring[T]) At(i int) *T { return &r.items[(r.first+i)&(len(r.items)-1)] }

// Last returns the newest item.
func (r *Ring[T]) Last() *T { return r.At(r.size - 1) }

// Push adds an item, for the caller to fill in whole.
func (r *Ring[T]) Push() *T {
	if r.size == len(r.items) {
		r.grow()
	}
	r.size++
	return &r.items[(r.first+r.size-1)&(len(r.items)-1)]
}

// pushRun adds from 1 to n items, as many as lie together in memory.
func (r *Ring[T]) pushRun(n int) []T {
	if r.size == len(r.items) {
		r.grow()
	}
	start := (r.first + r.size) & (len(r.items) - 1)
	n = min(n, len(r.items)-r.size, len(r.items)-start)
	r.size += n
	return r.items[start : start+n]
}

func (r *Ring[T]) grow() {
	grown := make([]T, max(2*len(r.items), 4))
	copy(grown[copy(grown, r.items[r.first:]):], r.items[:r.first])
	r.items, r.first, r.pointers = grown, 0, hasPointers(reflect.TypeFor[T]())
}

func hasPointers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return hasPointers(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if hasPointers(t.Field(i).Type) {
				return true
			}
		}
		return false
	default:
		return t.Kind() > reflect.Complex128
	}
}

// DropOldest removes n items from the older end.
func (r *Ring[T]) DropOldest(n int) {
	r.clear(0, n)
	r.first, r.size = (r.first+n)&(len(r.items)-1), r.size-n
}

// DropNewest removes n items from the newer end.
func (r *Ring[T]) DropNewest(n int) {
	r.clear(r.size-n, n)
	r.size -= n
}

// clear lets go of what dropped items point to.
func (r *Ring[T]) clear(from, n int) {
	if n > 0 && r.pointers {
		start := (r.first + from) & (len(r.items) - 1)
		head := min(n, len(r.items)-start)
		clear(r.items[start : start+head])
		clear(r.items[:n-head])
	}
}
