package undo

import (
	"math/bits"
	"unsafe"
)

// Lists is an Array of slices that it owns. They are cut from large blocks and
// recycled, so a list that keeps changing allocates nothing. T must hold no pointers.
type Lists[T any] struct {
	Array[[]T]
	block []T
	free  [32][][]T // by the power of two that is their capacity
	cut   int       // items in all blocks
}

// Set makes a list a copy of items, unless it is one already. It reports whether it changed.
func (l *Lists[T]) Set(now Epoch, i int32, items []T) bool {
	if SameItems(l.Values[i], items) {
		return false
	}
	if l.Discard == nil {
		l.Discard = l.recycle
	}
	list := l.Edit(now, i)
	*list = append(l.take(len(items)), items...)
	return true
}

func (l *Lists[T]) take(n int) []T {
	if n == 0 {
		return nil
	}
	class := bits.Len(uint(n - 1))
	size := 1 << class
	if last := len(l.free[class]) - 1; last >= 0 {
		list := l.free[class][last]
		l.free[class] = l.free[class][:last]
		return list
	}
	if len(l.block) < size {
		l.block = make([]T, max(size, l.cut/2))
		l.cut += len(l.block)
	}
	list := l.block[:0:size]
	l.block = l.block[size:]
	return list
}

func (l *Lists[T]) recycle(list *[]T) {
	if size := cap(*list); size > 0 {
		class := bits.Len(uint(size - 1))
		l.free[class] = append(l.free[class], (*list)[:0])
	}
}

// Bytes returns the size of the log.
func (l *Lists[T]) Bytes() int {
	items := 0
	for i := range l.log.size {
		items += cap(l.log.At(i).old)
	}
	return l.Array.Bytes() + items*int(unsafe.Sizeof(*new(T)))
}
