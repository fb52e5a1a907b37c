package promises_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// allocatesNothing wants some runs that allocate nothing at all. Two others
// may come between them, since a buffer grows at a new peak of contacts.
func allocatesNothing(runs int, run func()) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // or the scheduler allocates for new threads
	counts := make([]uint64, 0, 3)                  // of the runs that allocated
	for runs > 0 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run()
		runtime.ReadMemStats(&after)
		if after.Mallocs == before.Mallocs {
			runs--
			continue
		}
		counts = append(counts, after.Mallocs-before.Mallocs)
		if len(counts) == 3 {
			return fmt.Errorf("three runs made %v allocations", counts)
		}
	}
	return nil
}

// runTicks is long enough for a run to take in the work that is done only now and then.
const runTicks = 32

func TestASteadyTickAllocatesNothing(t *testing.T) {
	property{seeds: 4, scene: busy, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		s.Config.RemoveOutOfBounds, s.Config.NoSleep = false, r.OneIn(2)
		player := s.Add(worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(200, 100), Collider: r.Collider(8, 16)}.With(worldgen.Tag(components.Force)))
		w := s.Build()
		entry := w.Entries[player-1]
		play := func() {
			for range runTicks {
				components.Vel.SetValue(entry, r.Vec(200))
				components.Force.SetValue(entry, r.Vec(200))
				w.Impulse(entry.Entity(), r.Vec(20))
				w.ECS().Update()
				w.Checksum()
			}
		}
		for range 8 {
			play()
		}
		return allocatesNothing(3, play)
	}}.test(t)
}

func TestALargeTickAllocatesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	// Bodies that did not bounce would clump, and their contacts would keep growing.
	// A rare option or shape would reach its own first peak at some late tick.
	r, elastic := worldgen.NewRand(1, 0), worldgen.Set(components.Material, components.MaterialData{Restitution: 1})
	s := throng(r).Map(func(b worldgen.Body) worldgen.Body {
		if b.Kind == worldgen.Dynamic {
			b.Collider = r.Rounded(6, 10)
		}
		b.Settings = []worldgen.Setting{elastic}
		return b
	})
	s.Config.Gravity, s.Config.Workers, s.Config.NoSleep = geom.Vec2{}, 4, true
	w := s.Build()
	w.Run(40) // the collisions have levelled off
	if err := allocatesNothing(1, func() { w.Run(runTicks) }); err != nil {
		t.Error(err)
	}
}

func TestQueriesAllocateNothing(t *testing.T) { uprightAndTurning(t, queriesAllocateNothing) }

func queriesAllocateNothing(t *testing.T, kind worldKind) {
	property{seeds: 10, keep: 1, scene: kind.scene, check: func(s worldgen.Scene, r *worldgen.Rand) error {
		w := kind.edited(s, 0)
		w.Run(30)
		var probes [50]probe
		for i := range probes {
			probes[i] = kind.probe(r, w.Entities())
		}
		var reused answers
		return allocatesNothing(2, func() {
			for _, p := range probes {
				p.ask(w.Physics, &reused)
			}
		})
	}}.test(t)
}
