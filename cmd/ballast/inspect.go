package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/png"
	"io"
	"os"

	"github.com/ballast/ballast/internal/ldtk/ldtkinspect"
	"github.com/ballast/ballast/ldtk"
)

func inspectCommand() command {
	return command{
		name:      "inspect",
		arguments: "[-json] [-level NAME] [-png OUT] FILE.ldtk",
		summary:   "list an LDtk project's levels, entities and collision",
		declare: func(flags *flag.FlagSet) action {
			var in inspection
			flags.BoolVar(&in.json, "json", false, "print a summary as JSON")
			flags.StringVar(&in.level, "level", "", "inspect only the level with this `NAME` or iid")
			flags.StringVar(&in.png, "png", "", "draw the collision of -level, or of the level where play starts, to the file `OUT`")
			return in.run
		},
	}
}

type inspection struct {
	json       bool
	level, png string
}

func (in *inspection) run(args []string, stdout io.Writer) error {
	if len(args) != 1 {
		return usageError("ballast inspect: name one .ldtk file")
	}
	project, err := ldtk.LoadFile(args[0])
	if err != nil {
		return err
	}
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
