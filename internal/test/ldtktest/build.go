package ldtktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing/fstest"
)

// File is the name of the project in the file system that [Project.FS] returns.
const File = "game/world.ldtk"

// Object is any JSON object. Each Set field below adds keys to what is written, or replaces them.
type Object = map[string]any

// Project describes a project with one tileset: "tiles.png", a row of 16 px tiles.
type Project struct {
	Levels     []Level
	Tags       map[string][]int // tile ids
	External   bool             // each level goes in "game/world/NAME.ldtkl"
	Set        Object
	SetDefs    Object
	SetTileset Object
}

// Level is as large as its first layer.
type Level struct {
	Name   string
	X, Y   int
	Layers []Layer
	Set    Object
}

// Layer is defined by the first level that uses its name.
type Layer struct {
	Name     string
	Type     string   // "IntGrid" by default
	Grid     int      // 16 by default
	Values   []string // the names of the values 1, 2 and so on
	Rows     []string // '.' for an empty cell, or a digit; they give any type of layer its size
	Tiles    []Tile
	Entities []Entity
	Set      Object
	SetDef   Object
}

// Tile is placed in pixels. Flip has bit 0 for x and bit 1 for y.
type Tile struct {
	ID, X, Y, Flip int
	Set            Object
}

// Entity is 16 px square, with its pivot at the top left. Its iid is its name and its level's.
type Entity struct {
	Name   string
	X, Y   int
	Tags   []string
	Fields []Field
	Set    Object
}

// Field is a custom field, with its value as JSON.
type Field struct{ Name, Type, JSON string }

// FS writes the project out.
func (p Project) FS() fstest.MapFS {
	files := fstest.MapFS{}
	defs := definitions{uids: map[string]int{}}
	levels := []Object{}
	for _, level := range p.Levels {
		object := level.object(&defs)
		if p.External {
			name := "world/" + level.Name + ".ldtkl"
			files["game/"+name] = jsonFile(object)
			object["layerInstances"], object["externalRelPath"] = nil, name
		}
		levels = append(levels, object)
	}
	var tags []Object
	for _, tag := range slices.Sorted(maps.Keys(p.Tags)) {
		tags = append(tags, Object{"enumValueId": tag, "tileIds": p.Tags[tag]})
	}
	tileset := with(p.SetTileset,
		Object{"uid": 1000, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 16, "enumTags": tags})
	files[File] = jsonFile(with(p.Set, Object{
		"jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": 16, "levels": levels,
		"defs": with(p.SetDefs, Object{"layers": defs.layers, "entities": defs.entities, "tilesets": []Object{tileset}}),
	}))
	return files
}

type definitions struct {
	layers, entities []Object
	uids             map[string]int
}

// define adds a definition to list unless its name has one, and returns its uid, counting from 1.
func (d *definitions) define(list *[]Object, name string, def Object) int {
	if d.uids[name] == 0 {
		d.uids[name] = len(d.uids) + 1
		*list = append(*list, with(def, Object{"uid": d.uids[name], "identifier": name}))
	}
	return d.uids[name]
}

func (l Level) object(defs *definitions) Object {
	var layers []Object
	for _, layer := range l.Layers {
		layers = append(layers, layer.object(l.Name, defs))
	}
	first := l.Layers[0]
	grid := cmp.Or(first.Grid, 16)
	return with(l.Set, Object{
		"identifier": l.Name, "iid": "iid-" + l.Name, "worldX": l.X, "worldY": l.Y, "__bgColor": "#000040",
		"pxWid": len(first.Rows[0]) * grid, "pxHei": len(first.Rows) * grid, "layerInstances": layers,
	})
}

func (l Layer) object(level string, defs *definitions) Object {
	layerType := cmp.Or(l.Type, "IntGrid")
	var values []Object
	for i, name := range l.Values {
		values = append(values, Object{"value": i + 1, "identifier": name, "color": "#ff8000"})
	}
	object := Object{
		"__identifier": l.Name, "__type": layerType, "__gridSize": cmp.Or(l.Grid, 16),
		"__cWid": len(l.Rows[0]), "__cHei": len(l.Rows),
		"layerDefUid": defs.define(&defs.layers, l.Name, with(l.SetDef, Object{"__type": layerType, "intGridValues": values})),
	}
	if layerType == "IntGrid" {
		object["intGridCsv"] = l.csv()
	}

	var tiles, entities []Object
	for _, t := range l.Tiles {
		tiles = append(tiles, with(t.Set, Object{"t": t.ID, "px": []int{t.X, t.Y}, "src": []int{16 * t.ID, 0}, "f": t.Flip}))
		object["__tilesetDefUid"] = 1000
	}
	if layerType == "Tiles" {
		object["gridTiles"] = tiles
	} else {
		object["autoLayerTiles"] = tiles
	}
	for _, entity := range l.Entities {
		entities = append(entities, entity.object(level, defs))
	}
	object["entityInstances"] = entities
	return with(l.Set, object)
}

func (l Layer) csv() []int {
	var cells []int
	for _, row := range l.Rows {
		for _, cell := range row {
			cells = append(cells, max(int(cell-'0'), 0))
		}
	}
	return cells
}

func (e Entity) object(level string, defs *definitions) Object {
	var fields []Object
	for _, f := range e.Fields {
		fields = append(fields, Object{"__identifier": f.Name, "__type": f.Type, "__value": json.RawMessage(f.JSON)})
	}
	return with(e.Set, Object{
		"__identifier": e.Name, "iid": fmt.Sprint(e.Name, "-", level), "px": []int{e.X, e.Y},
		"width": 16, "height": 16, "__tags": e.Tags, "fieldInstances": fields,
		"defUid": defs.define(&defs.entities, e.Name, Object{"tags": e.Tags}),
	})
}

func with(changes, object Object) Object {
	maps.Copy(object, changes)
	return object
}

func jsonFile(object Object) *fstest.MapFile {
	data, err := json.MarshalIndent(object, "", " ")
	if err != nil {
		panic(fmt.Sprintf("ldtktest: give Set and Field.JSON only what JSON can hold: %v", err))
	}
	return &fstest.MapFile{Data: data}
}
