package undo

import "unsafe"

// Same reports whether two values have the same bits. Unlike ==, it finds a
// NaN unchanged and tells the two zeros apart. Padding can make equal values
// differ, which costs only a needless entry in a log.
func Same[T any](a, b *T) bool {
	p, q := unsafe.Pointer(a), unsafe.Pointer(b)
	// The size is a constant in each instance, and the usual ones need no call.
	switch size := unsafe.Sizeof(*a); size {
	case 16, 24, 32:
		return *(*[16]byte)(p) == *(*[16]byte)(q) && *(*[16]byte)(unsafe.Add(p, size-16)) == *(*[16]byte)(unsafe.Add(q, size-16))
	default:
		return unsafe.String((*byte)(p), size) == unsafe.String((*byte)(q), size)
	}
}

// SameItems is Same for slices.
func SameItems[T any](a, b []T) bool { return bytesOf(a) == bytesOf(b) }

func bytesOf[T any](items []T) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(items))), uintptr(len(items))*unsafe.Sizeof(items[0]))
}
