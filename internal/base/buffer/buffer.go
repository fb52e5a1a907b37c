// Package buffer sizes the slices that are reused on every tick.
package buffer

import "slices"

// Resize returns s with n elements, whatever they hold. It grows ahead of need,
// so that a count that varies soon stops allocating.
func Resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// Reserve gives buffers room for n elements in all, and keeps what they hold.
func Reserve[S ~[]T, T any](n int, buffers ...*S) {
	for _, buffer := range buffers {
		if cap(*buffer) < n {
			*buffer = append(make(S, 0, n), *buffer...)
		}
	}
}

// Extend returns s with n more elements, whatever they hold.
func Extend[T any](s []T, n int) []T { return slices.Grow(s, n)[:len(s)+n] }
