package golden_test

import (
	"fmt"
	"testing"

	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/internal/test/golden"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
)

var update = golden.UpdateFlag()

func TestGeneratedWorlds(t *testing.T) {
	var cases []golden.Case
	for seed := uint64(1); seed <= golden.Seeds; seed++ {
		build := func(*testing.T) golden.Run { return golden.Generated(seed, nil) }
		cases = append(cases, golden.Case{Name: fmt.Sprintf("busy-%03d", seed), Build: build})
	}
	golden.Check(t, "testdata/generated.txt", *update, cases)
}

func scene(name string, ticks int) golden.Case {
	return golden.Case{Name: name, Build: func(t *testing.T) golden.Run {
		s, err := scenes.Named(name)
		if err != nil {
			t.Fatal(err)
		}
		return golden.Run{Physics: s.Build(plugin.Config{}).Physics, Ticks: ticks}
	}}
}

func TestScenes(t *testing.T) {
	golden.Check(t, "testdata/scenes.txt", *update, []golden.Case{
		scene("swarm-1000", 320),
		scene("swarm-500-circles", 320),
		scene("swarm-500-shuffled", 320),
		scene("pile-300", 400),
		scene("pile-200-churned", 400),
		scene("pile-200-circles", 400),
		scene("brick-300", 400),
		scene("brick-200-shuffled", 400),
		scene("brick-600-circles", 240),
		scene("tower-20", 640),
		scene("tower-100", 640),
		scene("ratio", 640),
		scene("sleepy-1000", 320),
		scene("sleepy-1000-manual", 320),
		scene("sleepy-100-circles", 320),
		scene("bullets-0", 16),
		scene("bullets-50", 16),
		scene("small", 640),
		scene("mixed-1000", 240),
		scene("clusters-750", 240),
		scene("turnover-500", 240),
		scene("fleet-9", 480),
		scene("crowd-50", 480),

		// Only worlds of thousands of bodies are defragmented.
		scene("turnover-5000", 160),
		scene("swarm-5000-churned", 96),
		scene("pile-4200-churned", 96),
	})
}

func TestDeterminismWorlds(t *testing.T) {
	golden.Check(t, "testdata/determinism.txt", *update, []golden.Case{
		{Name: "world", Build: func(*testing.T) golden.Run { return golden.Run{Physics: determinism.NewWorld().Physics, Ticks: 640} }},
		{Name: "crowd", Build: func(*testing.T) golden.Run { return golden.Run{Physics: determinism.NewCrowd(), Ticks: 96} }},
	})
}
