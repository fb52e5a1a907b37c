package option

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/base/prefetch"
	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/storage/store"
)

// Option is a component that fills a field of body.Options.
type Option struct {
	Component donburi.IComponentType
	Bit       body.Mask
	Bind      func(view store.View, table int) Column // for a table that has the component

	// Sparse is set for an option that format 1 has no field for. It is saved and
	// hashed only for the bodies that have it, so other worlds keep their bytes.
	Sparse *Sparse

	check func(*body.Options) error
}

// Column reads an option from one of Donburi's tables.
type Column struct {
	Read    func(row int, into *body.Options)
	Differs func(row int, from *body.Options) bool

	// Screen is a quick first look at the rows from one on. It sets suspect for each that may differ from its options.
	Screen func(from int, options []*body.Options, suspect []bool)

	// Prefetch asks for the values of some rows that will soon be screened.
	Prefetch func(from, rows int)
}

// Sparse is how such an option is saved.
type Sparse struct {
	Component *shadow.Kind                  // as the game left it
	Column    *snapshot.Codec[body.Options] // as the last tick read it
	Hash      func(hash.Sum, *body.Options) hash.Sum
}

// Format1 is the bits of the components that format 1 knows.
const Format1 body.Mask = 1<<20 - 1

// Implied is the bits that format 1 has no room for. A body has one if it has a value in the option's sparse column.
const Implied = ^body.Mask(1<<32 - 1)

// plain returns the option of a component whose value is that of its field. A nil check passes all.
func plain[T comparable](component *donburi.ComponentType[T], bit body.Mask, field func(*body.Options) *T, check func(T) error) Option {
	return converted(component, bit, field, check, func(value *T) T { return *value })
}

// converted is plain for a field that has a type of its own. If the two types are alike underneath,
// convert must leave a value as it is that has been converted already.
func converted[C any, F comparable](component *donburi.ComponentType[C], bit body.Mask,
	field func(*body.Options) *F, check func(F) error, convert func(*C) F,
) Option {
	option := Option{Component: component, Bit: bit, Bind: func(view store.View, table int) Column {
		column := store.ColumnOf(view, table, component)
		return Column{
			Read:     func(row int, into *body.Options) { *field(into) = convert(column.Rows()[row]) },
			Differs:  func(row int, from *body.Options) bool { return *field(from) != convert(column.Rows()[row]) },
			Screen:   screenOf(column, field),
			Prefetch: func(from, rows int) { prefetch.Pointees(prefetch.Window(column.Rows(), from, rows)) },
		}
	}}
	if check != nil {
		option.check = func(o *body.Options) error { return check(*field(o)) }
	}
	if bit&Format1 == 0 {
		sum := shadow.PlainHash(snapshot.Fields[F]())
		option.Sparse = &Sparse{
			Component: shadow.MustPlain(component),
			Column: snapshot.Converted(snapshot.Reserved+component.Name(),
				func(o *body.Options) F { return *field(o) }, func(value *F, o *body.Options) error { *field(o) = *value; return nil }),
			Hash: func(h hash.Sum, o *body.Options) hash.Sum { return sum(h, field(o)) },
		}
	}
	return option
}

// Checker returns a function that finds the first bad one among some options.
func Checker(options []Option) func(*body.Options) body.Fault {
	return func(o *body.Options) body.Fault {
		for i := range options {
			if option := &options[i]; option.check != nil && o.Components&option.Bit != 0 {
				if err := option.check(o); err != nil {
					return body.Fault{Component: option.Component.Name(), Reason: err}
				}
			}
		}
		return body.Fault{}
	}
}
