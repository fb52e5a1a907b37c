package ldtk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"

	"github.com/ballast/ballast/geom"
)

// definitions is what levels look up in their project.
type definitions struct {
	tilesetsByUID   map[int]*Tileset
	entityDefs      []entityDefJSON
	entityDefsByUID map[int]entityDefJSON
	gridSize        int
	levelColor      string
}

type definitionsJSON struct {
	Layers   []layerDefJSON    `json:"layers"`
	Entities []entityDefJSON   `json:"entities"`
	Tilesets []json.RawMessage `json:"tilesets"`
}

type layerDefJSON struct {
	UID             int       `json:"uid"`
	Name            string    `json:"identifier"`
	Type            LayerType `json:"__type"`
	Source          *int      `json:"autoSourceLayerDefUid"`
	Tileset         *int      `json:"tilesetDefUid"`
	OldAutoTileset  *int      `json:"autoTilesetDefUid"`
	ParallaxX       float64   `json:"parallaxFactorX"`
	ParallaxY       float64   `json:"parallaxFactorY"`
	ParallaxScaling bool      `json:"parallaxScaling"`
	TilePivotX      float64   `json:"tilePivotX"`
	TilePivotY      float64   `json:"tilePivotY"`
	Values          []struct {
		Value int    `json:"value"`
		Name  string `json:"identifier"`
		Color string `json:"color"`
		Group int    `json:"groupUid"`
	} `json:"intGridValues"`
	Groups []struct {
		UID  int    `json:"uid"`
		Name string `json:"identifier"`
	} `json:"intGridValuesGroups"`
}

type entityDefJSON struct {
	UID    int      `json:"uid"`
	Name   string   `json:"identifier"`
	Width  int      `json:"width"`
	Height int      `json:"height"`
	PivotX float64  `json:"pivotX"`
	PivotY float64  `json:"pivotY"`
	Color  string   `json:"color"`
	Tags   []string `json:"tags"`
}

func (p *Project) parseDefinitions(file *projectJSON) error {
	defs := file.Defs
	p.definitions = definitions{
		tilesetsByUID:   map[int]*Tileset{},
		entityDefs:      defs.Entities,
		entityDefsByUID: map[int]entityDefJSON{},
		gridSize:        file.GridSize,
		levelColor:      file.LevelColor,
	}
	for _, def := range defs.Entities {
		p.entityDefsByUID[def.UID] = def
	}
	for i, data := range defs.Tilesets {
		uid, tileset, err := readTileset(data)
		if err != nil {
			return fmt.Errorf("tileset #%d: %w", i+1, err)
		}
		p.Tilesets = append(p.Tilesets, tileset)
		p.tilesetsByUID[uid] = tileset
	}

	if err := checkBounds(bounded{"the number of layers", len(defs.Layers), 0, maxLayers}); err != nil {
		return err
	}
	layersByUID := map[int]*LayerDef{}
	for _, def := range defs.Layers {
		layer := def.model()
		layer.tileset = lookUp(p.tilesetsByUID, cmp.Or(def.Tileset, def.OldAutoTileset))
		p.Layers = append(p.Layers, layer)
		layersByUID[def.UID] = layer
	}
	for i, def := range defs.Layers {
		p.Layers[i].Source = lookUp(layersByUID, def.Source)
	}
	return nil
}

func lookUp[T any](byUID map[int]*T, uid *int) *T {
	if uid == nil {
		return nil
	}
	return byUID[*uid]
}

func (def layerDefJSON) model() *LayerDef {
	layer := &LayerDef{
		Name:            def.Name,
		Type:            def.Type,
		Parallax:        geom.V(def.ParallaxX, def.ParallaxY),
		ParallaxScaling: def.ParallaxScaling,
		TilePivot:       geom.V(def.TilePivotX, def.TilePivotY),
		byValue:         map[int]int{},
	}
	if def.Type != IntGridLayer {
		return layer // old files give every layer a value that it cannot hold
	}
	groups := map[int]string{}
	for _, group := range def.Groups {
		groups[group.UID] = group.Name
	}
	for i, v := range def.Values {
		value := cmp.Or(v.Value, i+1) // before 0.8, only the order gave the value
		layer.byValue[value] = i
		layer.Values = append(layer.Values,
			ValueDef{Value: value, Name: v.Name, Group: groups[v.Group], Color: firstColor(v.Color)})
	}
	return layer
}

type spriteJSON struct {
	Tileset    *int    `json:"tilesetUid"`
	X, Y, W, H int     // the keys match in any case
	OldRect    *[4]int `json:"srcRect"` // before 1.0
}

func (p *Project) sprite(file spriteJSON) (Sprite, bool) {
	tileset := lookUp(p.tilesetsByUID, file.Tileset)
	if tileset == nil {
		return Sprite{}, false
	}
	r := cmp.Or(file.OldRect, &[4]int{file.X, file.Y, file.W, file.H})
	return Sprite{Tileset: tileset, Rect: image.Rect(r[0], r[1], r[0]+r[2], r[1]+r[3])}, true
}
