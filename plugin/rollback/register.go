package rollback

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/plugin"
)

// Register adds a game's component, or a tag, to saves, snapshots and
// [plugin.Physics.Checksum], on every entity that has an id. It works with or
// without a History, and a second call does nothing.
//
// The component needs a name of its own, and must be plain data: bools,
// integers, floats, and arrays and structs of those, with no [donburi.Entity].
// Otherwise Register panics, naming the field.
func Register[T any](physics *plugin.Physics, component *donburi.ComponentType[T]) {
	kinds := worldOf(physics).Kinds()
	if kinds.Has(component) {
		return
	}
	kind, err := shadow.Plain(component)
	if err != nil {
		misuse("rollback.Register(%s): %v, or give RegisterFunc an encoder and a decoder", component.Name(), err)
	}
	if err := kinds.Add(kind); err != nil {
		misuse("rollback.Register(%v): %v", component.Typ(), err)
	}
}

// RegisterFunc is [Register] for data with slices, maps, strings or pointers.
//
// encode appends the value to dst. It runs on each save, and must give equal
// values the same bytes on every platform. decode fills in a zero value from
// bytes that it may keep. They can come from a file or a peer, so it must check them.
func RegisterFunc[T any](physics *plugin.Physics, component *donburi.ComponentType[T],
	encode func(dst []byte, value *T) []byte, decode func(src []byte, value *T) error,
) {
	if encode == nil || decode == nil {
		misuse("rollback.RegisterFunc(%s) needs both an encoder and a decoder", component.Name())
	}
	if err := worldOf(physics).Kinds().Add(shadow.Encoded(component, encode, decode)); err != nil {
		misuse("rollback.RegisterFunc(%v): %v", component.Typ(), err)
	}
}
