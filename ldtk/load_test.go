package ldtk_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ballast/ballast/geom"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func TestLinearLayoutsPlaceLevelsEdgeToEdge(t *testing.T) {
	for layout, want := range map[string]image.Point{
		"LinearHorizontal": {48, 0}, "LinearVertical": {0, 32}, "GridVania": {-1, -1}, "Free": {-1, -1},
	} {
		project := load(fixture.Project{
			Set:    set{"worldLayout": layout},
			Levels: []fixture.Level{room("A", -1, -1, walls("111", "111")), room("B", -1, -1, walls("1"))},
		})
		equal(t, layout, must(project.Level("B")).Bounds.Min, want)
	}
}

func TestLevelsAreFoundByNameIIDAndWorld(t *testing.T) {
	level := func(iid string) set {
		return set{"identifier": "Start", "iid": iid, "pxWid": 16, "pxHei": 16, "layerInstances": []set{}}
	}
	project := load(fixture.Project{Set: set{"worlds": []set{
		{"identifier": "Day", "levels": []set{level("a")}},
		{"identifier": "Night", "levels": []set{level("b")}},
	}}})
	equal(t, "by world", must(project.Level("Night/Start")).IID, "b")
	equal(t, "by iid", must(project.Level("a")).World.Name, "Day")
	_, err := project.Level("Start")
	wantError(t, err, "could be any", "Day/Start", "Night/Start")
	_, err = project.Level("End")
	wantError(t, err, `no level "End"`, "Day/Start, Night/Start")
}

func TestNeighboursTouchAtTheSameDepth(t *testing.T) {
	upstairs := room("Upstairs", 0, 0, walls("1"))
	upstairs.Set = set{"worldDepth": 1}
	home := firstLevel(fixture.Project{Levels: []fixture.Level{
		room("Home", 0, 0, walls("1")), room("East", 16, 0, walls("1")), room("Corner", -16, -16, walls("1")),
		room("Apart", 0, 17, walls("1")), upstairs,
	}})
	equal(t, "neighbours", fmt.Sprint(home.Neighbours()), "[East Corner]")
	equal(t, "on the join", home.World.LevelAt(geom.V(16, 0), 0).Name, "East")
	equal(t, "above", home.World.LevelAt(geom.V(8, 8), 1).Name, "Upstairs")
	equal(t, "between", home.World.LevelAt(geom.V(8, 16.5), 0), nil)
}

func TestOldIntGridsStartAtOne(t *testing.T) {
	layer := walls("...")
	layer.Set = set{"intGrid": []set{{"coordId": 2, "v": 0}}}
	files := cave(layer).FS()
	files[fixture.File].Data = bytes.Replace(files[fixture.File].Data, []byte("intGridCsv"), []byte("unused"), 1)
	got := must(must(loadAll(files)).Levels()[0].Layers())[0]
	equal(t, "values", []int{got.Value(0, 0), got.Value(2, 0), got.Value(3, 0)}, []int{0, 1, 0})

	files[fixture.File].Data = bytes.Replace(files[fixture.File].Data, []byte(`"coordId": 2`), []byte(`"coordId": 3`), 1)
	_, err := loadAll(files)
	wantError(t, err, `layer "Collisions"`, "index of an IntGrid cell is 3")
}

func TestEncodingOfTheTextDoesNotMatter(t *testing.T) {
	for name, change := range map[string]func([]byte) []byte{
		"byte-order mark": func(b []byte) []byte { return append([]byte("\ufeff"), b...) },
		"CRLF":            func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("\n"), []byte("\r\n")) },
		"backslashes":     func(b []byte) []byte { return bytes.ReplaceAll(b, []byte("world/"), []byte(`.\\world\\`)) },
		"minified": func(b []byte) []byte {
			var out bytes.Buffer
			return must(&out, json.Compact(&out, b)).Bytes()
		},
	} {
		files := fixture.Project{External: true, Levels: []fixture.Level{room("Höhle 洞", 0, 0, walls(".1"))}}.FS()
		for _, file := range files {
			file.Data = change(file.Data)
		}
		project, err := loadAll(files)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		equal(t, name, must(must(project.Level("Höhle 洞")).Layers())[0].Value(1, 0), 1)
	}
}

// spyFS notes every name that is opened.
type spyFS struct {
	files  fs.FS
	opened []string
}

