package promises_test

import (
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/base/parallel"
	"github.com/ballast/ballast/internal/test/worldgen"
)

// throng returns a room with 10,000 bodies, each of which nearly fills a tile of its own.
func throng(r *worldgen.Rand) (s worldgen.Scene) {
	const cols, rows, least, most = 125, 80, 13, 16
	s.Config.Gravity = geom.V(0, 900)
	s.Add(worldgen.Body{Tilemap: r.Room(cols+2, rows+2, nil)})
	for i := range cols * rows {
		place := geom.V(float64(i%cols)+1.5, float64(i/cols)+1.5).Scale(tile)
		body := worldgen.Body{Kind: worldgen.Dynamic, Pos: place, Vel: r.Vec(100), Collider: r.Rounded(least, most)}
		if r.OneIn(50) {
			body.Collider, body.Settings = r.Collider(least, most), []worldgen.Setting{r.Option()}
		}
		s.Add(body)
	}
	return s
}

// A loop is split between workers only when it has thousands of items, and each
// of the engine's loops has its own: bodies, pairs, contacts, events or rows. So
// these worlds are large and tightly packed, and take each way through a tick.
func TestWorkersChangeNoBit(t *testing.T) {
	r := worldgen.NewRand(1, 0)
	plain := throng(r)

	// Drag takes a body off the fast path, and an Aabb takes its table off the one for reading and writing.
	general := plain.Map(func(b worldgen.Body) worldgen.Body {
		return b.With(worldgen.Set(components.Drag, 0.5), worldgen.Tag(components.Aabb))
	})

	linked := plain
	ship := r.Ship(6, 6, geom.V(0, 900))
	ship.Pos = geom.V(60, 70).Scale(tile)
	linked.Add(ship)
	for id := components.ID(2); int(id) < len(plain.Bodies); id += 100 {
		linked.Add(worldgen.Body{}.With(r.Joint(id, id+1)))
	}

	t.Run("plain", func(t *testing.T) { compareWorkers(t, plain) })
	t.Run("general", func(t *testing.T) { compareWorkers(t, general) })
	t.Run("linked", func(t *testing.T) { compareWorkers(t, linked) })
}

func compareWorkers(t *testing.T, s worldgen.Scene) {
	t.Helper()
	ticks, workers := 3, []int{1, 2, 7}
	if testing.Short() {
		ticks, workers = 2, []int{1, 3}
	}
	var worlds []*worldgen.World
	for _, s.Config.Workers = range workers {
		worlds = append(worlds, s.Build())
	}
	alone := worlds[0]
	for range ticks {
		for _, w := range worlds {
			shake(w)
			w.Step()
		}
		for _, w := range worlds[1:] {
			if w.Checksum() != alone.Checksum() || !slices.Equal(w.Events(), alone.Events()) || !sameMotion(w, alone) {
				t.Fatalf("%d workers differ from one on tick %d", w.Config().Workers, w.Tick())
			}
		}
	}
	if d := alone.Diagnostics(); parallel.New(2).Chunks(min(d.Awake, d.Pairs)) < 2 {
		t.Errorf("%d bodies and %d pairs are too few for a second worker", d.Awake, d.Pairs)
	}
}

// shake writes to bodies all over a world, so that every worker has changes to read.
func shake(w *worldgen.World) {
	r := worldgen.NewRand(w.Tick(), 0)
	for range 100 {
		if i := r.Int(0, len(w.Entries)-1); w.Entries[i].HasComponent(components.Vel) {
			worldgen.Pick(r, worldgen.Set(components.Vel, r.Vec(600)), worldgen.Set(components.Pos, w.Pos(i).Add(r.Vec(8)))).Apply(w.Entries[i], worldgen.BySetValue)
		}
	}
}

// sameMotion compares what the game sees.
func sameMotion(a, b *worldgen.World) bool {
	for i := range a.Entries {
		if motionOf(a, i) != motionOf(b, i) {
			return false
		}
	}
	return true
}
