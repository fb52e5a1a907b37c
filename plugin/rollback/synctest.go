package rollback

import (
	"fmt"
	"slices"
	"strings"
)

// SyncTest finds desyncs on one machine. After each tick it goes back and plays
// the last few again; state that does not roll back makes the two runs differ.
// It takes a snapshot on every tick, so it is for tests and debug builds.
type SyncTest[I any] struct {
	history *History
	depth   int
	apply   func(I)
	loads   int
	played  []playedTick[I] // consecutive; the first is where replays start
}

type playedTick[I any] struct {
	tick, checksum uint64
	input          I
	snapshot       []byte
}

// NewSyncTest returns a test that replays depth ticks, from 1 to the history's
// window. apply hands a tick's input to the game, just before that tick.
func NewSyncTest[I any](history *History, depth int, apply func(input I)) *SyncTest[I] {
	if depth < 1 || depth > history.window || apply == nil {
		misuse("NewSyncTest needs a function, and a depth from 1 to the history's window of %d; it was given %d", history.window, depth)
	}
	return &SyncTest[I]{history: history, depth: depth, apply: apply}
}

// Step runs and saves one tick, then replays. If the runs differ it returns a
// [*Desync], and leaves the world at the tick in question.
func (t *SyncTest[I]) Step(input I) error {
	h := t.history
	if last := len(t.played) - 1; last < 0 || t.played[last].tick != h.physics.Tick() || t.loads != h.loads {
		h.Save() // the game has only now begun, or has stepped, rewound or loaded by itself
		t.played, t.loads = append(t.played[:0], t.note(input)), h.loads
	}
	play(h, t.apply, input)
	t.played = append(t.played, t.note(input))
	for len(t.played) > t.depth+1 || t.played[0].tick < h.confirmed {
		t.played = t.played[1:]
	}
	if err := h.Restore(t.played[0].tick); err != nil {
		return err
	}
	for _, first := range t.played[1:] {
		if play(h, t.apply, first.input); h.physics.Checksum() != first.checksum {
			t.played, h.reached = nil, first.tick
			differences, err := Diff(first.snapshot, h.Snapshot())
			if err != nil {
				return err
			}
			return &Desync{first.tick, differences, h.world.Suspects()}
		}
	}
	return nil
}

func (t *SyncTest[I]) note(input I) playedTick[I] {
	h := t.history
	return playedTick[I]{h.physics.Tick(), h.physics.Checksum(), input, h.past.SnapshotAt(*h.saves.Last())}
}

// Desync is a tick that came out differently when it was played again.
type Desync struct {
	Tick        uint64       // the first that differs
	Differences []Difference // A is the first run, and B the replay
	suspects    string
}

// Error names the tick, and the first few entities, components and fields with both values.
// It ends with the components that do not roll back, since one of them may be the cause.
func (d *Desync) Error() string {
	const shown = 3
	var b strings.Builder
	fmt.Fprintf(&b, "ballast: tick %d differs when replayed", d.Tick)
	// Hidden state follows from components, so it comes last.
	hidden := func(d Difference) bool { return strings.HasPrefix(d.Component, "@") }
	ordered := slices.Concat(
		slices.DeleteFunc(slices.Clone(d.Differences), hidden),
		slices.DeleteFunc(slices.Clone(d.Differences), func(d Difference) bool { return !hidden(d) }))
	for _, difference := range ordered[:min(len(ordered), shown)] {
		fmt.Fprintf(&b, "; %v", difference)
	}
	if len(d.Differences) > shown {
		fmt.Fprintf(&b, "; and %d more", len(d.Differences)-shown)
	}
	return b.String() + d.suspects
}

func play[I any](h *History, apply func(I), input I) {
	h.world.BeginTick() // the input is replayed too
	apply(input)
	h.physics.Step()
	h.Save()
}
