//go:build !amd64 || purego

package rigid

// HasVectorKernel reports whether this processor and build have one.
func HasVectorKernel() bool { return false }

func fastestKernels() kernels { return portableKernels() }
