package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"
	"path/filepath"

	"github.com/ballast/ballast/internal/ldtk/ldtkinspect"
	"github.com/ballast/ballast/ldtk"
)

func inspectCommand() command {
	return command{
		name:      "inspect",
		arguments: "[-json] [-level NAME] [-png OUT] [-entity ID] FILE",
		summary:   "describe an LDtk project, a snapshot or a replay",
		declare: func(flags *flag.FlagSet) action {
			var in inspection
			flags.BoolVar(&in.json, "json", false, "print a summary as JSON")
			flags.StringVar(&in.level, "level", "", "inspect only the level with this `NAME` or iid")
			flags.StringVar(&in.png, "png", "", "draw the collision of -level, or of the level where play starts, to the file `OUT`")
			flags.Uint64Var(&in.entity, "entity", 0, "print every field of the entity with this `ID` in a snapshot, or at the start of a replay")
			return in.run
		},
	}
}

type inspection struct {
	json       bool
	level, png string
	entity     uint64
}

func (in *inspection) run(args []string, stdout io.Writer) error {
	if len(args) != 1 {
		return usageError("ballast inspect: name one .ldtk file, snapshot or replay")
	}
	name := args[0]
	s, err := readSaved(name)
	if err == nil {
		return in.show(name, s, stdout)
	}
	if !errors.Is(err, errNotSaved) {
		return fmt.Errorf("ballast inspect: %w", err)
	}
	project, ldtkErr := ldtk.LoadFile(name)
	switch {
	case ldtkErr != nil && filepath.Ext(name) != ".ldtk":
		return fmt.Errorf("ballast inspect: %w; as an LDtk project: %w", err, ldtkErr)
	case ldtkErr != nil:
		return ldtkErr
	case in.entity != 0:
		return usageError("ballast inspect: -entity is for snapshots and replays")
	default:
		return in.showProject(project, stdout)
	}
}

func (in *inspection) showProject(project *ldtk.Project, stdout io.Writer) error {
	levels := project.Levels()
	if in.level != "" {
		level, err := project.Level(in.level)
		if err != nil {
			return err
		}
		levels = []*ldtk.Level{level}
	}

	if in.png != "" {
		drawn, err := in.draw(project, levels)
		if err != nil {
			return err
		}
		if !in.json {
			levels = []*ldtk.Level{drawn} // so that the text explains the picture
		}
	}
	if in.json {
		return ldtkinspect.JSON(stdout, project, levels)
	}
	return ldtkinspect.Text(stdout, project, levels)
}

func (in *inspection) draw(project *ldtk.Project, levels []*ldtk.Level) (level *ldtk.Level, err error) {
	if len(levels) == 1 {
		level = levels[0]
	} else if level, err = project.StartLevel(); err != nil {
		return nil, err
	}
	picture, err := ldtkinspect.Picture(level)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err = png.Encode(&file, picture); err == nil {
		err = os.WriteFile(in.png, file.Bytes(), 0o666)
	}
	if err != nil {
		return nil, fmt.Errorf("ballast inspect: %w", err)
	}
	return level, nil
}
