package main

import (
	"encoding/xml"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ballast/ballast/bench/internal/measure"
	"github.com/ballast/ballast/internal/test/testenv"
)

// TestMain lets the test binary stand in for the program as a worker.
func TestMain(m *testing.M) {
	if isWorker() {
		main()
		return
	}
	os.Exit(m.Run())
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestARunRewritesThePage(t *testing.T) {
	dir := t.TempDir()
	page := filepath.Join(dir, "page.md")
	if err := os.WriteFile(page, []byte(read(t, projectPage)), 0o600); err != nil {
		t.Fatal(err)
	}
	var printed strings.Builder
	args := []string{"-scenes", "small", "-engines", "ballast,workers,cp", "-ticks", "5", "-write", "-page", page}
	if err := run(args, &printed, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| small | Ballast ", "| small | cp, ", "| small | one worker's tick ÷ two's"} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("the output lacks %q:\n%s", want, &printed)
		}
	}
	if written := read(t, page); !strings.Contains(written, "| small | ") || strings.Contains(written, "÷ two's") {
		t.Errorf("the page should have the scene's row, and no targets:\n%s", written)
	}
	var chart struct {
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(read(t, filepath.Join(dir, "page.svg"))), &chart); err != nil {
		t.Fatal(err)
	}
	if want := 2 + 2*2; len(chart.Texts) != want {
		t.Errorf("the chart says %q, want two titles, and a name and a time for two engines", chart.Texts)
	}
}

func TestAProfileIsWritten(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "profiles")
	if err := run([]string{"-scenes", "swarm-77", "-ticks", "5", "-cpuprofile", dir}, io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	if read(t, filepath.Join(dir, "swarm-77.tick.ballast.prof")) == "" {
		t.Error("the profile is empty")
	}
}

func TestAWholeRunAlsoRewritesTheReadme(t *testing.T) {
	var results measure.Results
	for _, entry := range measure.Plan() {
		results = append(results, measure.Result{Entry: entry, Mean: 77 * time.Millisecond})
	}
	texts, err := settings{page: projectPage}.outputs(results)
	if rows := strings.Count(texts[readme], " 77 |") / 2; err != nil || rows != 9 {
		t.Errorf("the README has %d new rows and the error is %v, want 9 and none", rows, err)
	}
}

func TestACommitIsMeasuredBesideTheCheckout(t *testing.T) {
	if err := exec.Command(testenv.Tool(t, "git"), "rev-parse", "HEAD").Run(); err != nil {
		t.Skip("this copy has no history")
	}
	var printed strings.Builder
	if err := run(strings.Fields("-against HEAD -scenes small -ticks 50 -time 0"), &printed, io.Discard); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(printed.String(), "| small "); rows != 2 {
		t.Errorf("want a row for one worker and a row for two, and no peers:\n%s", &printed)
	}
}

func TestASceneThatTheCommitLacksIsPassedOver(t *testing.T) {
	const release = "1c99f2f"
	if err := exec.Command(testenv.Tool(t, "git"), "cat-file", "-e", release).Run(); err != nil {
		t.Skip("this copy's history lacks the release")
	}
	var printed strings.Builder
	args := strings.Fields("-against " + release + " -scenes heap-10,swarm-10 -ticks 5 -time 0")
	if err := run(args, &printed, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"| swarm-10 ", " of 1 take", "Passed over heap-10 "} {
		if !strings.Contains(printed.String(), want) {
			t.Errorf("the output lacks %q:\n%s", want, &printed)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for args, want := range map[string]string{
		"-scenes storm":                 `no scene matches "storm"`,
		"-scenes small,[":               `no scene matches "["`,
		"-engines ballast,havok":        `no engine matches "havok"`,
		"-scenes small -tasks rays":     "no entry has",
		"-against HEAD -write":          "neither",
		"-against HEAD -engines cp":     "native Ballast",
		"-against no-such-commit":       "no-such-commit",
		"-ticks -1":                     "negative",
		"small":                         "not a flag",
		"-write -scenes small":          "only a whole run",
		"-write -page main.go":          "lacks <!-- begin peers -->",
		"-write -page there/is/none.md": "none.md",
	} {
		if err := run(strings.Fields(args), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives the error %v, want one with %q", args, err, want)
		}
	}
}
