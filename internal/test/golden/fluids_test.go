package golden_test

import (
	"testing"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/internal/test/golden"
)

func waters(*testing.T) golden.Run { return golden.Run{Physics: determinism.NewWaters(), Ticks: 240} }

func TestWorldsWithFluids(t *testing.T) {
	golden.Check(t, "testdata/fluids.txt", *update, []golden.Case{
		{Name: "waters", Build: waters},
		inChangingTime("waters-in-changing-time", 120, determinism.NewWaters),
	})
}

func TestFastPathsChangeNoBitInFluids(t *testing.T) {
	play := func(off body.Shortcuts) golden.Trace {
		run := waters(t)
		run.Ticks, run.SortEvents, run.Before = 120, true, func() {}
		save.Of(run.Physics.ECS().World).Store.ShortcutsOff = off
		return golden.Play(withRollbacks(t, run))
	}
	if got, want := play(^body.Shortcuts(0)), play(0); got != want {
		t.Errorf("without the fast paths:\n got %v\nwant %v", got, want)
	}
}
