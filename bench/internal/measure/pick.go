package measure

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/internal/test/scenes"
)

// Selection picks entries. Each field is patterns as for [path.Match], with
// commas between them; an empty one picks all.
type Selection struct {
	Scenes, Engines, Tasks string
}

// Pick returns the selected entries of the [Plan]. A scene that is named in
// full and is not in the plan is run in Ballast and cp.
func (s Selection) Pick() ([]Entry, error) {
	entries := plan(Plan())
	for name := range strings.SplitSeq(s.Scenes, ",") {
		planned := slices.ContainsFunc(entries, func(e Entry) bool { return e.Scene == name })
		if scene, err := scenes.Named(name); err == nil && !planned {
			entries.add(name, engines.Tick, engines.Ballast)
			if len(scene.Bodies) > 0 {
				entries.add(name, engines.Tick, engines.CP)
			}
		}
	}
	filters := []filter{
		{"scene", s.Scenes, func(e Entry) string { return e.Scene }},
		{"engine", s.Engines, func(e Entry) string { return string(Title(e.Engine)) }},
		{"task", s.Tasks, func(e Entry) string { return string(e.Task) }},
	}
	for _, f := range filters {
		if err := f.check(entries); err != nil {
			return nil, err
		}
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		return slices.ContainsFunc(filters, func(f filter) bool { return !f.passes(e) })
	})
	if len(entries) == 0 {
		return nil, errors.New("no entry has one of those scenes, engines and tasks together: see -list")
	}
	return entries, nil
}

type filter struct {
	what, patterns string
	field          func(Entry) string
}

func (f filter) passes(e Entry) bool {
	return f.patterns == "" || slices.ContainsFunc(strings.Split(f.patterns, ","), func(pattern string) bool {
		matched, err := path.Match(pattern, f.field(e))
		return err == nil && matched
	})
}

// check refuses a pattern that matches nothing, as it is likely a slip.
func (f filter) check(entries []Entry) error {
	for pattern := range strings.SplitSeq(f.patterns, ",") {
		if !slices.ContainsFunc(entries, filter{f.what, pattern, f.field}.passes) {
			return fmt.Errorf("no %s matches %q: see -list", f.what, pattern)
		}
	}
	return nil
}
