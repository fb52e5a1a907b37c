package repotest_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/repotest"
)

// Each layer may import those before it, and no other part of the module. docs/architecture.md draws them.
func layers() []string {
	return []string{
		"internal/base/trig", "geom", "internal/base", "internal/storage/format1",
		"internal/engine/exact", "internal/engine/manifold", "internal/engine/shape", "internal/engine/tiles",
		"internal/engine/collide", "internal/engine/broad", "internal/engine/solver", "internal/engine/rigid",
		"internal/storage",
		"internal/engine/body", "internal/engine/query", "internal/engine/step",
		"internal/engine/frame", "internal/engine/field", "internal/engine/motion", "internal/engine/pairs", "internal/engine/joint",
		"internal/engine/contact", "internal/engine/general", "internal/engine/sleep", "internal/engine/ccd", "internal/engine/events",
		"components", "internal/engine/patch", "internal/engine/option", "internal/engine/state", "internal/engine/save",
		"systems", "internal/network", "plugin", "ldtk", "assets", "internal/ldtk", "ldtk/render", "internal/test", "demo", "cmd",
	}
}

// layerOf returns the place of the most exact layer that holds a package, or -1.
func layerOf(path string) int {
	for path = strings.TrimPrefix(path, repotest.Module+"/"); path != "."; path = filepath.ToSlash(filepath.Dir(path)) {
		if layer := slices.Index(layers(), path); layer >= 0 {
			return layer
		}
	}
	return -1
}

func TestImportsRunDownTheLayers(t *testing.T) {
	for _, p := range repotest.Packages(t) {
		own := layerOf(p.ImportPath)
		if own < 0 {
			t.Errorf("%s is in no layer: give it its place in layers, and in docs/architecture.md", p.ImportPath)
			continue
		}
		for _, imported := range p.Imports {
			if repotest.Under(imported, repotest.Module) && layerOf(imported) > own {
				t.Errorf("%s imports %s, which is in a later layer", p.ImportPath, imported)
			}
		}
		if p.In("internal/engine") && own < layerOf("components") && p.Links("github.com/yohamta/donburi") {
			t.Errorf("%s links Donburi, of which the engine below components knows nothing", p.ImportPath)
		}
		if p.In("internal/storage/format1") && len(p.Imports) > 0 {
			t.Errorf("%s imports %v, so a change there could change the format", p.ImportPath, p.Imports)
		}
	}
}

// eachEngineFile visits the source of the engine, its tests aside.
func eachEngineFile(t *testing.T, visit func(p repotest.Package, file *ast.File, places *token.FileSet)) {
	t.Helper()
	places := token.NewFileSet()
	for _, p := range repotest.Packages(t) {
		if !p.In("systems", "internal/engine") {
			continue
		}
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(places, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			visit(p, file, places)
		}
	}
}

func TestNoEngineTypeHasTooManyMethods(t *testing.T) {
	const most = 40
	methods := map[string]int{}
	eachEngineFile(t, func(p repotest.Package, file *ast.File, _ *token.FileSet) {
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil {
				methods[p.ImportPath+"."+strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")]++
			}
		}
	})
	if len(methods) == 0 {
		t.Fatal("no method was found")
	}
	for name, count := range methods {
		if count > most {
			t.Errorf("%s has %d methods, and the limit is %d: split it by job", name, count, most)
		}
	}
}

func TestEngineHeadersOnlyDeclare(t *testing.T) {
	eachEngineFile(t, func(_ repotest.Package, file *ast.File, places *token.FileSet) {
		for node := range ast.Preorder(file) {
			var header ast.Stmt
			switch statement := node.(type) {
			case *ast.IfStmt:
				header = statement.Init
			case *ast.SwitchStmt:
				header = statement.Init
			}
			if assignment, ok := header.(*ast.AssignStmt); header != nil && (!ok || assignment.Tok != token.DEFINE) {
				t.Errorf("%v: the header has a side effect: give that a line of its own", places.Position(header.Pos()))
			}
		}
	})
}
