// Package golden pins the simulation's results, so that none changes by accident.
//
// [Play] runs a world and returns its [Trace]. [Check] compares traces with a
// text file that has one line for each world, or rewrites those lines when the
// test is given -update. [Generated] makes a world with random edits under any
// settings, for tests that compare two runs with each other.
package golden

import (
	"fmt"
	"strings"

	"github.com/ballast/ballast/internal/base/hash"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// The generated worlds have the seeds from 1 to Seeds, and run for GeneratedTicks.
const (
	Seeds          = 100
	GeneratedTicks = 320
)

// Run is a world, and how to play it.
type Run struct {
	Physics *plugin.Physics
	Ticks   int
	Before  func() // if set, plays the game's part before each tick
	Step    func() // if set, runs a tick in place of Physics.Step

	// SortEvents digests each tick's events by the id of their first body, and not in the order given.
	SortEvents bool
}

// Generated returns a busy world with random edits. If adjust is not nil, it may change the settings.
func Generated(seed uint64, adjust func(*plugin.Config)) Run {
	scene := worldgen.Busy(seed)
	if adjust != nil {
		adjust(&scene.Config)
	}
	physics := scene.Build().Physics
	return Run{Physics: physics, Ticks: GeneratedTicks, Before: worldgen.NewEditor(physics, seed).Edit}
}

// TurningSeeds is the number of generated worlds with bodies that turn.
const TurningSeeds = 20

// GeneratedTurning is [Generated] for a world with bodies that turn.
func GeneratedTurning(seed uint64) Run {
	physics := worldgen.BusyTurning(seed).Build().Physics
	return Run{Physics: physics, Ticks: GeneratedTicks / 2, Before: worldgen.NewTurningEditor(physics, seed).Edit}
}

// Checkpoint is the checksum after some ticks of a run.
type Checkpoint struct {
	Tick     int
	Checksum uint64
}

// Trace is what a run gave. Two traces can be compared with ==.
type Trace struct {
	// Checkpoints come after 1/16, 1/4, 1/2, 3/4 and all of the run.
	Checkpoints [5]Checkpoint

	// The rest are digests of what a checksum leaves out.
	Answers  uint64 // every tick's events and faults; now and then, bodies, contacts and queries
	Counts   uint64 // every tick's Diagnostics
	Snapshot uint64 // all that is in the last tick's snapshot
}

// Play runs a world to its end. The world must not have a history yet.
func Play(run Run) Trace {
	step := run.Step
	if step == nil {
		step = run.Physics.Step
	}
	var trace Trace
	answers, counts := newObserver(run.Physics), hash.Seed
	answers.sortEvents = run.SortEvents
	tick := 0
	for i, sixteenths := range [...]int{1, 4, 8, 12, 16} {
		for ; tick < run.Ticks*sixteenths/16; tick++ {
			if run.Before != nil {
				run.Before()
			}
			step()
			answers.observe()
			counts = foldCounts(counts, run.Physics.Diagnostics())
		}
		trace.Checkpoints[i] = Checkpoint{tick, run.Physics.Checksum()}
	}
	trace.Answers, trace.Counts = uint64(answers.sum), uint64(counts)
	trace.Snapshot = digestSnapshot(rollback.New(run.Physics, rollback.Config{}).Snapshot())
	return trace
}

// String returns the trace as words of the form label=value.
func (t Trace) String() string {
	var text strings.Builder
	for _, c := range t.Checkpoints {
		fmt.Fprintf(&text, "tick%d=%016x ", c.Tick, c.Checksum)
	}
	fmt.Fprintf(&text, "answers=%016x counts=%016x snapshot=%016x", t.Answers, t.Counts, t.Snapshot)
	return text.String()
}
