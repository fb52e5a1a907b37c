package store

import (
	"reflect"
	"unsafe"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"
)

var filterOffset = offsetOf[filter.LayoutFilter](reflect.TypeFor[donburi.Query](), "filter")

// Matches reports whether a query finds a table's entities. Unlike the query's
// own methods, it neither allocates nor writes to the query.
func (v View) Matches(query *donburi.Query, table int) bool {
	layout := *(*filter.LayoutFilter)(unsafe.Add(unsafe.Pointer(query), filterOffset))
	return layout.MatchesLayout(v.world.Archetypes()[table].ComponentTypes())
}
