package measure

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/worker"
)

// Options changes how entries are measured.
type Options struct {
	MaxTicks int       // if set, caps each warm-up and each number of timed steps
	Profiles string    // if set, a folder for a CPU profile of each native Ballast entry
	Progress io.Writer // required
}

// Run measures entries. Those of one family of scenes form a heat, and take
// turns, so that a change in the machine's speed falls on all alike. An entry
// that fails is left out of the results and named in the error.
func Run(entries []Entry, options Options) (Results, error) {
	var needed []engines.Engine
	var families []string
	for _, e := range entries {
		needed = append(needed, e.Engine)
		if !slices.Contains(families, e.Family()) {
			families = append(families, e.Family())
		}
	}
	fmt.Fprintf(options.Progress, "Preparing %d entries in %d heats\n", len(entries), len(families))
	launcher, err := worker.NewLauncher(needed)
	if err != nil {
		return nil, err
	}
	defer launcher.Close()

	var results Results
	var failures []error
	for i, family := range families {
		var h heat
		for _, e := range entries {
			if e.Family() == family {
				h.contestants = append(h.contestants, &contestant{Entry: e})
			}
		}
		began := time.Now()
		fmt.Fprintf(options.Progress, "[%2d/%d] %-8s ", i+1, len(families), family)
		results = append(results, h.run(launcher, options)...)
		failures = append(failures, h.failures...)
		fmt.Fprintf(options.Progress, " %.0f s\n", time.Since(began).Seconds())
	}
	return results, errors.Join(failures...)
}
