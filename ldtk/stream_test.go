package ldtk_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

// corridor is a row of levels, each 16 px wide and in a file of its own.
func corridor(names string) fixture.Project {
	project := fixture.Project{External: true}
	for i, name := range names {
		project.Levels = append(project.Levels, room(string(name), 16*i, 0, walls("1")))
	}
	return project
}

func namesIn(stream *ldtk.Stream) string {
	var names strings.Builder
	for _, in := range stream.Instances() {
		names.WriteString(in.Level.Name)
	}
	return names.String()
}

func TestAStreamKeepsTheNeighboursOfWhereThePlayerIs(t *testing.T) {
	project, world := load(corridor("ABCDE")), donburi.NewWorld()
	stream := ldtk.NewStream(world, ldtk.Mapping{})
	equal(t, "following before entering", stream.Follow(geom.V(8, 8)), nil)
	equal(t, "current", stream.Current(), nil)
	equal(t, "entering", stream.Enter(project.Levels()[0]), nil)
	b := stream.Instances()[1]
	for _, step := range []struct {
		x    float64
		want string
	}{{15.9, "AB"}, {16, "BAC"}, {-50, "BAC"}, {40, "CBD"}} {
		equal(t, "following", stream.Follow(geom.V(step.x, 8)), nil)
		equal(t, "levels", namesIn(stream), step.want)
		equal(t, "bodies", world.Len(), len(step.want))
	}
	equal(t, "B was kept, with its edits", stream.Instances()[1] == b, true)

	equal(t, "entering a reloaded project", stream.Enter(load(corridor("XY")).Levels()[0]), nil)
	equal(t, "its levels", namesIn(stream), "XY")
	equal(t, "its bodies", world.Len(), 2)
	stream.Clear()
	equal(t, "bodies after Clear", world.Len(), 0)
}

func TestAStreamThatFailsIsAsItWas(t *testing.T) {
	files, world := corridor("ABCD").FS(), donburi.NewWorld()
	delete(files, "game/world/D.ldtkl")
	stream := ldtk.NewStream(world, ldtk.Mapping{})
	equal(t, "entering", stream.Enter(must(ldtk.Load(files, fixture.File)).Levels()[0]), nil)
	wantError(t, stream.Follow(geom.V(40, 8)), "D.ldtkl")
	equal(t, "levels", namesIn(stream), "AB")
	equal(t, "bodies", world.Len(), 2)
}

func TestAWatcherReportsEachSaveOnce(t *testing.T) {
	files := corridor("A").FS()
	watcher := must(ldtk.Load(files, fixture.File)).Watch()
	saved := corridor("AB").FS()
	clock := time.Unix(0, 0)
	save := func(name string, data []byte) (*ldtk.Project, error) {
		clock = clock.Add(time.Second)
		files[name] = &fstest.MapFile{Data: data, ModTime: clock}
		project, err := watcher.Poll()
		equal(t, "a second poll", must(watcher.Poll()), nil)
		return project, err
	}
	equal(t, "an unrelated file", must(save("game/notes.txt", nil)), nil)

	_, err := save(fixture.File, saved[fixture.File].Data[:100])
	wantError(t, err, "cut short")
	_, err = save(fixture.File, saved[fixture.File].Data)
	wantError(t, err, "B.ldtkl")
	const b = "game/world/B.ldtkl"
	equal(t, "levels once all is written", len(must(save(b, saved[b].Data)).Levels()), 2)
	equal(t, "a save of the same size reloads", must(save(b, saved[b].Data)) != nil, true)
	equal(t, "an image reloads", must(save("game/tiles.png", []byte("new"))) != nil, true)
}
