package ldtkinspect

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/ballast/ballast/ldtk"
)

// Text lists levels under their worlds, each with its layers, its entities, and what the default mapping makes
// of them. It writes nothing if a level cannot be read.
func Text(out io.Writer, project *ldtk.Project, levels []*ldtk.Level) error {
	var r report
	r.line(0, "%s: LDtk %s, %s, %s", project.File, project.Version,
		plural(len(project.Worlds), "world"), plural(len(project.Levels()), "level"))
	var world *ldtk.World
	for _, level := range levels {
		if level.World != world {
			world = level.World
			r.line(0, "\nworld %s: %s layout", cmp.Or(world.Name, "(unnamed)"), world.Layout)
		}
		if err := r.level(level); err != nil {
			return err
		}
	}
	_, err := io.WriteString(out, r.String())
	return err
}

type report struct{ strings.Builder }

func (r *report) line(depth int, format string, args ...any) {
	r.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

func (r *report) level(level *ldtk.Level) error {
	collision, err := level.Collision(ldtk.Mapping{})
	if err != nil {
		return err
	}
	bounds := level.Bounds
	r.line(0, "\nlevel %s: %dx%d px at %v, depth %d", level, bounds.Dx(), bounds.Dy(), bounds.Min, level.Depth)
	if neighbours := level.Neighbours(); len(neighbours) > 0 {
		r.line(1, "neighbours: %s", strings.Trim(fmt.Sprint(neighbours), "[]"))
	}
	r.fields(1, level.Fields)

	layers, err := level.Layers()
	for _, layer := range layers {
		r.layer(layer)
	}
	r.line(1, "collision:")
	for _, decision := range collision.Decisions {
		r.line(2, "%s", decision)
	}
	for _, warning := range collision.Warnings {
		r.line(1, "warning: %s", warning)
	}
	return err
}

func (r *report) layer(layer *ldtk.Layer) {
	facts := fmt.Sprintf("%s, %dx%d cells of %d px", layer.Type, layer.Columns, layer.Rows, layer.GridSize)
	if len(layer.Tiles) > 0 {
		facts += ", " + plural(len(layer.Tiles), "tile")
	}
	if layer.Offset.X != 0 || layer.Offset.Y != 0 {
		facts += fmt.Sprint(", offset ", layer.Offset)
	}
	if !layer.Visible {
		facts += ", hidden"
	}
	r.line(1, "layer %s: %s", layer.Name, facts)
	for _, entity := range layer.Entities {
		tags := ""
		if len(entity.Tags) > 0 {
			tags = ", tagged " + strings.Join(entity.Tags, ", ")
		}
		at := entity.Bounds.Min
		r.line(2, "%s: %gx%g px at (%g,%g)%s", entity.Name, entity.Size.X, entity.Size.Y, at.X, at.Y, tags)
		r.fields(3, entity.Fields)
	}
}

func (r *report) fields(depth int, fields ldtk.Fields) {
	for _, field := range fields {
		r.line(depth, "%s = %s", field.Name, field)
	}
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
