//go:build !amd64 || purego

package rigid

// Widest returns the best that this processor and build have.
func Widest() Instructions { return Portable }

func kernelsFor(Instructions) kernels { return portableKernels() }
