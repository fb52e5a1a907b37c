package plain

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
)

// A Field is one bool or number within a value.
type Field struct {
	Path   string       // such as "Aim.X" or "Ammo[2]"; empty if the value is itself a bool or a number
	Kind   reflect.Kind // reflect.Bool, or a kind of integer or float
	Offset int          // in the encoding
	Size   int          // in the encoding
	memory uintptr      // offset in the value
}

// Bytes returns the field's part of a whole value's encoding.
func (f *Field) Bytes(encoding []byte) []byte { return encoding[f.Offset : f.Offset+f.Size] }

// Format prints the field from a whole value's encoding, with enough digits to tell any two numbers apart.
func (f *Field) Format(encoding []byte) string {
	bits := f.Bits(encoding)
	switch f.Kind {
	case reflect.Bool:
		return strconv.FormatBool(bits != 0)
	case reflect.Float32:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(bits))), 'g', -1, 32)
	case reflect.Float64:
		return strconv.FormatFloat(math.Float64frombits(bits), 'g', -1, 64)
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		unused := 64 - 8*f.Size
		return strconv.FormatInt(int64(bits)<<unused>>unused, 10)
	default:
		return strconv.FormatUint(bits, 10)
	}
}

// Bits returns the field from a whole value's encoding, as an unsigned number.
func (f *Field) Bits(encoding []byte) uint64 {
	b := encoding[f.Offset:]
	switch f.Size {
	case 8:
		return binary.LittleEndian.Uint64(b)
	case 4:
		return uint64(binary.LittleEndian.Uint32(b))
	case 2:
		return uint64(binary.LittleEndian.Uint16(b))
	default:
		return uint64(b[0])
	}
}

// holds reports whether the field can take the encoded bits on this platform.
func (f *Field) holds(bits uint64) bool {
	switch f.Kind {
	case reflect.Bool:
		return bits <= 1
	case reflect.Int:
		return int64(int(bits)) == int64(bits)
	case reflect.Uint:
		return uint64(uint(bits)) == bits
	default:
		return true
	}
}
