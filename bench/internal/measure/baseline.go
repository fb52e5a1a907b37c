package measure

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ballast/ballast/bench/internal/worker"
	"github.com/ballast/ballast/internal/test/scenes"
)

// pairedTurnLimit is short beside the swings in a machine's speed, and long
// beside the time that a process needs to fill the caches again.
const pairedTurnLimit = 10 * time.Millisecond

// Baseline is a commit to measure the checkout against.
type Baseline struct {
	Commit string
	Time   time.Duration // for each entry; no round begins after it
}

// Round is the time of each step of a scene, in the baseline and in the checkout.
// Step i is the same tick in both, so the two compare even where the cost changes from tick to tick.
type Round struct{ Old, New []time.Duration }

// Comparison is an entry's rounds. Each has fresh processes, since where a
// process's memory happens to lie can change its speed for as long as it lives.
type Comparison struct {
	Entry
	Rounds []Round // none if the commit lacks the scene
}

var errSceneIsNew = errors.New("the commit lacks the scene")

// Compare measures those of the entries that are in native Ballast. It stops at the first failure.
func (b Baseline) Compare(entries []Entry, options Options) ([]Comparison, error) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool {
		return !e.Engine.IsBallast() || e.Engine.IsWasmBuild() || e.Scene == Bullets
	})
	if len(entries) == 0 {
		return nil, errors.New("none of those entries is timed in native Ballast")
	}
	fmt.Fprintf(options.Progress, "Building %s\n", b.Commit)
	old, err := worker.NewLauncherAt(b.Commit)
	if err != nil {
		return nil, err
	}
	defer old.Close()
	current, err := worker.NewLauncher(nil)
	if err != nil {
		return nil, err
	}
	defer current.Close()

	var comparisons []Comparison
	for i, entry := range entries {
		fmt.Fprintf(options.Progress, "[%2d/%d] %v\n", i+1, len(entries), entry)
		scene, err := entry.sceneToRun(options)
		if err != nil {
			return comparisons, err
		}
		c := Comparison{Entry: entry}
		for began := time.Now(); len(c.Rounds) == 0 || time.Since(began) < b.Time; {
			round, err := runRound([2]*worker.Launcher{old, current}, entry, scene)
			if errors.Is(err, errSceneIsNew) {
				break
			}
			if err != nil {
				return comparisons, fmt.Errorf("%v: %w", entry, err)
			}
			c.Rounds = append(c.Rounds, round)
		}
		comparisons = append(comparisons, c)
	}
	return comparisons, nil
}

// refusesName reports whether a worker's error is from its [scenes.Named].
// It goes by the text, which is all that an earlier commit's worker sends.
func refusesName(err error, scene string) bool {
	return err != nil && strings.HasPrefix(err.Error(), fmt.Sprintf("scene %q: ", scene))
}

// runRound opens a scene in two workers, and has them take turns to its end.
func runRound(launchers [2]*worker.Launcher, entry Entry, scene scenes.Scene) (round Round, err error) {
	var processes [2]*worker.Process
	for side, launcher := range launchers {
		if processes[side], err = launcher.Start(entry.Engine); err != nil {
			return round, err
		}
		defer func() { err = errors.Join(err, processes[side].Close()) }()
	}

	var opening sync.WaitGroup
	var failures [2]error
	job := worker.Job{Engine: entry.Engine, Task: entry.Task, Scene: scene.Name, Warmup: scene.Warmup}
	for side, process := range processes {
		opening.Go(func() { _, failures[side] = process.Ask(worker.Request{Open: &job}) })
	}
	opening.Wait()
	if failures[1] == nil && refusesName(failures[0], scene.Name) {
		return round, errSceneIsNew
	}
	if err := errors.Join(failures[:]...); err != nil {
		return round, err
	}

	// One runs for a moment and the other then runs the same steps. They swap, so that neither gains by its place.
	var times [2][]time.Duration
	for first := 0; len(times[0]) < scene.Timed; first = 1 - first {
		turn := worker.Turn{Steps: scene.Timed - len(times[0]), Limit: pairedTurnLimit}
		for _, side := range []int{first, 1 - first} {
			reply, err := processes[side].Ask(worker.Request{Run: &turn})
			if err != nil {
				return round, err
			}
			times[side] = append(times[side], reply.Times...)
			turn = worker.Turn{Steps: len(reply.Times)}
		}
	}
	return Round{Old: times[0], New: times[1]}, nil
}
