package ldtk

import (
	"maps"
	"slices"
	"strconv"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
)

// WithWater returns the mapping with a fluid, such as [components.Water], in what a project names as water: IntGrid values, tile
// tags, whole layers, and entities named just Water. What the mapping says already comes first, and background stays as it is.
func (m Mapping) WithWater(project *Project, fluid components.FluidData) Mapping {
	m.Tiles = append(slices.Clip(m.Tiles), waterRules(project, components.SolidTile().AsFluid(fluid))...)

	pool := func(s Site) (*donburi.Entry, error) { return s.spawnFixed(s.Box().AsFluid(fluid), nil) }
	entities := map[string]SpawnFunc{}
	for _, def := range project.entityDefs {
		tagged := slices.ContainsFunc(def.Tags, func(tag string) bool { _, ok := m.EntityTags[tag]; return ok })
		if splitName(def.Name).is("water waterarea waterzone watervolume") && !tagged {
			entities[def.Name] = pool
		}
	}
	maps.Copy(entities, m.Entities)
	m.Entities = entities
	return m
}

func waterRules(project *Project, tile components.Tile) (rules []Rule) {
	var tags []string
	for _, tileset := range project.Tilesets {
		for _, tag := range tileset.tagNames {
			if readName(tag).role == water && !slices.Contains(tags, tag) {
				tags = append(tags, tag)
			}
		}
	}
	guess := newGuesser(project)
	for _, def := range project.Layers {
		if def.Type == EntityLayer || isBackdrop(def) {
			continue
		}
		for _, value := range def.Values {
			if guess.value(&Layer{LayerDef: def}, value).role == water {
				rules = append(rules, Rule{Layer: def.Name, Value: strconv.Itoa(value.Value), Tile: tile.WithValue(int32(value.Value))})
			}
		}
		for _, tag := range tags {
			rules = append(rules, Rule{Layer: def.Name, Tag: tag, Tile: tile})
		}
		if def.Type == TileLayer && readName(def.Name).role == water {
			rules = append(rules, Rule{Layer: def.Name, Tile: tile})
		}
	}
	return rules
}
