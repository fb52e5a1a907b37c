package undo

import "unsafe"

// Same reports whether two values have the same bits. Unlike ==, it finds a
// NaN unchanged and tells the two zeros apart. Padding can make equal values
// differ, which costs only a needless entry in a log.
func Same[T any](a, b *T) bool {
	size := unsafe.Sizeof(*a)
	return unsafe.String((*byte)(unsafe.Pointer(a)), size) == unsafe.String((*byte)(unsafe.Pointer(b)), size)
}

// Small reports whether Apart can compare values of a type: two or three
// numbers, or three and a pointer. It is a constant in each instance.
func Small[T any]() bool {
	size := unsafe.Sizeof(*new(T))
	return size == 16 || size == 24 || size == 24+unsafe.Sizeof(uintptr(0))
}

// Apart is zero if Same is true of two Small values. It compiles to no branch and no call.
func Apart[T any](a, b *T) uint64 {
	p, q := unsafe.Pointer(a), unsafe.Pointer(b)
	apart := ((*[2]uint64)(p)[0] ^ (*[2]uint64)(q)[0]) | ((*[2]uint64)(p)[1] ^ (*[2]uint64)(q)[1])
	if unsafe.Sizeof(*a) > 16 {
		apart |= (*[3]uint64)(p)[2] ^ (*[3]uint64)(q)[2]
	}
	if unsafe.Sizeof(*a) > 24 {
		apart |= uint64(*(*uintptr)(unsafe.Add(p, 24)) ^ *(*uintptr)(unsafe.Add(q, 24)))
	}
	return apart
}

// SameItems is Same for slices.
func SameItems[T any](a, b []T) bool { return bytesOf(a) == bytesOf(b) }

func bytesOf[T any](items []T) string {
	return unsafe.String((*byte)(unsafe.Pointer(unsafe.SliceData(items))), uintptr(len(items))*unsafe.Sizeof(items[0]))
}
