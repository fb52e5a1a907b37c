// Package prefetch asks the processor for memory that a loop will soon need, so that the
// cache misses overlap each other and the work in hand. It changes no value, and off amd64 it does nothing.
//
// Go has no such instruction, and a call to assembly costs more than one saves. So each function takes a batch.
package prefetch

import "unsafe"

// Pointees fetches the start of what each pointer points to.
func Pointees[T any](pointers []*T) {
	pointees(unsafe.Pointer(unsafe.SliceData(pointers)), len(pointers))
}

// Range fetches all of some items.
func Range[T any](items []T) {
	lines(unsafe.Pointer(unsafe.SliceData(items)), uintptr(len(items))*unsafe.Sizeof(items[0]))
}

// Indexed fetches the start of the item at each index. An index that is out of range does no harm.
func Indexed[T any, Index ~int32](items []T, indexes []Index) {
	indexed(unsafe.Pointer(unsafe.SliceData(items)), unsafe.Sizeof(items[0]), unsafe.Pointer(unsafe.SliceData(indexes)), len(indexes))
}

// Window returns up to n items from one on, and none if that is past the end.
func Window[T any](items []T, from, n int) []T {
	return items[min(from, len(items)):min(from+n, len(items))]
}
