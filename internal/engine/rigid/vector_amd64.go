//go:build !purego

package rigid

import "golang.org/x/sys/cpu"

// Widest returns the best that this processor and build have. The processors from before VBMI2 slow their clocks for AVX-512.
func Widest() Instructions {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2:
		return Portable
	case x86.HasAVX512F && x86.HasAVX512VL && x86.HasAVX512DQ && x86.HasAVX512VBMI2:
		return AVX512
	}
	return AVX2
}

func kernelsFor(set Instructions) kernels {
	switch set {
	case AVX512:
		return kernels{
			prepareAVX512, pushAVX512, relaxAVX512, separateAVX512, finishAVX512,
			pushUprightAVX512, relaxUprightAVX512, separateUprightAVX512, extrapolateAVX2, integrateAVX2,
			preparePinsAVX512, pushPinsAVX512, relaxPinsAVX512,
		}
	case AVX2:
		return kernels{
			prepareAVX2, pushAVX2, relaxAVX2, separateAVX2, finishAVX2,
			pushUprightAVX2, relaxUprightAVX2, separateUprightAVX2, extrapolateAVX2, integrateAVX2,
			preparePinsAVX2, pushPinsAVX2, relaxPinsAVX2,
		}
	default:
		return portableKernels()
	}
}
