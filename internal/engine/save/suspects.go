package save

import (
	"reflect"
	"slices"
	"strings"

	"github.com/yohamta/donburi"
)

// Suspects returns the end of a desync's message: the game's components that
// look like state and do not roll back. It is empty if there are none.
func (w *World) Suspects() string {
	kinds := w.Kinds()
	var unregistered, withoutID []string
	for _, t := range w.Tables() {
		if w.Rows(t) == 0 {
			continue
		}
		for _, c := range w.Entities.Archetypes()[t.Index].ComponentTypes() {
			if t.NeedsID && !kinds.Has(c) && c.Typ() != reflect.TypeFor[donburi.Tag]() {
				unregistered = append(unregistered, c.Name())
			}
		}
		for _, kind := range kinds.List[w.builtIn:] {
			if !t.NeedsID && w.View.Has(t.Index, kind.Type) {
				withoutID = append(withoutID, kind.Name)
			}
		}
	}
	return clause("not registered", unregistered) + clause("on an entity with no id", withoutID)
}

func clause(fault string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return "; " + fault + ", so not rolled back: " + strings.Join(slices.Compact(names), ", ")
}
