// Package measure plans a run of the benchmarks, and makes its entries take turns.
package measure

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ballast/ballast/bench/internal/engines"
)

// Entry is one task on one scene in one engine.
type Entry struct {
	Scene  string
	Engine engines.Engine
	Task   engines.Task
}

func (e Entry) String() string { return fmt.Sprintf("%s %s in %s", e.Scene, e.Task, e.Engine) }

// Family is the first word of the scene's name.
func (e Entry) Family() string {
	family, _, _ := strings.Cut(strings.Replace(e.Scene, "spin-fleet", "fleet", 1), "-") // which is compared with the plain fleet
	return family
}

// Result is what was measured of an entry.
type Result struct {
	Entry
	engines.Figures
	Quality

	Steps       int
	Mean, Worst time.Duration
	Allocs      float64 // in the mean step of the second half
	Bytes       int64
	Bodies      int
}

// BytesPerBody returns the memory that the world keeps alive, for each body.
func (r Result) BytesPerBody() float64 { return float64(r.Bytes) / float64(max(r.Bodies, 1)) }

// Results is a run's results, in the order of its plan.
type Results []Result

// Find returns an entry's result. For [engines.CP] it is that of cp's faster index.
func (rs Results) Find(entry Entry) (Result, bool) {
	var found []Result
	for _, r := range rs {
		if r.Scene == entry.Scene && r.Task == entry.Task && (r.Engine == entry.Engine || Title(r.Engine) == entry.Engine) {
			found = append(found, r)
		}
	}
	if len(found) == 0 {
		return Result{}, false
	}
	return slices.MinFunc(found, func(a, b Result) int { return cmp.Compare(a.Mean, b.Mean) }), true
}

// Best returns the results without those of cp's slower index.
func (rs Results) Best() Results {
	return slices.DeleteFunc(slices.Clone(rs), func(r Result) bool {
		best, _ := rs.Find(Entry{r.Scene, Title(r.Engine), r.Task})
		return best.Entry != r.Entry
	})
}

// Title returns the name that an engine competes under: cp's two indexes share one.
func Title(engine engines.Engine) engines.Engine {
	if engine == engines.CPTree || engine == engines.CPHash {
		return engines.CP
	}
	return engine
}
