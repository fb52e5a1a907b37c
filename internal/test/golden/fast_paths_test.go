package golden_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/ballast/ballast/internal/engine/body"
	"github.com/ballast/ballast/internal/engine/save"
	"github.com/ballast/ballast/internal/test/golden"
	"github.com/ballast/ballast/plugin/rollback"
)

// withRollbacks makes a run go back some ticks now and then, and play them again.
func withRollbacks(t *testing.T, run golden.Run) golden.Run {
	const every, depth = 16, 3
	history, edit := rollback.New(run.Physics, rollback.Config{}), run.Before
	history.Save()
	tick := func() {
		edit()
		run.Physics.Step()
		history.Save()
	}
	run.Before, run.Step = nil, func() {
		tick()
		if run.Physics.Tick()%every != 0 {
			return
		}
		if err := history.Restore(run.Physics.Tick() - depth); err != nil {
			t.Fatal(err)
		}
		for range depth {
			tick()
		}
	}
	return run
}

// Each world is played with all fast paths off, and with one alone off. BALLAST_EACH_FAST_PATH=1 tries each on every world.
func TestFastPathsChangeNoBit(t *testing.T) {
	paths := []body.Shortcuts{
		body.SkipContactFree, body.SkipConstantVel, body.FewStatics, body.PrimitivePairs, body.DefaultPairs,
		body.GuessMatches, body.UpdateInPlace, body.CommonColumns, body.VelOnlyEdits, body.MotionOnlyRestores,
	}
	const all = ^body.Shortcuts(0)
	compare := func(name string, off []body.Shortcuts, build func() golden.Run) {
		play := func(off body.Shortcuts) golden.Trace {
			run := build()
			run.SortEvents = true // see body.SkipContactFree
			save.Of(run.Physics.ECS().World).Store.ShortcutsOff = off
			return golden.Play(run)
		}
		want := play(0)
		for _, path := range append(off, all) {
			if got := play(path); got != want {
				t.Errorf("%s, without the fast paths %#b:\n got %v\nwant %v", name, path, got, want)
			}
		}
	}
	for seed := uint64(1); seed <= golden.Seeds; seed++ {
		off := []body.Shortcuts{paths[seed%uint64(len(paths))]}
		if os.Getenv("BALLAST_EACH_FAST_PATH") != "" {
			off = paths
		}
		compare(fmt.Sprint("busy world ", seed), off, func() golden.Run { return withRollbacks(t, golden.Generated(seed, nil)) })
	}
	withKernel := append(slices.Clone(paths), body.VectorKernel)
	for seed := uint64(1); seed <= uint64(len(withKernel)); seed++ {
		off := []body.Shortcuts{withKernel[seed-1]}
		if os.Getenv("BALLAST_EACH_FAST_PATH") != "" {
			off = withKernel
		}
		compare(fmt.Sprint("turning world ", seed), off, func() golden.Run { return withRollbacks(t, golden.GeneratedTurning(seed)) })
	}
	// Only a large island reaches the vector kernel.
	compare("tumble", []body.Shortcuts{body.VectorKernel}, tumble)

	compare("circles", []body.Shortcuts{body.UprightKernel, body.VectorKernel}, func() golden.Run { return scene("brick-300-circles", 120).Build(t) })

	// Busy worlds have few bodies that fly free or lie in piles.
	for _, name := range []string{"swarm-200", "swarm-100-circles", "brick-100", "pile-100-circles", "heap-100", "mixed-200"} {
		compare(name, paths, func() golden.Run { return scene(name, 160).Build(t) })
	}
}