func (s *spyFS) Open(name string) (fs.File, error) {
	s.opened = append(s.opened, name)
	return s.files.Open(name)
}

func TestPathsMayClimbButNotLeaveTheFileSystem(t *testing.T) {
	files := cave(walls("1")).FS()
	files["art/é.png"] = &fstest.MapFile{Data: []byte("picture")}
	spy := &spyFS{files: files}
	project := must(ldtk.Load(spy, fixture.File))
	equal(t, "a sibling folder", string(must(project.ReadFile(`..\art/é.png`))), "picture")

	spy.opened = nil
	for _, name := range []string{"../../art/é.png", "/art/é.png", `C:\art\é.png`, `a\..\..\..\x`} {
		_, err := project.ReadFile(name)
		wantError(t, err, "outside the project's file system")
	}
	equal(t, "opened", spy.opened, nil)
}

func TestLevelFilesAreReadWhenNeededAndOnlyOnce(t *testing.T) {
	spy := &spyFS{files: fixture.Project{
		External: true, Levels: []fixture.Level{room("A", 0, 0, walls("1")), room("B", 16, 0, walls("1"))},
	}.FS()}
	level := must(must(ldtk.Load(spy, fixture.File)).Level("B"))
	must(level.Layers())
	if opened := fmt.Sprint(spy.opened); strings.Contains(opened, "A.ldtkl") || !strings.Contains(opened, "B.ldtkl") {
		t.Errorf("opened %s, want the file of B alone", opened)
	}
	spy.opened = nil
	must(level.Layers())
	equal(t, "opened again", spy.opened, nil)
}

func TestBadLevelFilesAreNamed(t *testing.T) {
	const name = "game/world/A.ldtkl"
	files := fixture.Project{
		External: true, Levels: []fixture.Level{room("A", 0, 0, walls("1")), room("B", 16, 0, walls("1"))},
	}.FS()
	good := files[name].Data
	level := must(ldtk.Load(files, fixture.File)).Levels()[0]
	for want, data := range map[string][]byte{
		"cut short":         good[:len(good)/2],
		"not an LDtk level": []byte("{}"),
		"another level":     files["game/world/B.ldtkl"].Data,
	} {
		files[name].Data = data
		_, err := level.Layers()
		wantError(t, err, name, `level "A"`, want)
	}
	files[name].Data = good
	equal(t, "layers once it is mended", len(must(level.Layers())), 1)
}

