package ldtk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"
)

type projectJSON struct {
	Version    string           `json:"jsonVersion"`
	Defs       *definitionsJSON `json:"defs"`
	GridSize   int              `json:"defaultGridSize"`
	LevelColor string           `json:"defaultLevelBgColor"`
	Worlds     []worldJSON      `json:"worlds"`

	// Without multi-worlds, the project is its own only world.
	WorldIID string            `json:"dummyWorldIid"`
	Layout   Layout            `json:"worldLayout"`
	Levels   []json.RawMessage `json:"levels"`

	// Only a level's file has this.
	LevelWidth *int `json:"pxWid"`
}

type worldJSON struct {
	Name   string            `json:"identifier"`
	IID    string            `json:"iid"`
	Layout Layout            `json:"worldLayout"`
	Levels []json.RawMessage `json:"levels"`
}

func (p *Project) parse(data []byte) error {
	var file projectJSON
	err := decode(data, &file)
	if err == nil {
		err = file.check()
	}
	if err == nil {
		err = p.parseDefinitions(&file)
	}
	if err != nil {
		return &Error{File: p.File, Err: err}
	}

	p.Version = file.Version
	p.levelsByName = map[string][]*Level{}
	worlds := file.Worlds
	if len(file.Levels) > 0 || len(worlds) == 0 {
		worlds = slices.Insert(worlds, 0, worldJSON{IID: file.WorldIID, Layout: file.Layout, Levels: file.Levels})
	}
	for _, world := range worlds {
		if err := p.parseWorld(world); err != nil {
			return err
		}
	}
	return nil
}

// check tells a project from other JSON, all of which would decode to an empty one.
func (file *projectJSON) check() error {
	switch {
	case file.Defs == nil && file.LevelWidth != nil:
		return errors.New("this is one level's file; load the .ldtk project that it belongs to")
	case file.Version == "" || file.Defs == nil:
		return errors.New(`not an LDtk project: it lacks "jsonVersion" or "defs"`)
	case file.Levels == nil && len(file.Worlds) == 0:
		return errors.New(`not an LDtk project: it has neither "levels" nor "worlds"`)
	}
	var major, minor uint
	if _, err := fmt.Sscanf(file.Version, "%d.%d", &major, &minor); err != nil {
		return fmt.Errorf("jsonVersion %q is not a version", file.Version)
	}
	if major == 0 && minor < 6 {
		return fmt.Errorf("version %s is older than 0.6; open the project in LDtk and save it again", file.Version)
	}
	return nil
}

func (p *Project) parseWorld(file worldJSON) error {
	world := &World{Project: p, Name: file.Name, IID: file.IID, Layout: cmp.Or(file.Layout, Free)}
	if !slices.Contains([]Layout{Free, GridVania, LinearHorizontal, LinearVertical}, world.Layout) {
		return &Error{File: p.File, Err: fmt.Errorf("unknown world layout %q", world.Layout)}
	}
	p.Worlds = append(p.Worlds, world)

	var previous image.Rectangle
	for i, data := range file.Levels {
		level := &Level{World: world}
		if err := level.parse(data, previous); err != nil {
			err.Level = cmp.Or(err.Level, fmt.Sprint("#", i+1))
			return err
		}
		previous = level.Bounds
		world.Levels = append(world.Levels, level)
		for _, name := range slices.Compact([]string{level.String(), level.Name, level.IID}) {
			if name != "" {
				p.levelsByName[name] = append(p.levelsByName[name], level)
			}
		}
	}
	return nil
}

// position places a level, given the one before it.
func (layout Layout) position(stored image.Point, previous image.Rectangle) image.Point {
	switch layout {
	case LinearHorizontal:
		return image.Pt(previous.Max.X, 0)
	case LinearVertical:
		return image.Pt(0, previous.Max.Y)
	default:
		return stored
	}
}
