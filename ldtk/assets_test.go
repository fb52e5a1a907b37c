package ldtk_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	fixture "github.com/ballast/ballast/internal/test/ldtktest"
	"github.com/ballast/ballast/ldtk"
)

func eachAsset(t *testing.T, test func(t *testing.T, assets fs.FS, name string)) {
	t.Helper()
	assets := os.DirFS("../assets")
	names := must(fs.Glob(assets, "*.ldtk"))
	if len(names) == 0 {
		t.Fatal("assets holds no .ldtk file")
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, assets, name) })
	}
}

func TestOurProjectsMatchTheSchema(t *testing.T) {
	text := must(os.ReadFile(filepath.Join(fixture.Corpus(t), "ldtk", "JSON_SCHEMA.json")))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("ldtk.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(text)))); err != nil {
		t.Fatal(err)
	}
	schema := must(compiler.Compile("ldtk.json"))
	validate := func(data []byte) error { return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(data)))) }

	eachAsset(t, func(t *testing.T, assets fs.FS, name string) {
		data := must(fs.ReadFile(assets, name))
		if err := validate(data); err != nil {
			t.Error(err)
		}
		if validate(bytes.Replace(data, []byte(`"__gridSize"`), []byte(`"gridSize"`), 1)) == nil {
			t.Error("the schema accepts a layer with no grid size, so it is not being applied in depth")
		}
	})
}

func TestOurProjectsLoadWithTheirImages(t *testing.T) {
	eachAsset(t, func(t *testing.T, assets fs.FS, name string) {
		project := must(ldtk.Load(assets, name))
		for _, tileset := range project.Tilesets {
			if _, err := project.ReadFile(tileset.Image); err != nil {
				t.Errorf("%s: %v", tileset.Image, err)
			}
		}
		for _, level := range project.Levels() {
			equal(t, level.Name+": warnings", must(level.Collision(ldtk.Mapping{})).Warnings, nil)
		}
	})
}
