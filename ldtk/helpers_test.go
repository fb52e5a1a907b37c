package ldtk_test

import (
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"github.com/ballast/ballast/components"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

type set = fixture.Object

func walls(rows ...string) fixture.Layer {
	return fixture.Layer{Name: "Collisions", Values: []string{"wall"}, Rows: rows}
}

func room(name string, x, y int, layers ...fixture.Layer) fixture.Level {
	return fixture.Level{Name: name, X: x, Y: y, Layers: layers}
}

// cave is a project of one level.
func cave(layers ...fixture.Layer) fixture.Project {
	return fixture.Project{Levels: []fixture.Level{room("Cave", 0, 0, layers...)}}
}

// must panics on an error, which fails the test with the line at fault.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func load(p fixture.Project) *ldtk.Project { return must(ldtk.Load(p.FS(), fixture.File)) }

func firstLevel(p fixture.Project) *ldtk.Level { return load(p).Levels()[0] }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("error %q lacks %q", err, part)
		}
	}
}

// loadAll loads a project and the files of all its levels.
func loadAll(fsys fs.FS) (*ldtk.Project, error) {
	project, err := ldtk.Load(fsys, fixture.File)
	if err != nil {
		return nil, err
	}
	for _, level := range project.Levels() {
		if _, err := level.Layers(); err != nil {
			return nil, err
		}
	}
	return project, nil
}

func things(entities ...fixture.Entity) fixture.Layer {
	return fixture.Layer{Name: "Things", Type: "Entities", Rows: []string{"."}, Entities: entities}
}

func collide(p fixture.Project, rules ...ldtk.Rule) *ldtk.Collision {
	return must(firstLevel(p).Collision(ldtk.Mapping{Tiles: rules}))
}

// text draws a grid as TilesFromText reads one, with ~ for a sensor, _ for a one-way tile that faces down,
// F and 7 for ceiling slopes, and | between rows.
func text(grid components.Grid) string {
	solid := components.SolidTile()
	slope := func(corner components.Corner) components.Tile { return components.SlopeTile(corner, 0, 1) }
	chars := map[components.Tile]string{
		{}: ".", solid: "#", solid.AsSensor(): "~", solid.OneWay(components.Up): "=", solid.OneWay(components.Down): "_",
		slope(components.BottomRight): "/", slope(components.BottomLeft): `\`,
		slope(components.TopLeft): "F", slope(components.TopRight): "7",
	}
	columns, rows := grid.Size()
	lines := make([]string, rows)
	for row := range rows {
		for column := range columns {
			lines[row] += chars[grid.Tile(column, row).WithValue(0)]
		}
	}
	return strings.Join(lines, "|")
}
