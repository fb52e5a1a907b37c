package ldtk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"path/filepath"

	"github.com/ballast/ballast/geom"
)

type levelJSON struct {
	Name   string            `json:"identifier"`
	IID    string            `json:"iid"`
	X      int               `json:"worldX"`
	Y      int               `json:"worldY"`
	Depth  int               `json:"worldDepth"`
	Width  int               `json:"pxWid"`
	Height int               `json:"pxHei"`
	Fields []fieldJSON       `json:"fieldInstances"`
	Layers []json.RawMessage `json:"layerInstances"`
	File   string            `json:"externalRelPath"`

	Color     string  `json:"__bgColor"`
	Image     string  `json:"bgRelPath"`
	ImageMode string  `json:"bgPos"`
	PivotX    float64 `json:"bgPivotX"`
	PivotY    float64 `json:"bgPivotY"`
	Placement *struct {
		TopLeft [2]float64 `json:"topLeftPx"`
		Scale   [2]float64 `json:"scale"`
		Crop    [4]float64 `json:"cropRect"`
	} `json:"__bgPos"`
}

// parse reads a level as the project file has it. previous is the bounds of the level before it.
func (l *Level) parse(data []byte, previous image.Rectangle) *Error {
	project := l.World.Project
	var file levelJSON
	err := decode(data, &file)
	l.Name = file.Name
	if err != nil {
		return l.fail(err)
	}
	l.Stored = image.Pt(file.X, file.Y)
	position := l.World.Layout.position(l.Stored, previous)
	err = checkBounds(length("pxWid", file.Width), length("pxHei", file.Height),
		coordinate("worldX", position.X), coordinate("worldY", position.Y))
	if err != nil {
		return l.fail(err)
	}

	l.IID, l.Depth = file.IID, file.Depth
	l.Bounds = image.Rect(0, 0, file.Width, file.Height).Add(position)
	l.Color = firstColor(file.Color, project.levelColor)
	l.Background = file.background()
	l.Fields = parseFields(file.Fields, fieldSpace{project: project, gridSize: project.gridSize})

	if file.File != "" && len(file.Layers) == 0 {
		l.file = slashed(file.File)
		return nil
	}
	return l.parseLayers(file.Layers)
}

func (file *levelJSON) background() *Background {
	// The editor leaves the placement out when it could not read the image, and then shows none.
	at := file.Placement
	if file.Image == "" || at == nil {
		return nil
	}
	return &Background{
		Image:   slashed(file.Image),
		Crop:    geom.Rect{Min: geom.V(at.Crop[0], at.Crop[1]), Max: geom.V(at.Crop[0]+at.Crop[2], at.Crop[1]+at.Crop[3])},
		Scale:   geom.V(at.Scale[0], at.Scale[1]),
		TopLeft: geom.V(at.TopLeft[0], at.TopLeft[1]),
		Repeat:  file.ImageMode == "Repeat",
		Pivot:   geom.V(file.PivotX, file.PivotY),
	}
}

// readExternal reads the layers of a level that has a file of its own.
func (l *Level) readExternal() *Error {
	project := l.World.Project
	var file levelJSON
	data, err := project.ReadFile(l.file)
	if err == nil {
		err = decode(data, &file)
	}
	// Level files are named by their order, so a half-saved project can point at the wrong one.
	if err == nil && file.Layers != nil && (file.Name != l.Name || file.IID != l.IID) {
		err = fmt.Errorf("the file holds another level, %q with iid %q", file.Name, file.IID)
	}

	var failure *Error
	if err != nil {
		failure = l.fail(err)
	} else {
		failure = l.parseLayers(file.Layers)
	}
	if failure != nil {
		failure.File = filepath.ToSlash(filepath.Join(filepath.Dir(project.File), l.file))
	}
	return failure
}

func (l *Level) parseLayers(list []json.RawMessage) *Error {
	if list == nil {
		return l.fail(errors.New(`not an LDtk level: it has no "layerInstances"`))
	}
	if err := checkBounds(bounded{"the number of layers", len(list), 0, maxLayers}); err != nil {
		return l.fail(err)
	}
	layers := make([]*Layer, len(list))
	cellsLeft, sparseCells := maxLevelCells, int64(0)
	for i, data := range list {
		var file layerJSON
		err := decode(data, &file)
		if err == nil {
			err = file.check(cellsLeft)
		}
		if err == nil {
			layers[i], err = l.parseLayer(&file, data)
		}
		if err != nil {
			failure := l.fail(err)
			failure.Layer = cmp.Or(file.Name, fmt.Sprint("#", i+1))
			return failure
		}
		cellsLeft -= file.Columns * file.Rows
		if file.isSparse() {
			sparseCells += int64(len(layers[i].values))
		}
	}
	// Old files list only their filled cells, so small ones can ask for any amount of memory.
	if total := &l.World.Project.cells; total.Add(sparseCells) > maxSparseCells {
		total.Add(-sparseCells)
		return l.fail(fmt.Errorf("the project is over the limit of %d IntGrid cells", maxSparseCells))
	}
	l.layers, l.read = layers, true
	return nil
}
