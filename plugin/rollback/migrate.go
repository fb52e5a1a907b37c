package rollback

import (
	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/internal/storage/shadow"
	"github.com/ballast/ballast/plugin"
)

// Migrate lets [History.Load] read a registered component whose fields have since been removed, renamed or retyped.
//
// Old is plain data with the names and types that the fields had. It is either the whole of an earlier
// version, or only some of its fields. A snapshot whose fields are exactly Old's gets that migration alone.
// Any other gets, in the order of these calls, each whose fields it has, if one of those is no longer in T.
// For a component that was once given to [RegisterFunc] and now is not, Old is []byte.
//
// now starts as the component's default, with the fields that kept their name and type
// filled in. An error refuses the load. The function must depend on its arguments alone:
// it runs before anything changes, and once for all the entities that have equal values.
func Migrate[Old, T any](physics *plugin.Physics, component *donburi.ComponentType[T], migrate func(old Old, now *T) error) {
	if migrate == nil {
		misuse("rollback.Migrate(%s) was given no function", component.Name())
	}
	if err := shadow.AddMigration(worldOf(physics).Kinds(), component, migrate); err != nil {
		misuse("rollback.Migrate(%s): %v", component.Name(), err)
	}
}

// Renamed lets [History.Load] read a registered component, or a tag, from snapshots in which it has a former name.
func Renamed(physics *plugin.Physics, former string, component donburi.IComponentType) {
	if component == nil {
		misuse("rollback.Renamed(%q) was given no component", former)
	}
	if err := worldOf(physics).Kinds().AddFormer(former, component); err != nil {
		misuse("rollback.Renamed(%q, %s): %v", former, component.Name(), err)
	}
}

// Dropped lets [History.Load] leave out a component, or a tag, that the game no longer has.
func Dropped(physics *plugin.Physics, name string) {
	if err := worldOf(physics).Kinds().AddFormer(name, nil); err != nil {
		misuse("rollback.Dropped(%q): %v", name, err)
	}
}
