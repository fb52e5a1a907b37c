package ldtk

import (
	"fmt"
	"slices"

	"github.com/ballast/ballast/components"
)

// Decision records what became of one IntGrid value, tile tag, layer of tiles or kind of entity in a level.
type Decision struct {
	Layer   *Layer
	Subject string          // such as `value 3 "Ladder"`, `tag "Solid"`, `tiles` or `entity "Crate"`
	Count   int             // of the cells, tiles or entities that it is about
	Tile    components.Tile // the zero Tile for what does not collide, and for what the game spawns
	Outcome string          // such as "solid", "one-way" or "nothing"
	Reason  string
	Guess   bool // neither a rule nor a plain name such as "Solid" decided it, so check it
}

// String returns the decision as one line.
func (d Decision) String() string {
	reason := d.Reason
	if d.Guess {
		reason = "guess: " + reason
	}
	return fmt.Sprintf("%s: %s x%d: %s (%s)", d.Layer.Name, d.Subject, d.Count, d.Outcome, reason)
}

// decider applies a mapping, and falls back on the guesser.
type decider struct {
	Mapping
	guess guesser
}

func (d decider) value(layer *Layer, value ValueDef) Decision {
	subject := fmt.Sprint("value ", value.Value)
	if value.Name != "" {
		subject += fmt.Sprintf(" %q", value.Name)
	}
	if i := d.firstRule(layer, func(r Rule) bool { return r.fitsValue(value) }); i >= 0 {
		return byRule(layer, subject, i, d.Tiles[i].Tile)
	}
	decision := d.byDefault(layer, subject, d.guess.value(layer, value))
	decision.Tile = decision.Tile.WithValue(int32(value.Value))
	return decision
}

// leftToLayer is the outcome for a tag that has no say in what its tiles become.
const leftToLayer = "left to its layer"

// tag is told whether the layer's tiles collide as a whole, which only a rule can take a tag out of.
func (d decider) tag(layer *Layer, tag string, layerCollides bool) Decision {
	subject := fmt.Sprintf("tag %q", tag)
	switch i := d.firstRule(layer, func(r Rule) bool { return r.fitsTag(tag) }); {
	case i < 0:
		decision := d.byDefault(layer, subject, d.guess.tag(layer, tag))
		if layerCollides && decision.Tile.IsEmpty() {
			decision.Outcome = leftToLayer
		}
		return decision
	case d.Tiles[i].isWholeLayer():
		// The rule acts through the layer's values or tiles. Through tags too, it would make grass solid.
		decision := byRule(layer, subject, i, components.Tile{})
		decision.Outcome = leftToLayer
		return decision
	default:
		return byRule(layer, subject, i, d.Tiles[i].Tile)
	}
}

func (d decider) tiles(layer *Layer) Decision {
	if i := d.firstRule(layer, Rule.isWholeLayer); i >= 0 {
		return byRule(layer, "tiles", i, d.Tiles[i].Tile)
	}
	return d.byDefault(layer, "tiles", d.guess.tiles(layer))
}

// entity also returns the function that spawns it, which may be nil.
func (d decider) entity(entity *Entity) (Decision, SpawnFunc) {
	decision := Decision{Layer: entity.Layer, Subject: fmt.Sprintf("entity %q", entity.Name), Outcome: "spawned"}
	spawn, reason := d.spawnFunc(entity)
	if decision.Reason = reason; reason == "" {
		decision.Reason = "the mapping has no function for it"
		if v := d.guess.entity(entity); v.role != unknown && !d.NoDefaults {
			return d.byDefault(entity.Layer, decision.Subject, v), v.role.body()
		}
	}
	if spawn == nil {
		decision.Outcome = "nothing"
	}
	return decision, spawn
}

// spawnFunc gives no reason if the mapping does not mention the entity.
func (m Mapping) spawnFunc(entity *Entity) (spawn SpawnFunc, reason string) {
	if spawn, ok := m.Entities[entity.Name]; ok {
		return spawn, "the mapping names it"
	}
	for _, tag := range entity.Tags {
		if spawn, ok := m.EntityTags[tag]; ok {
			return spawn, fmt.Sprintf("the mapping names its tag %q", tag)
		}
	}
	if m.OtherEntities != nil {
		return m.OtherEntities, "the mapping takes all other entities"
	}
	return nil, ""
}

func (d decider) firstRule(layer *Layer, fits func(Rule) bool) int {
	return slices.IndexFunc(d.Tiles, func(r Rule) bool { return r.covers(layer.LayerDef) && fits(r) })
}

func byRule(layer *Layer, subject string, index int, tile components.Tile) Decision {
	return Decision{Layer: layer, Subject: subject, Tile: tile, Outcome: describe(tile), Reason: fmt.Sprint("rule #", index+1)}
}

func (d decider) byDefault(layer *Layer, subject string, v verdict) Decision {
	if d.NoDefaults {
		v = verdict{role: decoration, sure: true, reason: "no rule fits"}
	}
	tile := v.role.tile()
	return Decision{Layer: layer, Subject: subject, Tile: tile, Outcome: describe(tile), Reason: v.reason, Guess: !v.sure}
}

func describe(tile components.Tile) string {
	if tile.IsEmpty() {
		return "nothing"
	}
	kind := "solid"
	switch {
	case tile.Fluid() != components.FluidData{}:
		kind = "fluid"
	case tile.IsSensor():
		kind = "sensor"
	case tile.OneWayFaces() != 0:
		kind = "one-way"
	}
	for _, known := range []struct {
		role  role
		words string
	}{
		{solid, ""},
		{slopeTopLeft, " slope, filling the top left"},
		{slopeTopRight, " slope, filling the top right"},
		{slopeBottomLeft, " slope, filling the bottom left"},
		{slopeBottomRight, " slope, filling the bottom right"},
	} {
		if slices.Equal(tile.Outline(), known.role.tile().Outline()) {
			return kind + known.words
		}
	}
	return kind + ", in a part of the cell"
}
