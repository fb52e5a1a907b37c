package ldtk

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
)

// layerJSON is the part of a layer that ldtkgo leaves out, or that must be checked before it runs.
type layerJSON struct {
	Name     string    `json:"__identifier"`
	Type     LayerType `json:"__type"`
	IID      string    `json:"iid"`
	Tileset  *int      `json:"__tilesetDefUid"`
	GridSize int       `json:"__gridSize"`
	Columns  int       `json:"__cWid"`
	Rows     int       `json:"__cHei"`
	Opacity  *float64  `json:"__opacity"`
	Visible  *bool     `json:"visible"` // since 0.8

	Values    json.RawMessage `json:"intGridCsv"` // since 0.8
	OldValues []struct {
		Index int   `json:"coordId"`
		Value int32 `json:"v"`
	} `json:"intGrid"`

	GridTiles []tileJSON   `json:"gridTiles"`
	AutoTiles []tileJSON   `json:"autoLayerTiles"`
	Entities  []entityJSON `json:"entityInstances"`
}

type tileJSON struct {
	Alpha *float64 `json:"a"` // since 1.3.1
}

type entityJSON struct {
	IID    string      `json:"iid"`
	Def    int         `json:"defUid"`
	Pivot  *[2]float64 `json:"__pivot"` // ldtkgo rounds it to a float32
	Tags   []string    `json:"__tags"`
	Color  string      `json:"__smartColor"`
	Sprite spriteJSON  `json:"__tile"`
	Fields []fieldJSON `json:"fieldInstances"`
}

func (file *layerJSON) check(cellsLeft int) error {
	if !slices.Contains([]LayerType{IntGridLayer, AutoLayer, TileLayer, EntityLayer}, file.Type) {
		return fmt.Errorf("unknown layer type %q", file.Type)
	}
	err := checkBounds(bounded{"__gridSize", file.GridSize, 1, maxGridSize},
		bounded{"__cWid", file.Columns, 1, maxLayerCells}, bounded{"__cHei", file.Rows, 1, maxLayerCells})
	if err != nil {
		return err
	}
	switch cells := int64(file.Columns) * int64(file.Rows); {
	case cells > maxLayerCells:
		return fmt.Errorf("%d by %d cells is over the limit of %d in a layer", file.Columns, file.Rows, maxLayerCells)
	case cells > int64(cellsLeft):
		return fmt.Errorf("the level is over the limit of %d cells in all its layers", maxLevelCells)
	case int64(max(file.Columns, file.Rows))*int64(file.GridSize) > maxCoordinate+maxGridSize:
		return fmt.Errorf("the layer is over the limit of %d pixels a side", maxCoordinate)
	case file.Type != IntGridLayer || file.isSparse():
		return nil
	}
	return file.checkValues()
}

// isSparse reports whether the IntGrid is in the form used before 0.8.
func (file *layerJSON) isSparse() bool { return file.Values == nil && file.OldValues != nil }

// checkValues checks the IntGrid's text, because ldtkgo takes any length and reads junk as empty cells.
func (file *layerJSON) checkValues() error {
	list := bytes.TrimSpace(bytes.TrimSuffix(bytes.TrimPrefix(file.Values, []byte("[")), []byte("]")))
	count := 0
	if len(list) > 0 {
		count = bytes.Count(list, []byte(",")) + 1
	}
	if want := file.Columns * file.Rows; count != want || file.Values[0] != '[' {
		return fmt.Errorf("intGridCsv has %d values, but %d by %d cells need %d", count, file.Columns, file.Rows, want)
	}
	for text := range bytes.SplitSeq(list, []byte(",")) {
		text = bytes.TrimSpace(text)
		if _, err := strconv.ParseUint(string(text), 10, 31); err != nil {
			return fmt.Errorf("intGridCsv holds %.20s, which is not a whole number from 0 to %d", text, math.MaxInt32)
		}
	}
	return nil
}

func (l *Level) parseLayer(file *layerJSON, data []byte) (*Layer, error) {
	project := l.World.Project
	// Names are unique too, and files written by other tools do not always keep their uids right.
	i := slices.IndexFunc(project.Layers, func(def *LayerDef) bool { return def.Name == file.Name && def.Type == file.Type })
	if i < 0 {
		return nil, fmt.Errorf("the project defines no such %s layer", file.Type)
	}
	def := project.Layers[i]
	layer := &Layer{
		LayerDef: def,
		Level:    l,
		IID:      file.IID,
		GridSize: file.GridSize,
		Columns:  file.Columns,
		Rows:     file.Rows,
		Visible:  file.Visible == nil || *file.Visible,
		Opacity:  fractionOrOne(file.Opacity),
		Tileset:  cmp.Or(lookUp(project.tilesetsByUID, file.Tileset), def.tileset),
	}
	if file.Type == IntGridLayer {
		layer.values = make([]int32, file.Columns*file.Rows)
		if file.isSparse() {
			for _, old := range file.OldValues {
				// An old value of 0 was the first value, not an empty cell.
				if err := layer.setValue(old.Index, int(old.Value+1)); err != nil {
					return nil, err
				}
			}
		}
	}
	return layer, layer.readContent(file, data)
}

func (l *Layer) setValue(index, value int) error {
	err := checkBounds(bounded{"the index of an IntGrid cell", index, 0, len(l.values) - 1},
		bounded{"an IntGrid value", value, 0, math.MaxInt32})
	if err == nil {
		l.values[index] = int32(value)
	}
	return err
}
