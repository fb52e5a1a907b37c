package determinism_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/repotest"
)

// source is the simulation's code.
type source struct {
	packages []string
	files    map[string]*ast.File
	places   *token.FileSet
}

// simulation finds the code that can reach a checksum. It starts from each
// package that a game can import or copy, and that adds a system to the tick or
// uses components with no Ebitengine. It follows their imports, and leaves out
// what draws: other packages that link Ebitengine, and files that import it.
func simulation(t *testing.T) source {
	t.Helper()
	all := repotest.Packages(t)
	var reached []string
	for _, p := range all {
		if p.In("internal") && !p.In("internal/test/determinism") {
			continue
		}
		headless := slices.Contains(p.Imports, repotest.Module+"/components") && !p.Links(repotest.Ebitengine)
		if headless || parse(t, p).addsASystem() {
			reached = append(reached, p.ImportPath)
			for _, dep := range all {
				if slices.Contains(p.Deps, dep.ImportPath) && !dep.Links(repotest.Ebitengine) {
					reached = append(reached, dep.ImportPath)
				}
			}
		}
	}
	s := parse(t, slices.DeleteFunc(all, func(p repotest.Package) bool { return !slices.Contains(reached, p.ImportPath) })...)
	for name, file := range s.files {
		if slices.ContainsFunc(file.Imports, func(i *ast.ImportSpec) bool { return strings.Contains(i.Path.Value, repotest.Ebitengine) }) {
			delete(s.files, name)
		}
	}
	return s
}

func parse(t *testing.T, packages ...repotest.Package) source {
	t.Helper()
	s := source{files: map[string]*ast.File{}, places: token.NewFileSet()}
	for _, p := range packages {
		s.packages = append(s.packages, p.ImportPath)
		for _, name := range p.GoFiles {
			path := filepath.Join(p.Dir, name)
			file, err := parser.ParseFile(s.places, path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			s.files[filepath.ToSlash(path)] = file
		}
	}
	return s
}

func (s source) addsASystem() bool {
	for _, file := range s.files {
		for node := range ast.Preorder(file) {
			// The ECS's own AddSystem takes one argument.
			if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 3 {
				if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "AddSystem" {
					return true
				}
			}
		}
	}
	return false
}

// unportable matches the standard functions whose last bits depend on the platform.
var unportable = regexp.MustCompile(`^(math\.(A?(?i:sin|cos|tan)h?|Atan2|Sincos|Exp.*|Log(|2|10|1p)|Pow|Hypot|Cbrt|Erf.*|Gamma|Lgamma|[JY][01n])|.*\.(Norm|Exp)Float64)$`)

func (s source) unportableCalls() (found []string) {
	for _, file := range s.files {
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if name := fmt.Sprint(selector.X, ".", selector.Sel); unportable.MatchString(name) {
					found = append(found, fmt.Sprint(s.places.Position(node.Pos()), ": ", name))
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

var (
	function = regexp.MustCompile(`^(\S+) STEXT`)
	location = regexp.MustCompile(`^\t0x\w+ \d+ \((.+):(\d+)\)\t(\w+)`)
	fusedOp  = regexp.MustCompile(`^FN?M(ADD|SUB)[DS]$`)
)

// fusedLines compiles for arm64, where Go fuses whatever it may. It chooses macOS
// to share the compiled dependencies with the cross-compiling test of package repotest.
func (s source) fusedLines(t *testing.T) (found []string) {
	t.Helper()
	args := append([]string{"build", "-trimpath=false", "-gcflags=-S"}, s.packages...)
	_, assembly := repotest.Run(t, "", []string{"GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=0"}, "go", args...)
	// An inlined instruction is listed at the callee's line, so the function's first line decides whether it counts.
	name, home := "", ""
	for line := range strings.Lines(assembly) {
		if m := function.FindStringSubmatch(line); m != nil {
			name, home = m[1], ""
		} else if m := location.FindStringSubmatch(line); m != nil {
			if home == "" {
				home = m[1]
			}
			if s.files[home] != nil && fusedOp.MatchString(m[3]) {
				found = append(found, fmt.Sprintf("%s:%s: in %s", m[1], m[2], name))
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestSimulationIsFound(t *testing.T) {
	s := simulation(t)
	t.Log(strings.Join(s.packages, "\n"))
	for path, want := range map[string]bool{"geom": true, "internal/engine/solver": true, "ldtk": true, "ldtk/render": false, "internal/ldtk/ldtkpaint": false} {
		if got := slices.Contains(s.packages, repotest.Module+"/"+path); got != want {
			t.Errorf("%s counts as simulation: %v", path, got)
		}
	}
	inDemo := func(path string) bool { return repotest.Under(path, repotest.Module+"/demo") }
	hasDemo := slices.ContainsFunc(repotest.Packages(t), func(p repotest.Package) bool { return inDemo(p.ImportPath) })
	if hasDemo && !slices.ContainsFunc(s.packages, inDemo) {
		t.Error("none of the demo counts as simulation")
	}
}

func mistakes(t *testing.T) source {
	t.Helper()
	const folder = "internal/test/determinism/testdata/fused"
	return parse(t, repotest.Package{ImportPath: repotest.Module + "/" + folder, Dir: filepath.Join(repotest.Root(t), folder), GoFiles: []string{"fused.go"}})
}

func TestNoUnportableMaths(t *testing.T) {
	if found := mistakes(t).unportableCalls(); len(found) != 1 {
		t.Errorf("the search should find one mistake in testdata, and finds %q", found)
	}
	for _, call := range simulation(t).unportableCalls() {
		t.Errorf("%s differs between platforms; see package geom", call)
	}
}

func TestNoFusedMultiplyAdd(t *testing.T) {
	repotest.OnlyWith(t, enabled)
	if found := mistakes(t).fusedLines(t); len(found) != 3 {
		t.Errorf("the search should find three mistakes in testdata, and finds %q", found)
	}
	for _, line := range simulation(t).fusedLines(t) {
		t.Errorf("%s: a product is fused with this sum; write it as float64(a*b)", line)
	}
}
