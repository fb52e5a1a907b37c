package repotest_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/test/repotest"
)

// files returns the contents of the repository's files with an extension, by path.
// Like the go command, it passes over testdata and hidden folders.
func files(t *testing.T, root, extension string) map[string]string {
	t.Helper()
	found, tree := map[string]string{}, os.DirFS(root)
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"testdata", "node_modules", "out"}, entry.Name())):
			return fs.SkipDir
		case !entry.IsDir() && path.Ext(name) == extension:
			data, err := fs.ReadFile(tree, name)
			found[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
			return err
		}
		return nil
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("found %d %s files: %v", len(found), extension, err)
	}
	return found
}

var fence = regexp.MustCompile("(?ms)^[ \t]*```(\\w*)[^\n]*\n(.*?)^[ \t]*```")

func goBlocks(page string) (blocks []string) {
	for _, m := range fence.FindAllStringSubmatch(page, -1) {
		if m[1] == "go" {
			blocks = append(blocks, m[2])
		}
	}
	return blocks
}

// unindented returns whole lines, without indentation or alignment.
func unindented(code string) string {
	var text strings.Builder
	for line := range strings.Lines(code) {
		text.WriteString("\n" + strings.Join(strings.Fields(line), " "))
	}
	return text.String() + "\n"
}

// isCompiled reports whether a Go file is built for Linux or for the browser, both of which CI vets.
func isCompiled(file string) bool {
	for _, context := range []build.Context{{GOOS: "linux", GOARCH: "amd64"}, {GOOS: "js", GOARCH: "wasm"}} {
		context.ReleaseTags = build.Default.ReleaseTags
		if ok, _ := context.MatchFile(filepath.Split(file)); ok {
			return true
		}
	}
	return false
}

func TestGoBlocksAreCompiled(t *testing.T) {
	root := repotest.Root(t)
	var sources []string
	for name, code := range files(t, root, ".go") {
		if isCompiled(filepath.Join(root, name)) {
			sources = append(sources, unindented(code))
		}
	}
	for name, page := range files(t, root, ".md") {
		for _, block := range goBlocks(page) {
			want := unindented(block)
			if !slices.ContainsFunc(sources, func(source string) bool { return strings.Contains(source, want) }) {
				t.Errorf("%s: no compiled file has this block; put it in an example:\n%s", name, block)
			}
		}
	}
}

var (
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	link        = regexp.MustCompile(`(?m)(?:\]\(|^\[[^\]]+\]: +|\b(?:src|href)=")([^)"\s]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ +(.+)$`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) (names []string) {
	for _, m := range heading.FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-"))
	}
	return names
}

// Links to other sites are not followed, so that the test needs no network.
func TestLinksResolve(t *testing.T) {
	root := repotest.Root(t)
	pages := files(t, root, ".md")
	for name, page := range pages {
		prose := inlineCode.ReplaceAllString(fence.ReplaceAllString(page, ""), "")
		for _, m := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(m[1], ":") {
				continue
			}
			file, anchor, _ := strings.Cut(m[1], "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := fs.Stat(os.DirFS(root), target); err != nil {
				t.Errorf("%s links to %s: %v", name, m[1], err)
			} else if text, isPage := pages[target]; isPage && anchor != "" && !slices.Contains(anchors(text), anchor) {
				t.Errorf("%s links to %s, but the headings there are %v", name, m[1], anchors(text))
			}
		}
	}
}
