package promises_test

import (
	"fmt"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// allocatesNothing rounds down, so that a buffer may still grow once in a while, at a new peak of contacts.
func allocatesNothing(runs int, run func()) error {
	if count := testing.AllocsPerRun(runs, run); count > 0 {
		return fmt.Errorf("%v allocations a run", count)
	}
	return nil
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	property{seeds: 4, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds, s.Config.NoSleep, s.Config.Workers = false, r.OneIn(2), r.Int(1, 2)
		player := s.Add(worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(200, 100), Collider: r.Collider(8, 16)}.With(worldgen.Tag(components.Force)))
		w := s.Build()
		entry := w.Entries[player-1]
		play := func() {
			for range 4 {
				components.Vel.SetValue(entry, r.Vec(200))
				components.Force.SetValue(entry, r.Vec(200))
				w.Impulse(entry.Entity(), r.Vec(20))
				w.ECS().Update()
				w.Checksum()
			}
		}
		for range 60 {
			play()
		}
		return allocatesNothing(30, play)
	}}.test(t)
}

func TestALargeTickAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	// Bodies that did not bounce would clump, and their contacts would keep growing.
	elastic := worldgen.Set(components.Material, components.MaterialData{Restitution: 1})
	s := throng(worldgen.NewRand(1, 0)).Map(func(b worldgen.Body) worldgen.Body { return b.With(elastic) })
	s.Config.Gravity, s.Config.Workers = geom.Vec2{}, 4
	w := s.Build()
	w.Run(40) // the collisions have levelled off
	if err := allocatesNothing(10, w.Step); err != nil {
		t.Error(err)
	}
}

func TestQueriesAllocateNothing(t *testing.T) {
	property{seeds: 10, keep: 1, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := newEdited(s, 0)
		w.Run(30)
		var probes [50]probe
		for i := range probes {
			probes[i] = anyProbe(r, w.Entities())
		}
		var reused answers
		return allocatesNothing(2, func() {
			for _, p := range probes {
				p.ask(w.Physics, &reused)
			}
		})
	}}.test(t)
}
