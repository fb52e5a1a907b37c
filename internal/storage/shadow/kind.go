package shadow

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// Kind is a component that shadows follow.
type Kind struct {
	Type donburi.IComponentType
	*snapshot.Schema
	seed      hash.Sum // of its name
	newColumn func() column
	versions  *versions // nil for a component whose fields are frozen
}

func newKind(component donburi.IComponentType, schema *snapshot.Schema, newColumn func() column) *Kind {
	return &Kind{Type: component, Schema: schema, seed: hashBytes(hash.Seed, []byte(schema.Name)), newColumn: newColumn}
}

// Value returns the kind of a component that assignment copies. With no hash it is an output.
func Value[T any](component *donburi.ComponentType[T], codec *snapshot.Codec[T], sum func(hash.Sum, *T) hash.Sum) *Kind {
	codec.Output = sum == nil
	return newKind(component, &codec.Schema, func() column { return &values[T]{source: source[T]{component: component}, codec: codec, sum: sum} })
}

// Plain returns the kind of a tag, or of a component that is plain data.
func Plain[T any](component *donburi.ComponentType[T]) (*Kind, error) {
	if component.Typ() == reflect.TypeFor[donburi.Tag]() {
		kind := newKind(component, &snapshot.Schema{Name: component.Name()}, func() column { return tag{} })
		return versioned(kind, func(dst []byte, _ *T) []byte { return dst }, func([]byte, *T) error { return nil }), nil
	}
	fields, err := plain.For[T]()
	if err != nil {
		return nil, err
	}
	if path, found := findEntity(component.Typ()); found {
		return nil, fmt.Errorf("%v%s is a donburi.Entity, which differs between peers; hold a components.ID", component.Typ(), path)
	}
	return versioned(Value(component, snapshot.Records(component.Name(), fields), PlainHash(fields)), fields.Append, fields.Decode), nil
}

// MustPlain is Plain for one of Ballast's own components.
func MustPlain[T any](component *donburi.ComponentType[T]) *Kind {
	kind, err := Plain(component)
	if err != nil {
		panic(err)
	}
	kind.versions = nil
	return kind
}

// PlainHash returns a function that folds in plain data, field by field.
func PlainHash[T any](fields *plain.Codec[T]) func(hash.Sum, *T) hash.Sum {
	var encoding []byte
	return func(h hash.Sum, value *T) hash.Sum {
		encoding = fields.Append(encoding[:0], value)
		for i := range fields.Fields() {
			h = h.Uint(snapshot.Bits(&fields.Fields()[i], encoding))
		}
		return h
	}
}

// findEntity returns the path to a donburi.Entity within plain data, and whether there is one.
func findEntity(t reflect.Type) (string, bool) {
	switch t.Kind() {
	case reflect.Array:
		path, found := findEntity(t.Elem())
		return "[0]" + path, found
	case reflect.Struct:
		for i := range t.NumField() {
			if path, found := findEntity(t.Field(i).Type); found {
				return "." + t.Field(i).Name + path, true
			}
		}
	}
	return "", t == reflect.TypeFor[donburi.Entity]()
}

// Encoded returns the kind of a component that the game encodes.
func Encoded[T any](component *donburi.ComponentType[T], encode func([]byte, *T) []byte, decode func([]byte, *T) error) *Kind {
	kind := newKind(component, &snapshot.Schema{Name: component.Name(), Form: snapshot.Opaque}, func() column {
		return &encodings[T]{source: source[T]{component: component}, encode: encode, decode: decode}
	})
	return versioned(kind, encode, decode)
}

// Kinds is the components that one world's shadows follow. It only grows.
type Kinds struct {
	List []*Kind
	// Placeholder is for an entity that would have no component at all, which Donburi does not allow.
	Placeholder donburi.IComponentType

	former map[string]*Kind // by a name that is no longer used: the kind that has its values now, or nil if they are dropped
}

// Add appends a kind, unless its component is there already.
func (k *Kinds) Add(kind *Kind) error {
	const maxName = 255
	_, former := k.former[kind.Name]
	switch other := k.named(kind.Name); {
	case k.Has(kind.Type):
	case former:
		return fmt.Errorf("%q was given to Renamed or Dropped as a name of the past: use SetName to give it another", kind.Name)
	case kind.Name == "" || len(kind.Name) > maxName || strings.HasPrefix(kind.Name, snapshot.Reserved):
		return fmt.Errorf("its name is %q: use SetName to give it one of 1 to %d bytes that does not start with %q", kind.Name, maxName, snapshot.Reserved)
	case other >= 0:
		return fmt.Errorf("another component is called %q: use SetName to give each its own key in snapshots", kind.Name)
	case slices.ContainsFunc(kind.Fields, func(f plain.Field) bool { return len(f.Path) > snapshot.MaxName }):
		return fmt.Errorf("the path to one of its fields is longer than %d bytes", snapshot.MaxName)
	default:
		k.List = append(k.List, kind)
	}
	return nil
}

// Has reports whether a component is followed.
func (k *Kinds) Has(component donburi.IComponentType) bool {
	return slices.ContainsFunc(k.List, func(kind *Kind) bool { return kind.Type == component })
}

func (k *Kinds) named(name string) int {
	return slices.IndexFunc(k.List, func(kind *Kind) bool { return kind.Name == name })
}

func hashBytes(h hash.Sum, b []byte) hash.Sum {
	h = h.Uint(uint64(len(b)))
	for ; len(b) >= 8; b = b[8:] {
		h = h.Uint(binary.LittleEndian.Uint64(b))
	}
	var tail [8]byte
	copy(tail[:], b)
	return h.Uint(binary.LittleEndian.Uint64(tail[:]))
}
