package option

import (
	"reflect"
	"unsafe"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/storage/store"
	"github.com/ballast/ballast/internal/storage/undo"
)

// screenOf returns a Column's Screen. Where a component is laid out as its field is, that compares
// the two in place: a call to find the field and another to convert would be most of the cost.
func screenOf[C any, F comparable](column store.Column[C], field func(*body.Options) *F) func(int, []*body.Options, []bool) {
	if c, f := reflect.TypeFor[C](), reflect.TypeFor[F](); c.Kind() != f.Kind() || !c.ConvertibleTo(f) {
		return func(_ int, options []*body.Options, suspect []bool) {
			for i := range options {
				suspect[i] = true
			}
		}
	}
	sample := new(body.Options)
	offset := uintptr(unsafe.Pointer(field(sample))) - uintptr(unsafe.Pointer(sample))
	return func(from int, options []*body.Options, suspect []bool) {
		screen[C, F](column.Rows()[from:][:len(options)], options, offset, suspect[:len(options)])
	}
}

//go:noinline
func screen[C any, F comparable](rows []*C, options []*body.Options, offset uintptr, suspect []bool) {
	rows, suspect = rows[:len(options)], suspect[:len(options)]
	for i, o := range options {
		written, read := (*F)(unsafe.Pointer(rows[i])), (*F)(unsafe.Add(unsafe.Pointer(o), offset))
		if undo.Small[F]() && undo.Apart(written, read) != 0 || !undo.Small[F]() && *written != *read {
			suspect[i] = true
		}
	}
}
