package plugin_test

import (
	"slices"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
)

func TestACastListsEachSurfaceOnItsWayOnce(t *testing.T) {
	s := newScene(t, topDown)
	s.tiles(32, 0, "###.#", "###.#")
	s.polygon(geom.V(200, 0), []geom.Vec2{{}, {X: 8}, {X: 8, Y: 24}, {X: 24, Y: 24}, {X: 24}, {X: 32}, {X: 32, Y: 32}, {Y: 32}})
	s.fixed(box, geom.R(10, 0, 20, 32))
	s.physics.Sync()
	distances := func(hits []plugin.Hit) (all []float64) {
		for _, hit := range hits {
			all = append(all, hit.Distance)
		}
		return all
	}
	kept := []plugin.Hit{{Distance: 999}}
	got := distances(s.physics.RayCastAll(kept, geom.V(0, 8), geom.V(256, 0), plugin.Filter{}))
	s.expect(slices.Equal(got, []float64{999, 10, 32, 96, 200}), "a ray: %v", got)
	got = distances(s.physics.ShapeCastAll(kept, box(4, 4), geom.V(0, 16), geom.V(256, 0), plugin.Filter{}))
	s.expect(slices.Equal(got, []float64{999, 8, 30, 30, 94, 94, 198}), "a box along a seam: %v", got)

	hits := make([]plugin.Hit, 0, 16)
	s.near("the allocations", testing.AllocsPerRun(10, func() {
		s.physics.RayCastAll(hits, geom.V(0, 8), geom.V(256, 0), plugin.Filter{})
		s.physics.ShapeCastAll(hits, box(4, 4), geom.V(0, 16), geom.V(256, 0), plugin.Filter{})
	}), 0)
}

// Passing over each body in turn, single casts must give each body's first hit in the list, and then nothing.
func TestAllHitsAgreeWithSingleCasts(t *testing.T) {
	compared := 0
	for seed := range uint64(12) {
		w, r := worldgen.BusyTurning(seed).Build(), worldgen.NewRand(seed, 1)
		w.Run(3)
		for range 100 {
			from := w.Pos(r.Int(0, len(w.Entries)/2)).Add(r.Vec(100))
			move, probe, filter := r.Vec(400), r.General(2, 30), plugin.Filter{Sensors: r.OneIn(2), SkipOneWay: r.OneIn(4)}
			if r.OneIn(3) {
				move = move.Mul(worldgen.Pick(r, right, down))
			}
			if r.OneIn(2) {
				probe = r.Collider(2, 30)
			}
			if r.OneIn(4) {
				filter.In, from = w.Entries[r.Int(0, len(w.Entries)-1)].Entity(), r.Vec(100)
			}
			compared += agree(t, w.RayCastAll(nil, from, move, filter), filter, func(f plugin.Filter) (plugin.Hit, bool) { return w.RayCast(from, move, f) })
			compared += agree(t, w.ShapeCastAll(nil, probe, from, move, filter), filter, func(f plugin.Filter) (plugin.Hit, bool) {
				return w.ShapeCast(probe, from, move, f)
			})
		}
	}
	if compared < 2000 {
		t.Errorf("only %d hits were compared", compared)
	}
}

func agree(t *testing.T, all []plugin.Hit, filter plugin.Filter, single func(plugin.Filter) (plugin.Hit, bool)) (compared int) {
	t.Helper()
	for i, hit := range all {
		if i > 0 && hit.Distance < all[i-1].Distance || slices.ContainsFunc(all[:i], func(h plugin.Hit) bool { return h.Piece == hit.Piece }) {
			t.Fatalf("hit %d is out of order, or listed twice: %+v", i, all)
		}
		if slices.Contains(filter.Exclude, hit.Entity) {
			continue
		}
		if want, _ := single(filter); want.Distance != hit.Distance || i == 0 && want != hit {
			t.Fatalf("hit %d is %+v, and a single cast gives %+v", i, hit, want)
		}
		filter.Exclude = append([]donburi.Entity{hit.Entity}, filter.Exclude...)
		compared++
	}
	if missed, ok := single(filter); ok {
		t.Fatalf("%+v is not in %+v", missed, all)
	}
	return compared
}
