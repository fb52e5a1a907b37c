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

// add appends the leaves of a t that lies at the given offset in memory.
func (l *layout) add(t reflect.Type, path string, memory uintptr) error {
	switch t.Kind() {
	case reflect.Struct:
		return l.addStruct(t, path, memory)
	case reflect.Array:
		return l.addArray(t, path, memory)
	case reflect.Bool:
		l.fallible = append(l.fallible, len(l.fields))
		return l.addLeaf(t, path, memory, 1)
	case reflect.Int, reflect.Uint:
		l.fallible = append(l.fallible, len(l.fields))
		return l.addLeaf(t, path, memory, 8)
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Float32, reflect.Float64:
		return l.addLeaf(t, path, memory, int(t.Size()))
	default:
		return fmt.Errorf("%s has type %v; use bools, integers, floats, and arrays and structs of those", describe(path), t)
	}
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

func (l *layout) addLeaf(t reflect.Type, path string, memory uintptr, size int) error {
	if len(l.fields) == MaxFields {
		return fmt.Errorf("%s is past the limit of %d bools and numbers", describe(path), MaxFields)
	}
	l.fields = append(l.fields, Field{Path: path, Kind: t.Kind(), Offset: l.size, Size: size, memory: memory})
	l.size += size
	return nil
}

func describe(path string) string {
	if path == "" {
		return "the value"
	}
	return "field " + path
}
