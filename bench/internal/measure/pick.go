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

// Pick returns the selected entries of the [Plan]. A scene that is named in full is also run as
// the plan does not: if it is not in the plan, in Ballast and cp; and in each engine that is named in full.
func (s Selection) Pick() ([]Entry, error) {
	entries := plan(Plan())
	for name := range strings.SplitSeq(s.Scenes, ",") {
		scene, err := scenes.Named(name)
		if err != nil {
			continue
		}
		if !slices.ContainsFunc(entries, func(e Entry) bool { return e.Scene == name }) {
			entries.add(name, engines.Tick, engines.Ballast)
			if len(scene.Bodies) > 0 && (Entry{Scene: name}).Judged() {
				entries.add(name, engines.Tick, engines.CP)
			}
		}
		for _, engine := range []engines.Engine{engines.Workers, engines.Portable, engines.Wasm, engines.CPTree, engines.Rapier} {
			if slices.Contains(strings.Split(s.Engines, ","), string(engine)) {
				entries.add(name, engines.Tick, engine)
			}
		}
	}
	filters := []filter{
		{"scene", s.Scenes, func(e Entry) []string { return []string{e.Scene} }},
		{"engine", s.Engines, func(e Entry) []string { return []string{string(e.Engine), string(Title(e.Engine))} }},
		{"task", s.Tasks, func(e Entry) []string { return []string{string(e.Task)} }},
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
	names          func(Entry) []string
}

func (f filter) passes(e Entry) bool {
	return f.patterns == "" || slices.ContainsFunc(strings.Split(f.patterns, ","), func(pattern string) bool {
		return slices.ContainsFunc(f.names(e), func(name string) bool {
			matched, err := path.Match(pattern, name)
			return err == nil && matched
		})
	})
}

// check refuses a pattern that matches nothing, as it is likely a slip.
func (f filter) check(entries []Entry) error {
	for pattern := range strings.SplitSeq(f.patterns, ",") {
		if !slices.ContainsFunc(entries, filter{f.what, pattern, f.names}.passes) {
			return fmt.Errorf("no %s matches %q: see -list", f.what, pattern)
		}
	}
	return nil
}
