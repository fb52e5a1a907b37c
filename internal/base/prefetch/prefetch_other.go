//go:build !amd64

package prefetch

import "unsafe"

func pointees(unsafe.Pointer, int)                         {}
func lines(unsafe.Pointer, uintptr)                        {}
func indexed(unsafe.Pointer, uintptr, unsafe.Pointer, int) {}
