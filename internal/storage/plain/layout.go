package plain

import (
	"fmt"
	"reflect"
	"strings"
)

// MaxFields limits the bools and numbers in one type.
const MaxFields = 1 << 16

// A layout is a type flattened to its leaves.
type layout struct {
	fields   []Field
	fallible []int // indexes of the fields that some bit patterns do not fit
	size     int
}

// SizeOf returns the length of a leaf's encoding, or 0 if the kind is not a bool or a number.
func SizeOf(kind reflect.Kind) int {
	switch kind {
	case reflect.Bool, reflect.Int8, reflect.Uint8:
		return 1
	case reflect.Int16, reflect.Uint16:
		return 2
	case reflect.Int32, reflect.Uint32, reflect.Float32:
		return 4
	case reflect.Int, reflect.Uint, reflect.Int64, reflect.Uint64, reflect.Float64:
		return 8
	default:
		return 0
	}
}

// add appends the leaves of a t that lies at the given offset in memory.
func (l *layout) add(t reflect.Type, path string, memory uintptr) error {
	kind, size := t.Kind(), SizeOf(t.Kind())
	switch {
	case kind == reflect.Struct:
		return l.addStruct(t, path, memory)
	case kind == reflect.Array:
		return l.addArray(t, path, memory)
	case size == 0:
		return fmt.Errorf("%s has type %v; use bools, integers, floats, and arrays and structs of those", describe(path), t)
	case len(l.fields) == MaxFields:
		return fmt.Errorf("%s is past the limit of %d bools and numbers", describe(path), MaxFields)
	case kind == reflect.Bool || kind == reflect.Int || kind == reflect.Uint:
		l.fallible = append(l.fallible, len(l.fields))
	}
	l.fields = append(l.fields, Field{Path: path, Kind: kind, Offset: l.size, Size: size, memory: memory})
	l.size += size
	return nil
}

func (l *layout) addStruct(t reflect.Type, path string, memory uintptr) error {
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Name == "_" {
			continue
		}
		if err := l.add(f.Type, strings.TrimPrefix(path+"."+f.Name, "."), memory+f.Offset); err != nil {
			return err
		}
	}
	return nil
}

func (l *layout) addArray(t reflect.Type, path string, memory uintptr) error {
	for i := range t.Len() {
		if err := l.add(t.Elem(), fmt.Sprintf("%s[%d]", path, i), memory+uintptr(i)*t.Elem().Size()); err != nil {
			return err
		}
	}
	return nil
}

func describe(path string) string {
	if path == "" {
		return "the value"
	}
	return "field " + path
}
