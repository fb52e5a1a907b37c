package ldtk_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/ldtk/ldtkpaint"
	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

const levelFile = "game/world/Cave.ldtkl"

// everything is a small project that uses every part of the loader.
func everything(external bool) fstest.MapFS {
	sprite := set{"tilesetUid": 1000, "x": 0, "y": 0, "w": 16, "h": 16}
	ground := fixture.Layer{Name: "IntGrid", Values: []string{"wall"}, Rows: []string{"1."}, Tiles: []fixture.Tile{{Flip: 1, Set: set{"a": 0.5}}},
		Set:    set{"__pxTotalOffsetX": 1, "__opacity": 1, "intGrid": []set{{"coordId": 0, "v": 0}}},
		SetDef: set{"tilePivotX": 0, "parallaxFactorX": 0, "autoSourceLayerDefUid": 1}}
	project := tagged(map[string][]int{"Slope": {0}}, ground, things(fixture.Entity{
		Name: "Player", Tags: []string{"a"}, Set: set{"__pivot": []float64{0.5, 1}, "__tile": sprite},
		Fields: []fixture.Field{{Name: "f", Type: "Array<Point>", JSON: `[{"cx":1,"cy":1},{"entityIid":"e"}]`}},
	}))
	project.External, project.SetTileset = external, set{"customData": []set{{"tileId": 0, "data": "x"}}}
	project.Levels[0].Set = set{"bgRelPath": "tiles.png", "bgPos": "Repeat",
		"__bgPos": set{"topLeftPx": []int{0, 0}, "scale": []int{1, 1}, "cropRect": []int{0, 0, 8, 8}}}
	files := project.FS()
	for _, file := range files {
		var small bytes.Buffer
		file.Data = must(&small, json.Compact(&small, file.Data)).Bytes()
	}
	return files
}

// exercise does all that a game might with some files. They may be refused, but only cleanly.
func exercise(t *testing.T, project, level []byte) {
	t.Helper()
	refused := func(err error) bool {
		var named *ldtk.Error
		if err != nil && (!errors.As(err, &named) || named.File == "") {
			t.Fatalf("%v does not name a file", err)
		}
		return err != nil
	}
	files := fstest.MapFS{fixture.File: {Data: project}, levelFile: {Data: level}, "game/tiles.png": fixture.Tileset()}
	loaded, err := ldtk.Load(files, fixture.File)
	if refused(err) {
		return
	}
	for _, level := range loaded.Levels() {
		world := donburi.NewWorld()
		in, err := level.SpawnShip(world, ldtk.Mapping{OtherEntities: func(site ldtk.Site) (*donburi.Entry, error) {
			for _, field := range site.Fields {
				for _, item := range append(field.Items(), field) {
					readableAs(item)
				}
			}
			return ldtk.Dynamic()(site)
		}}, ldtk.Ship{})
		if !refused(err) {
			in.Start(geom.V(12, 16))
			sheets, _ := ldtkpaint.Sheets(in.Collision, ldtkpaint.NewImages(loaded), ldtkpaint.Options{Entities: func(*ldtk.Entity) bool { return true }})
			for _, sheet := range sheets {
				sheet.Paint(image.Point{}, in.Tilemap)
			}
			in.Remove()
		}
		equal(t, "entities left", world.Len(), 0)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(everything(false)[fixture.File].Data, []byte{})
	f.Add(bytes.ReplaceAll(everything(false)[fixture.File].Data, []byte("intGridCsv"), []byte("unused")), []byte{})
	f.Add(everything(true)[fixture.File].Data, everything(true)[levelFile].Data)
	f.Fuzz(exercise)
}

// Most of a fuzzer's changes break the JSON itself. These keep it whole, and so reach every field.
func TestAnyValueInAnyPlaceIsTakenOrRefusedCleanly(t *testing.T) {
	var document any
	if err := json.Unmarshal(everything(false)[fixture.File].Data, &document); err != nil {
		t.Fatal(err)
	}
	odds := []string{`null`, `-1`, `[null]`, `0`, `0.5`, `4096`, `16777216`, `1e300`, `""`, `true`, `[]`, `{}`}
	if testing.Short() {
		odds = odds[:3]
	}
	var visit func(path string, value any, replace func(any))
	visit = func(path string, value any, replace func(any)) {
		t.Run(path, func(t *testing.T) {
			for _, odd := range odds {
				replace(json.RawMessage(odd))
				exercise(t, must(json.Marshal(document)), nil)
			}
		})
		replace(value)
		switch parent := value.(type) {
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(parent)) {
				visit(path+"."+key, parent[key], func(v any) { parent[key] = v })
			}
		case []any:
			for i := range parent {
				visit(fmt.Sprint(path, ".", i), parent[i], func(v any) { parent[i] = v })
			}
		}
	}
	visit("project", document, func(v any) { document = v })
}
