//go:build !purego

package rigid

import "golang.org/x/sys/cpu"

// HasVectorKernel reports whether this processor and build have one.
func HasVectorKernel() bool { return cpu.X86.HasAVX2 }

func fastestKernels() kernels {
	if !HasVectorKernel() {
		return portableKernels()
	}
	return kernels{prepareAVX2, pushAVX2, relaxAVX2, separateAVX2, extrapolateAVX2, integrateAVX2, preparePinsAVX2, pushPinsAVX2, relaxPinsAVX2}
}
