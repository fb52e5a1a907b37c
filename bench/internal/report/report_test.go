package report_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/measure"
	"github.com/ballast/ballast/bench/internal/report"
)

func tick(scene string, engine engines.Engine, mean time.Duration) measure.Result {
	return measure.Result{Entry: measure.Entry{Scene: scene, Engine: engine, Task: engines.Tick}, Mean: mean}
}

// section returns a section's text without its padding.
func section(results measure.Results, name string) string {
	for _, s := range report.Sections(results) {
		if s.Name == name {
			return regexp.MustCompile(` +`).ReplaceAllString(s.Text, " ")
		}
	}
	return ""
}

func TestVerdictsUseTheFasterCP(t *testing.T) {
	results := measure.Results{
		tick("pile-10000", engines.Ballast, 2*time.Millisecond),
		tick("pile-10000", engines.CPTree, 40*time.Millisecond),
		tick("pile-10000", engines.CPHash, 25*time.Millisecond),
		tick("pile-10000", engines.Rapier, 1500*time.Microsecond),
		tick("brick-10000", engines.Ballast, 2*time.Millisecond),
		tick("brick-10000", engines.CPTree, 3*time.Second),
	}
	for _, want := range []struct{ section, text string }{
		{"targets", "| pile-10000 | cp's tick ÷ Ballast's | 12.5 | ≥ 18 | **no** |"},
		{"targets", "| brick-10000 | cp's tick ÷ Ballast's | 1,500 | ≥ 24 | yes |"},
		{"misses", "misses 1 of"},
		{"misses", "- pile-10000: cp's tick ÷ Ballast's is 12.5"},
		{"losses", "| pile-10000 | mean, ms | 2 | 1.5 | Rapier, wasm |"},
		{"peers", "| pile-10000 | cp, hash | 25 |"},
	} {
		if got := section(results, want.section); !strings.Contains(got, want.text) {
			t.Errorf("%s lacks %q:\n%s", want.section, want.text, got)
		}
	}
	if got := section(results, "losses"); strings.Contains(got, "brick") {
		t.Errorf("a win is listed as a loss:\n%s", got)
	}
}

// A target is passed over when one of its entries was not run, so a slip in a name could hide it.
func TestAWholeRunJudgesEveryTarget(t *testing.T) {
	var results measure.Results
	for _, entry := range measure.Plan() {
		results = append(results, measure.Result{Entry: entry, Mean: time.Millisecond, Worst: time.Millisecond, Bytes: 1})
	}
	if got, want := strings.Count(section(results, "targets"), "\n")-2, 93; got != want {
		t.Errorf("%d targets are judged, want %d", got, want)
	}
	for _, s := range report.Summary(results)[:2] {
		if got, want := strings.Count(s.Text, "\n")-2, 15; got != want {
			t.Errorf("the page's table %s has %d rows, want %d", s.Name, got, want)
		}
	}
}

func TestFillChangesOnlyWhatIsBetweenMarkers(t *testing.T) {
	sections := []report.Section{{Name: "a", Text: "new\n"}}
	got, err := report.Fill("before\n<!-- begin a -->\nold\n<!-- end a -->\nafter\n", sections)
	if want := "before\n<!-- begin a -->\n\nnew\n\n<!-- end a -->\nafter\n"; got != want || err != nil {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	for _, page := range []string{"", "<!-- begin a -->", "<!-- end a --><!-- begin a -->"} {
		if _, err := report.Fill(page, sections); err == nil {
			t.Errorf("the page %q was accepted", page)
		}
	}
}
