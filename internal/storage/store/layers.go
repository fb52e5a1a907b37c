package store

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"
)

// LayerOf returns the ecs layer of an entity with the given components, if it is on one from 0 to 65,535.
func LayerOf(types []donburi.IComponentType) (layer uint16, ok bool) {
	for _, t := range types {
		if digits, found := strings.CutPrefix(t.Name(), "Layer"); found && t.Typ() == reflect.TypeFor[donburi.Tag]() {
			if n, err := strconv.ParseUint(digits, 10, 16); err == nil && layerTag(uint16(n)) == t {
				return uint16(n), true
			}
		}
	}
	return 0, false
}

// SetLayer moves an entity to an ecs layer, or else takes it off the one that it is on.
func SetLayer(entry *donburi.Entry, layer uint16, on bool) {
	old, wasOn := LayerOf(entry.Archetype().ComponentTypes())
	if on {
		ensure(entry, layerTag(layer))
	}
	if wasOn && (!on || old != layer) && len(entry.Archetype().ComponentTypes()) > 1 {
		Remove(entry, layerTag(old))
	}
}

// layerTag returns the tag of a layer. Package ecs keeps those to itself, but has to show one to a world to create entities there.
func layerTag(layer uint16) donburi.IComponentType {
	var world tagCatcher
	(&ecs.ECS{World: &world}).CreateMany(ecs.LayerID(layer), 0)
	return world.types[0]
}

type tagCatcher struct {
	donburi.World
	types []donburi.IComponentType
}

func (c *tagCatcher) CreateMany(_ int, types ...donburi.IComponentType) []donburi.Entity {
	c.types = slices.Clone(types)
	return nil
}
