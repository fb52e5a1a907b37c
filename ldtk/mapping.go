package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/ballast/ballast/components"
)

// Mapping says what a project's layers and entities become. What it leaves unsaid is decided by name, so
// the zero Mapping makes most projects playable. [Collision.Decisions] lists every outcome.
//
// Naming a layer, value, tag or entity that the project lacks is an error, which lists those that it has.
type Mapping struct {
	// Tiles are tried in order, and the first rule that fits decides.
	Tiles []Rule

	// An entity goes to the function for its name, or else for the first of its tags that has one, or else
	// to OtherEntities. A nil function in either map leaves the entity out.
	Entities      map[string]SpawnFunc
	EntityTags    map[string]SpawnFunc
	OtherEntities SpawnFunc

	// NoDefaults turns off deciding by name: only what the mapping names collides.
	NoDefaults bool
}

// Rule turns a part of a project into one kind of tile. Set at most one of Value, Tag and Like. With Layer
// alone, it covers every value of an IntGrid layer, or every tile of any other.
type Rule struct {
	Layer string // limits the rule to one layer
	Value string // an IntGrid value's name, its group's name, or its number
	Tag   string // an enum tag of a tileset

	// Like fits any value or tag whose name has one of these space-separated words, in any letter case or
	// punctuation. It is for projects that you have not seen, so it may fit nothing.
	Like string

	// Tile is used as it is, and flipped where the editor's tile is. The zero Tile means no collision.
	Tile components.Tile
}

func (r Rule) covers(layer *LayerDef) bool { return r.Layer == "" || r.Layer == layer.Name }

func (r Rule) isWholeLayer() bool { return r.Value == "" && r.Tag == "" && r.Like == "" }

func (r Rule) fitsValue(value ValueDef) bool {
	return r.isWholeLayer() || slices.Contains(value.names(), r.Value) || splitName(value.Name).has(r.Like)
}

func (r Rule) fitsTag(tag string) bool {
	return r.isWholeLayer() || r.Tag == tag || splitName(tag).has(r.Like)
}

// names lists what a rule may call the value.
func (v ValueDef) names() []string {
	return slices.DeleteFunc([]string{v.Name, v.Group, strconv.Itoa(v.Value)}, func(name string) bool { return name == "" })
}

// check finds the first name in the mapping that is not in the project.
func (m Mapping) check(project *Project) error {
	for i, rule := range m.Tiles {
		if err := rule.check(project); err != nil {
			return fmt.Errorf("rule #%d of the mapping: %w", i+1, err)
		}
	}
	var names, tags []string
	for _, def := range project.entityDefs {
		names, tags = append(names, def.Name), append(tags, def.Tags...)
	}
	err := cmp.Or(
		requireAll("entity", names, slices.Sorted(maps.Keys(m.Entities))...),
		requireAll("entity tag", tags, slices.Sorted(maps.Keys(m.EntityTags))...))
	if err != nil {
		return fmt.Errorf("the mapping: %w", err)
	}
	return nil
}

func (r Rule) check(project *Project) error {
	switch selectors := r.Value + r.Tag + r.Like; {
	case selectors == "" && r.Layer == "":
		return errors.New("it needs a Layer, Value, Tag or Like")
	case selectors != cmp.Or(r.Value, r.Tag, r.Like):
		return errors.New("it may have only one of Value, Tag and Like")
	}
	var layers, values, tags []string
	for _, def := range project.Layers {
		if def.Type != EntityLayer {
			layers = append(layers, def.Name)
		}
		if r.covers(def) {
			for _, value := range def.Values {
				values = append(values, value.names()...)
			}
		}
	}
	for _, tileset := range project.Tilesets {
		tags = append(tags, tileset.tagNames...)
	}
	return cmp.Or(requireAll("layer of tiles or values", layers, r.Layer),
		requireAll("IntGrid value", values, r.Value), requireAll("tile tag", tags, r.Tag))
}

func requireAll(what string, present []string, names ...string) error {
	for _, name := range names {
		if name != "" && !slices.Contains(present, name) {
			return absent(what, name, slices.Compact(slices.Sorted(slices.Values(present))))
		}
	}
	return nil
}
