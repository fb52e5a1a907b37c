// Package repotest tests the repository itself: its documents, its imports,
// and what a stranger gets from it. It also lends other tests its view of the module.
package repotest

import (
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/testenv"
)

// The modules that the rules speak of.
const (
	Module     = "github.com/ballast/ballast"
	Ebitengine = "github.com/hajimehoshi/ebiten/v2"
)

// Run runs a program in a folder, with more environment variables, and returns
// what it wrote to its two outputs. If the program fails, so does the test.
func Run(t testing.TB, dir string, env []string, name string, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, name), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &errs
	cmd.Env = append(cmd.Environ(), env...)
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s: %v\n%s", strings.Join(slices.Concat(env, cmd.Args), " "), err, &errs)
	}
	return out.String(), errs.String()
}

// Root returns the folder that holds the module.
func Root(t testing.TB) string {
	t.Helper()
	dir, _ := Run(t, "", nil, "go", "list", "-m", "-f={{.Dir}}", Module)
	return strings.TrimSpace(dir)
}

// OnlyWith skips a slow test unless an environment variable is set.
func OnlyWith(t testing.TB, variable string) {
	t.Helper()
	if os.Getenv(variable) == "" {
		t.Skipf("set %s=1 to run this", variable)
	}
}

// Package is what go list says of a package, its tests aside.
type Package struct {
	ImportPath, Dir        string
	GoFiles, Imports, Deps []string
}

// Packages lists the module's packages, for the platform that env names.
func Packages(t testing.TB, env ...string) (packages []Package) {
	t.Helper()
	list, _ := Run(t, Root(t), env, "go", "list", "-json=ImportPath,Dir,GoFiles,Imports,Deps", "./...")
	for decoder := json.NewDecoder(strings.NewReader(list)); decoder.More(); {
		var p Package
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		// Listing the folder tells go test that a cached result depends on its files.
		if _, err := os.ReadDir(p.Dir); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// Under reports whether a path is one of the roots, or beneath one.
func Under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", root+"/") })
}

// In reports whether p is in one of the module's folders.
func (p Package) In(folders ...string) bool {
	return Under(strings.TrimPrefix(p.ImportPath, Module+"/"), folders...)
}

// Links reports whether p depends on anything under an import path, however indirectly.
func (p Package) Links(root string) bool {
	return slices.ContainsFunc(p.Deps, func(dep string) bool { return Under(dep, root) })
}
