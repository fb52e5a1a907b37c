package golden_test

import (
	"testing"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/internal/test/golden"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

func inChangingTime(name string, ticks int, build func() *plugin.Physics) golden.Case {
	return golden.Case{Name: name, Build: func(*testing.T) golden.Run {
		return golden.Run{Physics: determinism.InChangingTime(build()), Ticks: ticks}
	}}
}

func TestWorldsInChangingTime(t *testing.T) {
	golden.Check(t, "testdata/time.txt", *update, []golden.Case{
		inChangingTime("tumble", 96, func() *plugin.Physics { return determinism.NewTumble().Physics }),
		inChangingTime("machines", 240, determinism.NewMachines),
		inChangingTime("busy", 240, func() *plugin.Physics { return worldgen.BusyTurning(1).Build().Physics }),
	})
}

// A body at constant velocity is neither looked at nor saved, which holds only while the ticks are of one length.
func TestFastPathsChangeNoBitInChangingTime(t *testing.T) {
	play := func(off body.Shortcuts) golden.Trace {
		run := scene("swarm-200", 160).Build(t)
		run.Before, run.SortEvents = worldgen.NewTimeEditor(run.Physics, 1).Edit, true
		save.Of(run.Physics.ECS().World).Store.ShortcutsOff = off
		return golden.Play(withRollbacks(t, run))
	}
	if got, want := play(^body.Shortcuts(0)), play(0); got != want {
		t.Errorf("without the fast paths:\n got %v\nwant %v", got, want)
	}
}
