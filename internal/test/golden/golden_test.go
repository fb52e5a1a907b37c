package golden_test

import (
	"fmt"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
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

func TestTurningWorlds(t *testing.T) {
	cases := []golden.Case{{Name: "tumble", Build: func(*testing.T) golden.Run { return tumble() }}}
	for seed := uint64(1); seed <= golden.TurningSeeds; seed++ {
		build := func(*testing.T) golden.Run { return golden.GeneratedTurning(seed) }
		cases = append(cases, golden.Case{Name: fmt.Sprintf("turning-%03d", seed), Build: build})
	}
	golden.Check(t, "testdata/turning.txt", *update, cases)
}

func tumble() golden.Run { return golden.Run{Physics: determinism.NewTumble().Physics, Ticks: 96} }

func TestOtherSettings(t *testing.T) {
	settings := []struct {
		name   string
		adjust func(*plugin.Config)
	}{
		{"manual", func(c *plugin.Config) { c.ManualChanges = true }},
		{"nosleep", func(c *plugin.Config) { c.NoSleep = true }},
		{"rate25", func(c *plugin.Config) { c.TickRate = 25 }},
		{"rate144", func(c *plugin.Config) { c.TickRate = 144 }},
	}
	var cases []golden.Case
	for _, s := range settings {
		for seed := uint64(1); seed <= 3; seed++ {
			build := func(*testing.T) golden.Run { return withParticlesAndWakes(golden.Generated(seed, s.adjust)) }
			cases = append(cases, golden.Case{Name: fmt.Sprint(s.name, "-", seed), Build: build})
		}
	}
	golden.Check(t, "testdata/settings.txt", *update, cases)
}

// withParticlesAndWakes adds two things that the editor never does. A particle
// has no id, so a probe that has one follows it and brings its place into the checksum.
func withParticlesAndWakes(run golden.Run) golden.Run {
	physics, edit := run.Physics, run.Before
	world := physics.ECS().World
	particle := components.Create(world, components.Pos, components.Vel)
	components.Vel.SetValue(particle, geom.V(70.3, 41.9))
	probe := components.SpawnStatic(world, geom.Vec2{}, components.Circle(4).AsSensor()).Entity()
	run.Before = func() {
		edit()
		if world.Valid(probe) {
			components.Pos.SetValue(world.Entry(probe), components.Pos.GetValue(particle))
			physics.Changed(probe)
		}
		if entity, ok := physics.Entity(components.ID(physics.Tick() / 8)); ok && physics.Tick()%8 == 0 {
			physics.Wake(entity)
		}
	}
	return run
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
