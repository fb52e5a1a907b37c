// Command bench measures Ballast beside other engines, and checks its targets.
// Run it in its own folder; README.md there gives the method.
//
//	go run .                                   everything
//	go run . -write                            and rewrite the page's tables and chart, and the README's table
//	go run . -scenes 'pile-*' -engines ballast,cp -tasks tick
//	go run . -against 1c99f2f -tasks tick      beside an earlier commit
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ballast/ballast/bench/internal/measure"
	"github.com/ballast/ballast/bench/internal/report"
	"github.com/ballast/ballast/bench/internal/worker"
)

const (
	projectPage = "../docs/performance.md"
	readme      = "../README.md"
)

func main() {
	var err error
	if isWorker() {
		err = worker.Serve(os.Stdin, os.Stdout)
	} else {
		err = run(os.Args[1:], os.Stdout, os.Stderr)
	}
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func isWorker() bool { return slices.Equal(os.Args[1:], []string{worker.Argument}) }

type settings struct {
	selection   measure.Selection
	options     measure.Options
	list, write bool
	page        string
	baseline    measure.Baseline
}

func parse(args []string, stderr io.Writer) (s settings, err error) {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&s.selection.Scenes, "scenes", "", "run only these `scenes`, such as 'swarm-25000,pile-*'")
	flags.StringVar(&s.selection.Engines, "engines", "", "run only these `engines`: ballast, workers, portable, wasm, cp, cp-tree, rapier, box2d, resolv")
	flags.StringVar(&s.selection.Tasks, "tasks", "", "run only these `tasks`: tick, tick+save, save, rewind, netplay, rays, overlaps")
	flags.IntVar(&s.options.MaxTicks, "ticks", 0, "cut each warm-up and each timed run to `n` ticks, for a quick look")
	flags.StringVar(&s.options.Profiles, "cpuprofile", "", "write a CPU profile of each native Ballast entry into this `folder`")
	flags.BoolVar(&s.list, "list", false, "list the entries, and run none")
	flags.BoolVar(&s.write, "write", false, "rewrite the page's tables, and the chart beside it")
	flags.StringVar(&s.page, "page", projectPage, "the Markdown `file` for -write")
	flags.StringVar(&s.baseline.Commit, "against", "", "measure native Ballast beside this `commit` of itself, and no peers")
	flags.DurationVar(&s.baseline.Time, "time", 1500*time.Millisecond, "with -against, repeat each entry for this `long`")
	if err := flags.Parse(args); err != nil {
		return s, err
	}
	s.options.Progress = stderr
	whole := s.selection == measure.Selection{} && s.options.MaxTicks == 0 && s.options.Profiles == ""
	switch {
	case flags.NArg() > 0:
		return s, fmt.Errorf("%q is not a flag: pick scenes with -scenes", flags.Arg(0))
	case s.options.MaxTicks < 0:
		return s, errors.New("-ticks must not be negative")
	case s.baseline.Commit != "" && (s.write || s.options.Profiles != ""):
		return s, errors.New("-against goes with neither -write nor -cpuprofile")
	case s.write && s.page == projectPage && !whole:
		return s, errors.New("only a whole run without profiling may rewrite the project's page: name a copy with -page")
	}
	return s, nil
}

func run(args []string, stdout, stderr io.Writer) error {
	s, err := parse(args, stderr)
	if err != nil {
		return err
	}
	entries, err := s.selection.Pick()
	if err != nil {
		return err
	}
	if s.list {
		for _, entry := range entries {
			fmt.Fprintln(stdout, entry)
		}
		return nil
	}
	if s.baseline.Commit != "" {
		comparisons, err := s.baseline.Compare(entries, s.options)
		fmt.Fprint(stdout, report.Comparisons(s.baseline.Commit, comparisons))
		return err
	}
	if err := s.checkOutputs(); err != nil {
		return err
	}
	results, err := measure.Run(entries, s.options)
	if len(results) == 0 {
		return err
	}
	for _, section := range append([]report.Section{report.Machine()}, report.Sections(results)...) {
		if section.Text != "" {
			fmt.Fprintf(stdout, "\n## %s\n\n%s", section.Name, section.Text)
		}
	}
	if !s.write {
		return err
	}
	return errors.Join(err, s.writeOutputs(results)) // an entry that failed loses only its rows
}

// checkOutputs finds now what would otherwise fail after minutes of measuring.
func (s settings) checkOutputs() error {
	if s.write {
		if _, err := s.outputs(nil); err != nil {
			return err
		}
	}
	if s.options.Profiles != "" {
		return os.MkdirAll(s.options.Profiles, 0o755)
	}
	return nil
}

// outputs returns the new text of each file that -write rewrites, by its path.
func (s settings) outputs(results measure.Results) (map[string]string, error) {
	pages := map[string][]report.Section{s.page: append(report.Summary(results), report.Machine())}
	if s.page == projectPage {
		pages[readme] = []report.Section{report.Headline(results)}
	}
	chart := strings.TrimSuffix(s.page, filepath.Ext(s.page)) + ".svg"
	texts := map[string]string{chart: report.Chart(results)}
	for path, sections := range pages {
		old, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if texts[path], err = report.Fill(string(old), sections); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return texts, nil
}

func (s settings) writeOutputs(results measure.Results) error {
	texts, err := s.outputs(results)
	for path, text := range texts {
		err = errors.Join(err, os.WriteFile(path, []byte(text), 0o644))
	}
	return err
}
