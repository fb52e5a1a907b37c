package golden

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// UpdateFlag declares -update, for a test package to pass on to [Check]:
//
//	var update = golden.UpdateFlag()
func UpdateFlag() *bool {
	return flag.Bool("update", false, "rewrite the goldens of the worlds that are run")
}

// Case is a world with a name, which has no spaces.
type Case struct {
	Name  string
	Build func(t *testing.T) Run
}

// Check plays each case as a subtest, and compares its trace with its line in a
// file. With update it rewrites the lines of those that ran, and leaves the rest.
func Check(t *testing.T, path string, update bool, cases []Case) {
	t.Helper()
	pinned := read(t, path)
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			got := Play(c.Build(t)).String()
			if update {
				pinned[c.Name] = got
			} else if want := pinned[c.Name]; got != want {
				t.Errorf("differs from %s in %s\n got %s\nwant %s", path, differences(got, want), got, want)
			}
		})
	}
	if update {
		write(t, path, cases, pinned)
		return
	}
	for name := range pinned {
		if !slices.ContainsFunc(cases, func(c Case) bool { return c.Name == name }) {
			t.Errorf("%s pins %s, which is no longer played", path, name)
		}
	}
}

// differences lists the labels of the words in got that want lacks.
func differences(got, want string) string {
	var labels []string
	for word := range strings.FieldsSeq(got) {
		if !strings.Contains(want, word) {
			label, _, _ := strings.Cut(word, "=")
			labels = append(labels, label)
		}
	}
	return strings.Join(labels, ", ")
}

func read(t *testing.T, path string) map[string]string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	pinned := map[string]string{}
	for line := range strings.Lines(string(data)) {
		name, trace, _ := strings.Cut(strings.TrimSpace(line), " ")
		pinned[name] = trace
	}
	return pinned
}

func write(t *testing.T, path string, cases []Case, pinned map[string]string) {
	t.Helper()
	var text strings.Builder
	for _, c := range cases {
		if trace, ok := pinned[c.Name]; ok {
			text.WriteString(c.Name + " " + trace + "\n")
		}
	}
	if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}