func TestWhatIsNotAProjectIsRefused(t *testing.T) {
	const head = `{"jsonVersion":"1.5.3","defs":{},`
	for text, want := range map[string]string{
		``:                        "cut short",
		"{\n\noops}":              "line 3",
		`{}`:                      "not an LDtk project",
		`null`:                    "not an LDtk project",
		`[1]`:                     "not LDtk data",
		`{"pxWid":16}`:            "one level's file",
		head + `"x":0}`:           `neither "levels" nor "worlds"`,
		head + `"levels":7}`:      "levels cannot be a JSON number",
		head + `"levels":[null]}`: `level "#1"`,
		head + `"levels":[],"worldLayout":"Spiral"}`:                     `layout "Spiral"`,
		`{"jsonVersion":"0.5.2","defs":{},"levels":[]}`:                  "older than 0.6",
		`{"jsonVersion":"new","defs":{},"levels":[]}`:                    "not a version",
		`{"jsonVersion":"1.5.3","defs":{"tilesets":[null]},"levels":[]}`: "tileset #1",
	} {
		_, err := loadAll(fstest.MapFS{fixture.File: {Data: []byte(text)}})
		wantError(t, err, fixture.File, want)
	}
	if _, err := loadAll(fstest.MapFS{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing project gave %v", err)
	}
}

func TestEveryCutOfAProjectIsRefused(t *testing.T) {
	whole := cave(walls("1.")).FS()[fixture.File].Data
	for n := range whole {
		_, err := loadAll(fstest.MapFS{fixture.File: {Data: whole[:n]}})
		wantError(t, err, fixture.File)
	}
}

func TestBadLayersAreNamed(t *testing.T) {
	for want, change := range map[string]set{
		"has 3 values, but 2 by 1 cells need 2": {"intGridCsv": []int{1, 1, 1}},
		"has 0 values":                          {"intGridCsv": []int{}},
		"holds -1":                              {"intGridCsv": []int{1, -1}},
		`holds "a"`:                             {"intGridCsv": []string{"a", "b"}},
		"__gridSize is 0":                       {"__gridSize": 0},
		"__cWid is -2":                          {"__cWid": -2, "__cHei": -1},
		"over the limit of 4194304":             {"__cWid": 1 << 20, "__cHei": 1 << 20},
		"pixels a side":                         {"__cWid": 1 << 21},
		"__cWid cannot be a JSON string":        {"__cWid": "two"},
		"unknown layer type":                    {"__type": "Voxels"},
		"no such Tiles layer":                   {"__type": "Tiles"},
		"the x offset is":                       {"__pxTotalOffsetX": 1 << 30},
		"tile #1: it is null":                   {"autoLayerTiles": []set{nil}},
		"px has 1 numbers":                      {"autoLayerTiles": []set{{"px": []int{1}}}},
		"px cannot be a JSON string":            {"autoLayerTiles": []set{{"px": "here"}}},
		"entity #1: it is null":                 {"entityInstances": []set{nil}},
		"width is -4":                           {"entityInstances": []set{{"px": []int{0, 0}, "width": -4}}},
	} {
		layer := walls("1.")
		layer.Set = change
		_, err := loadAll(cave(layer).FS())
		wantError(t, err, fixture.File, `level "Cave"`, `layer "Collisions"`, want)
	}
}

func TestLevelsPastTheLimitsAreRefused(t *testing.T) {
	repeat := func(n int, layer fixture.Layer) (layers []fixture.Layer) {
		for range n {
			layers = append(layers, layer)
		}
		return layers
	}
	vast := fixture.Layer{Name: "Art", Type: "Tiles", Rows: []string{"."}, Set: set{"__cWid": 2048, "__cHei": 2048}}
	for want, level := range map[string]fixture.Level{
		"worldX is":               room("Cave", 1<<24+1, 0, walls("1")),
		"number of layers is 257": room("Cave", 0, 0, repeat(257, walls("1"))...),
		"in all its layers":       room("Cave", 0, 0, repeat(9, vast)...),
	} {
		_, err := loadAll(fixture.Project{Levels: []fixture.Level{level}}.FS())
		wantError(t, err, `level "Cave"`, want)
	}
}

// hugeFS says that every file is too large, and cannot open any.
type hugeFS struct{ fs.FS }

type hugeInfo struct{ fs.FileInfo }

func (hugeFS) Stat(string) (fs.FileInfo, error) { return hugeInfo{}, nil }
func (hugeInfo) Mode() fs.FileMode              { return 0 }
func (hugeInfo) Size() int64                    { return 256<<20 + 1 }

func TestHugeFilesAreRefusedUnread(t *testing.T) {
	_, err := ldtk.Load(hugeFS{}, "huge.ldtk")
	wantError(t, err, "huge.ldtk", "256 MiB")
}

func TestASmallOldFileCannotAskForEndlessMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it reserves 512 MiB")
	}
	sparse := walls(".")
	sparse.Set = set{"__cWid": 2048, "__cHei": 2048, "intGrid": []set{}}
	files := fixture.Project{Levels: slices.Repeat([]fixture.Level{room("Cave", 0, 0, sparse)}, 1000)}.FS()
	files[fixture.File].Data = bytes.ReplaceAll(files[fixture.File].Data, []byte("intGridCsv"), []byte("unused"))
	_, err := loadAll(files)
	wantError(t, err, "over the limit of 134217728 IntGrid cells")
}

func TestNorCanSmallOldLevelFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it reserves 512 MiB")
	}
	sparse := walls(".")
	sparse.Set = set{"__cWid": 2048, "__cHei": 2048, "intGrid": []set{}}
	files := fixture.Project{External: true, Levels: slices.Repeat([]fixture.Level{room("Cave", 0, 0, sparse)}, 33)}.FS()
	level := files["game/world/Cave.ldtkl"]
	level.Data = bytes.ReplaceAll(level.Data, []byte("intGridCsv"), []byte("unused"))
	_, err := loadAll(files)
	wantError(t, err, "Cave.ldtkl", "over the limit of 134217728 IntGrid cells")
}
