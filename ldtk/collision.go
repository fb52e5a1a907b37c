package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"

	"github.com/ballast/ballast/components"
)

// Collision is what a [Mapping] makes of a level.
type Collision struct {
	Level *Level

	// Tilemap has a grid for each layer that collides, measured from the level's top-left corner. The
	// IntGrid layers come first, and Layers[i] is the layer that made Tilemap.Grid(i). If no layer
	// collides, it is one empty cell.
	Tilemap components.TilemapData
	Layers  []*Layer

	Decisions []Decision // for all that the level uses, by layer from the top
	Warnings  []string   // such as that nothing is solid

	spawns []pendingSpawn
}

type pendingSpawn struct {
	entity *Entity
	spawn  SpawnFunc
}

// Collision works out the level's tiles, and spawns nothing. A failure is an [*Error].
//
// Layers collide independently. Within one, a cell holds one tile: a tag replaces a value and an upper tile a
// lower one, except that a sensor never replaces what blocks.
func (l *Level) Collision(mapping Mapping) (*Collision, error) {
	project := l.World.Project
	if err := mapping.check(project); err != nil {
		return nil, &Error{File: project.File, Err: err}
	}
	layers, err := l.Layers()
	if err != nil {
		return nil, err
	}

	c := &Collision{Level: l}
	decide := decider{mapping, newGuesser(project)}
	grids := map[*Layer]components.Grid{}
	for _, layer := range layers {
		cells := layerCells{Layer: layer, decide: decide}
		c.Decisions = slices.Concat(c.Decisions, cells.readValues(), cells.readTiles())
		c.readEntities(layer, decide)
		if !cells.canCollide() {
			continue
		}
		grid, err := components.NewGrid(float64(layer.GridSize), layer.Columns, layer.Rows, cells.at)
		if err != nil {
			return nil, layer.fail(err)
		}
		grids[layer] = grid.Moved(vec(layer.Offset))
		c.Layers = append(c.Layers, layer)
	}
	c.assemble(grids)

	if !slices.ContainsFunc(c.Decisions, func(d Decision) bool { return blocks(d.Tile) }) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("nothing in the level %q is solid; a Mapping can say what is", l))
	}
	return c, nil
}

// assemble puts IntGrid layers first, because a tilemap's own Tile and SetTile use the first grid.
func (c *Collision) assemble(grids map[*Layer]components.Grid) {
	rank := func(layer *Layer) int {
		if layer.Type == IntGridLayer {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c.Layers, func(a, b *Layer) int { return cmp.Compare(rank(a), rank(b)) })
	var ordered []components.Grid
	for _, layer := range c.Layers {
		ordered = append(ordered, grids[layer])
	}
	if len(ordered) == 0 {
		// The physics would report a tilemap with no grid as a mistake. These sizes cannot be refused.
		blank, _ := components.NewGrid(16, 1, 1, nil)
		ordered = append(ordered, blank)
	}
	c.Tilemap = components.NewTilemap(ordered...)
}

// GridOf returns the index in the tilemap of the grid that a layer made, or -1 if it made none.
func (c *Collision) GridOf(layer string) int {
	return slices.IndexFunc(c.Layers, func(l *Layer) bool { return l.Name == layer })
}

func (c *Collision) readEntities(layer *Layer, decide decider) {
	listed := map[Decision]int{} // indexes into Decisions
	for _, entity := range layer.Entities {
		decision, spawn := decide.entity(entity)
		if spawn != nil {
			c.spawns = append(c.spawns, pendingSpawn{entity, spawn})
		}
		if _, ok := listed[decision]; !ok {
			listed[decision] = len(c.Decisions)
			c.Decisions = append(c.Decisions, decision)
		}
		c.Decisions[listed[decision]].Count++
	}
}

func blocks(tile components.Tile) bool { return !tile.IsEmpty() && !tile.IsSensor() }

// layerCells gathers the collision of one layer.
type layerCells struct {
	*Layer
	decide  decider
	ofValue map[int]components.Tile
	ofTiles map[image.Point]components.Tile
}

func (c *layerCells) readValues() []Decision {
	counts := map[int]int{}
	for _, value := range c.values {
		if value != 0 {
			counts[int(value)]++
		}
	}
	c.ofValue = map[int]components.Tile{}
	var decisions []Decision
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		decision := c.decide.value(c.Layer, c.Describe(value))
		decision.Count = counts[value]
		c.ofValue[value] = decision.Tile
		decisions = append(decisions, decision)
	}
	return decisions
}

func (c *layerCells) readTiles() []Decision {
	var decisions []Decision
	var untagged components.Tile
	if c.Type != IntGridLayer && len(c.Tiles) > 0 {
		decision := c.decide.tiles(c.Layer)
		decision.Count, untagged = len(c.Tiles), decision.Tile
		decisions = append(decisions, decision)
	}

	c.ofTiles = map[image.Point]components.Tile{}
	listed := map[string]int{} // indexes into decisions
	for _, tile := range c.Tiles {
		var tagged components.Tile
		shape := untagged
		for _, tag := range c.Tags(tile) {
			if _, ok := listed[tag]; !ok {
				listed[tag] = len(decisions)
				decisions = append(decisions, c.decide.tag(c.Layer, tag, !untagged.IsEmpty()))
			}
			decision := &decisions[listed[tag]]
			decision.Count++
			// A tag speaks for its tile, so even a sensor, or nothing, replaces what the layer as a whole would give.
			if decision.Outcome != leftToLayer {
				tagged = moreSpecific(tagged, decision.Tile)
				shape = tagged
			}
		}
		if !shape.IsEmpty() {
			cell := c.Cell(tile)
			c.ofTiles[cell] = stacked(c.ofTiles[cell], shape.Flipped(tile.FlipX, tile.FlipY))
		}
	}
	return decisions
}

// stacked returns what a cell holds when one tile lies over another.
func stacked(lower, upper components.Tile) components.Tile {
	if upper.IsEmpty() || blocks(lower) && !blocks(upper) {
		return lower
	}
	return upper
}

// moreSpecific chooses between two tags of one tile. "Solid" beside "Slope" or "OneWay" says nothing new.
func moreSpecific(first, second components.Tile) components.Tile {
	if blocks(first) && second == components.SolidTile() {
		return first
	}
	return stacked(first, second)
}

// canCollide counts an IntGrid layer that is empty in this level, so that a game can still edit its grid.
func (c *layerCells) canCollide() bool {
	for _, tile := range c.ofValue {
		if !tile.IsEmpty() {
			return true
		}
	}
	return len(c.ofTiles) > 0 ||
		slices.ContainsFunc(c.Values, func(v ValueDef) bool { return !c.decide.value(c.Layer, v).Tile.IsEmpty() })
}

func (c *layerCells) at(column, row int) components.Tile {
	return stacked(c.ofValue[c.Value(column, row)], c.ofTiles[image.Pt(column, row)])
}
