package prefetch

import "unsafe"

//go:noescape
func pointees(pointers unsafe.Pointer, n int)

//go:noescape
func lines(start unsafe.Pointer, bytes uintptr)

//go:noescape
func indexed(items unsafe.Pointer, size uintptr, indexes unsafe.Pointer, n int)
