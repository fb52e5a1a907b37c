// Package plain encodes plain data: bools, integers, floats, and arrays and structs of those.
//
// The encoding is the leaf fields in order of declaration, little-endian, with no padding. It is the same on
// every platform: int and uint take 64 bits, and all NaNs are written alike. Blank fields are left out.
package plain

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"unsafe"
)

// Platforms make different NaNs from the same sum, so only these are written.
const (
	nan32 = 0x7fc00000
	nan64 = 0x7ff8000000000000
)

// A Codec encodes and decodes values of one type without reflection or allocation. It is safe for concurrent use.
type Codec[T any] struct {
	layout
}

// For returns the codec of T, or an error that names the first field that is not plain data.
func For[T any]() (*Codec[T], error) {
	var c Codec[T]
	t := reflect.TypeFor[T]()
	if err := c.add(t, "", 0); err != nil {
		return nil, fmt.Errorf("%v is not plain data: %w", t, err)
	}
	return &c, nil
}

// Size returns the length of every encoding.
func (c *Codec[T]) Size() int { return c.size }

// Fields returns the leaf fields in the order of the encoding. The caller must not change them.
func (c *Codec[T]) Fields() []Field { return c.fields }

// Append adds the encoding of *value to dst.
func (c *Codec[T]) Append(dst []byte, value *T) []byte {
	for i := range c.fields {
		f := &c.fields[i]
		dst = f.append(dst, unsafe.Add(unsafe.Pointer(value), f.memory))
	}
	return dst
}

// Check returns the error that Decode would.
func (c *Codec[T]) Check(src []byte) error {
	if len(src) != c.size {
		return fmt.Errorf("got %d bytes, want %d", len(src), c.size)
	}
	for _, i := range c.fallible {
		if f := &c.fields[i]; !f.holds(f.Bits(src)) {
			return fmt.Errorf("%s is out of range for %v: %#x", describe(f.Path), f.Kind, f.Bits(src))
		}
	}
	return nil
}

// Decode sets *value from src, which must be exactly Size bytes long. After an error *value is unchanged.
func (c *Codec[T]) Decode(src []byte, value *T) error {
	if err := c.Check(src); err != nil {
		return err
	}
	for i := range c.fields {
		f := &c.fields[i]
		f.store(unsafe.Add(unsafe.Pointer(value), f.memory), f.Bits(src))
	}
	return nil
}

func (f *Field) append(dst []byte, p unsafe.Pointer) []byte {
	le := binary.LittleEndian
	switch {
	case f.Kind == reflect.Float64 && math.IsNaN(*(*float64)(p)):
		return le.AppendUint64(dst, nan64)
	case f.Kind == reflect.Float32 && math.IsNaN(float64(*(*float32)(p))):
		return le.AppendUint32(dst, nan32)
	case f.Kind == reflect.Int:
		return le.AppendUint64(dst, uint64(*(*int)(p)))
	case f.Kind == reflect.Uint:
		return le.AppendUint64(dst, uint64(*(*uint)(p)))
	case f.Size == 8:
		return le.AppendUint64(dst, *(*uint64)(p))
	case f.Size == 4:
		return le.AppendUint32(dst, *(*uint32)(p))
	case f.Size == 2:
		return le.AppendUint16(dst, *(*uint16)(p))
	default:
		return append(dst, *(*uint8)(p))
	}
}

func (f *Field) store(p unsafe.Pointer, bits uint64) {
	switch {
	case f.Kind == reflect.Int || f.Kind == reflect.Uint:
		*(*uint)(p) = uint(bits)
	case f.Size == 8:
		*(*uint64)(p) = bits
	case f.Size == 4:
		*(*uint32)(p) = uint32(bits)
	case f.Size == 2:
		*(*uint16)(p) = uint16(bits)
	default:
		*(*uint8)(p) = uint8(bits)
	}
}
