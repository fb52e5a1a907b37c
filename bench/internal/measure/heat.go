package measure

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/ballast/ballast/bench/internal/engines"
	"github.com/ballast/ballast/bench/internal/worker"
)

const (
	// cp's two indexes are compared over these turns, by when a pile has landed.
	firstTrialTurn, lastTrialTurn = 5, 8

	// clearlySlower is the ratio at which the slower index stops there.
	clearlySlower = 1.1
)

// heat is entries that take turns.
type heat struct {
	contestants []*contestant
	failures    []error
}

// run shows its progress as a + for each world built, and a dot for each round of turns.
func (h *heat) run(launcher *worker.Launcher, options Options) (results Results) {
	var progress sync.Mutex
	h.untimed(func(c *contestant) {
		c.err = c.start(launcher, options)
		progress.Lock()
		defer progress.Unlock()
		fmt.Fprint(options.Progress, "+")
	})
	for turn := range turns {
		for _, c := range h.contestants {
			c.err = c.takeTurn(turn)
		}
		h.retire(failed)
		if turn == lastTrialTurn {
			h.retireSlowerIndexes()
		}
		fmt.Fprint(options.Progress, ".")
	}
	h.untimed(func(c *contestant) { c.result, c.err = c.finish() })
	for _, c := range h.contestants {
		results = append(results, c.result)
	}
	h.retire(func(*contestant) bool { return true })
	return results
}

// untimed does something with each contestant, on all cores.
func (h *heat) untimed(do func(*contestant)) {
	var group sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, c := range h.contestants {
		cores <- struct{}{}
		group.Go(func() {
			do(c)
			<-cores
		})
	}
	group.Wait()
	h.retire(failed)
}

// retireSlowerIndexes saves the time of running cp to the end twice.
func (h *heat) retireSlowerIndexes() {
	all := slices.Clone(h.contestants)
	h.retire(func(c *contestant) bool {
		return Title(c.Engine) == engines.CP && slices.ContainsFunc(all, func(twin *contestant) bool {
			return Title(twin.Engine) == engines.CP && twin.Scene == c.Scene && twin.Task == c.Task &&
				meanOf(c.trialTimes).Seconds() > clearlySlower*meanOf(twin.trialTimes).Seconds()
		})
	})
}

func failed(c *contestant) bool { return c.err != nil }

// retire ends the processes of some contestants, and notes their failures.
func (h *heat) retire(which func(*contestant) bool) {
	var staying []*contestant
	for _, c := range h.contestants {
		if !which(c) {
			staying = append(staying, c)
			continue
		}
		if c.process != nil {
			c.err = errors.Join(c.err, c.process.Close())
		}
		if c.err != nil {
			h.failures = append(h.failures, fmt.Errorf("%v: %w", c.Entry, c.err))
		}
	}
	h.contestants = staying
}
