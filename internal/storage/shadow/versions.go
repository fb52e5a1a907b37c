package shadow

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/plain"
	"github.com/ballast/ballast/internal/storage/snapshot"
)

// versions is what a game has said about loading one of its components.
type versions struct {
	codec      any // a codec[T]
	defaults   func() []byte
	migrations []migration
	checks     []func(id uint64, value []byte) error
}

type codec[T any] struct {
	encode func([]byte, *T) []byte
	decode func([]byte, *T) error
}

// migration takes the encoding of some old fields and that of the value so far, and returns the value's next.
type migration struct {
	old snapshot.Schema
	run func(old, now []byte) ([]byte, error)
}

func versioned[T any](kind *Kind, encode func([]byte, *T) []byte, decode func([]byte, *T) error) *Kind {
	kind.versions = &versions{codec: codec[T]{encode, decode}, defaults: func() []byte { return encode(nil, (*T)(kind.Type.New())) }}
	return kind
}

// versioned returns the kind of a component that the game has registered.
func (k *Kinds) versioned(component donburi.IComponentType) (*Kind, error) {
	switch i := slices.IndexFunc(k.List, func(kind *Kind) bool { return kind.Type == component }); {
	case i < 0:
		return nil, errors.New("the component is not registered: call Register or RegisterFunc first")
	case k.List[i].versions == nil:
		return nil, errors.New("the component is built in: give one of the game's own")
	default:
		return k.List[i], nil
	}
}

// AddMigration adds a way to read a component's old fields.
func AddMigration[Old, T any](k *Kinds, component *donburi.ComponentType[T], migrate func(Old, *T) error) error {
	kind, err := k.versioned(component)
	if err != nil {
		return err
	}
	schema, decodeOld, err := oldForm[Old]()
	if err != nil {
		return err
	}
	if sameFields(&schema, kind.Schema) {
		return fmt.Errorf("%v has the fields that the component has now, so no snapshot could be told to be older: rename a field", reflect.TypeFor[Old]())
	}
	if slices.ContainsFunc(kind.versions.migrations, func(m migration) bool { return sameFields(&schema, &m.old) }) {
		return fmt.Errorf("there is already a migration from the fields of %v: give each version one", reflect.TypeFor[Old]())
	}
	own := kind.versions.codec.(codec[T])
	kind.versions.migrations = append(kind.versions.migrations, migration{schema, func(oldBytes, nowBytes []byte) ([]byte, error) {
		var old Old
		var now T
		if err := errors.Join(decodeOld(oldBytes, &old), own.decode(nowBytes, &now)); err != nil {
			return nil, err
		}
		if err := migrate(old, &now); err != nil {
			return nil, err
		}
		return own.encode(nil, &now), nil
	}})
	return nil
}

// oldForm returns how a snapshot holds an Old, which is plain data or else a game's own encoding.
func oldForm[Old any]() (snapshot.Schema, func([]byte, *Old) error, error) {
	keep := func(src []byte, old *[]byte) error {
		*old = slices.Clone(src)
		return nil
	}
	if decode, opaque := any(keep).(func([]byte, *Old) error); opaque {
		return snapshot.Schema{Form: snapshot.Opaque}, decode, nil
	}
	fields, err := plain.For[Old]()
	if err != nil {
		return snapshot.Schema{}, nil, err
	}
	return snapshot.Schema{Fields: fields.Fields()}, fields.Decode, nil
}

// AddCheck adds a check of a component's values, for Check to make.
func AddCheck[T any](k *Kinds, component *donburi.ComponentType[T], check func(id uint64, value *T) error) error {
	kind, err := k.versioned(component)
	if err != nil {
		return err
	}
	own := kind.versions.codec.(codec[T])
	kind.versions.checks = append(kind.versions.checks, func(id uint64, encoding []byte) error {
		var value T
		if err := own.decode(slices.Clone(encoding), &value); err != nil {
			return err
		}
		return check(id, &value)
	})
	return nil
}

// Check makes the game's checks of a snapshot that Read has accepted.
func (k *Kinds) Check(s *snapshot.Snapshot) error {
	for _, column := range s.Columns {
		v := k.List[k.named(column.Name)].versions
		for i := 0; v != nil && len(v.checks) > 0 && i < len(column.Entries); i++ {
			e := column.Entries[i]
			for _, check := range v.checks {
				if err := check(e.ID, s.Value(e.Value)); err != nil {
					return fmt.Errorf("entity %d: %s: %w", e.ID, column.Name, err)
				}
			}
		}
	}
	return nil
}

// AddFormer says which component has the values of a name that is no longer used. With nil, they are dropped.
func (k *Kinds) AddFormer(name string, component donburi.IComponentType) (err error) {
	var heir *Kind
	if component != nil {
		if heir, err = k.versioned(component); err != nil {
			return err
		}
	}
	switch other, known := k.former[name]; {
	case name == "" || strings.HasPrefix(name, snapshot.Reserved):
		return errors.New("no component can have had that name")
	case k.named(name) >= 0:
		return errors.New("a component still has that name")
	case known && other != heir:
		return errors.New("that name has already been given another meaning")
	case k.former == nil:
		k.former = map[string]*Kind{}
	}
	k.former[name] = heir
	return nil
}
