// Package undo holds arrays that remember what they held before each write,
// so that going back costs as much as what has changed.
package undo

import (
	"slices"
	"sort"
	"unsafe"

	"github.com/ballast/ballast/internal/base/permute"
)

// Epoch numbers the stretches between saves. The state at an epoch is that at
// its end. Writes in epoch zero are not remembered.
type Epoch uint64

// Array is a slice with a log of its old values.
type Array[T any] struct {
	Values []T // write only through Edit, or after Remember
	// Discard, if set, sees each value that Rewind or Forget lets go of.
	Discard func(*T)
	log     Ring[change[T]]
	epochs  Ring[epochStart]
	open    Epoch // the last of epochs, or 0 if that is not known
	dropped int   // changes so far; it may wrap around
}

type change[T any] struct {
	index int32
	old   T
}

type epochStart struct {
	epoch Epoch
	at    int // in the log, counting what has been dropped
}

// Grow makes the array at least n long.
func (a *Array[T]) Grow(n int) {
	if n > len(a.Values) {
		a.Values = append(a.Values, make([]T, n-len(a.Values))...)
	}
}

// Edit remembers a value, and returns it to be overwritten.
func (a *Array[T]) Edit(now Epoch, i int32) *T {
	value := &a.Values[i]
	if now == 0 {
		a.discard(value)
		return value
	}
	a.enter(now)
	c := a.log.Push()
	c.index, c.old = i, *value
	return value
}

// Remember is Edit for many values, with no call for each. The array must have no Discard.
func (a *Array[T]) Remember(now Epoch, indexes []int32) {
	if now == 0 || len(indexes) == 0 {
		return
	}
	a.enter(now)
	for values := a.Values; len(indexes) > 0; {
		changes := a.log.pushRun(len(indexes))
		for at, i := range indexes[:len(changes)] {
			c := &changes[at]
			c.index = i
			c.old = values[i]
		}
		indexes = indexes[len(changes):]
	}
}

func (a *Array[T]) enter(now Epoch) {
	if now != a.open {
		a.open, *a.epochs.Push() = now, epochStart{now, a.dropped + a.log.size}
	}
}

func (a *Array[T]) discard(value *T) {
	if a.Discard != nil {
		a.Discard(value)
	}
}

// through returns how many of the logged epochs, and of the changes, are no later than an epoch.
func (a *Array[T]) through(epoch Epoch) (epochs, changes int) {
	epochs = sort.Search(a.epochs.size, func(i int) bool { return a.epochs.At(i).epoch > epoch })
	if epochs == a.epochs.size {
		return epochs, a.log.size
	}
	return epochs, a.epochs.At(epochs).at - a.dropped
}

// Since adds the indexes that have been written after an epoch to a set.
func (a *Array[T]) Since(epoch Epoch, written *Set) {
	for _, i := a.through(epoch); i < a.log.size; i++ {
		written.Add(a.log.At(i).index)
	}
}

// Rewind returns to an epoch, and adds the indexes that it writes to a set.
func (a *Array[T]) Rewind(to Epoch, written *Set) {
	epochs, changes := a.through(to)
	for i := a.log.size - 1; i >= changes; i-- {
		c := a.log.At(i)
		written.Add(c.index)
		value := &a.Values[c.index]
		a.discard(value)
		*value = c.old
	}
	a.open = 0
	a.epochs.DropNewest(a.epochs.size - epochs)
	a.log.DropNewest(a.log.size - changes)
}

// Forget gives up the way back to anything before an epoch, which must have ended.
func (a *Array[T]) Forget(oldest Epoch) {
	if a.epochs.size == 0 || a.epochs.At(0).epoch > oldest {
		return
	}
	epochs, changes := a.through(oldest)
	for i := 0; a.Discard != nil && i < changes; i++ {
		a.Discard(&a.log.At(i).old)
	}
	a.epochs.DropOldest(epochs)
	a.log.DropOldest(changes)
	a.dropped += changes
}

// At returns a copy of the values at an epoch.
func (a *Array[T]) At(epoch Epoch) []T {
	values := slices.Clone(a.Values)
	_, changes := a.through(epoch)
	for i := a.log.size - 1; i >= changes; i-- {
		values[a.log.At(i).index] = a.log.At(i).old
	}
	return values
}

// Renumber moves each value i, and its past, to to[i].
func Renumber[T any, Index ~int32](a *Array[T], to []Index) {
	permute.Apply(a.Values, to)
	for i := range a.log.size {
		c := a.log.At(i)
		c.index = int32(to[c.index])
	}
}

// Bytes returns the size of the log.
func (a *Array[T]) Bytes() int {
	return a.log.size*int(unsafe.Sizeof(change[T]{})) + a.epochs.size*int(unsafe.Sizeof(epochStart{}))
}
