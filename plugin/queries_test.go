package plugin_test

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/yohamta/donburi"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
)

var anySolid = plugin.Filter{}

func (s *scene) local(hit plugin.Hit, found bool) (plugin.Hit, bool) {
	hit.Point, hit.Normal, hit.Distance = s.fromWorld(hit.Point), s.unscaled(hit.Normal).Unit(), hit.Distance/s.zoom()
	return hit, found
}

func (s *scene) ray(from, move geom.Vec2, filter plugin.Filter) (plugin.Hit, bool) {
	return s.local(s.physics.RayCast(s.toWorld(from), move.Mul(s.scale), filter))
}

func (s *scene) cast(form shape, bounds geom.Rect, move geom.Vec2) (plugin.Hit, bool) {
	size := bounds.Size().Scale(s.zoom())
	return s.local(s.physics.ShapeCast(form(size.X, size.Y), s.toWorld(bounds.Center()), move.Mul(s.scale), anySolid))
}

func (s *scene) expectHit(hit plugin.Hit, target body, point, normal geom.Vec2, distance float64) {
	s.Helper()
	s.expect(hit.Entity == target.entity, "the hit is %+v, want body %d", hit, target.id())
	s.nearVec("the point", hit.Point, point)
	s.nearVec("the normal", hit.Normal, normal)
	s.near("the distance", hit.Distance, distance)
}

func idsOf(hits []plugin.Hit) []components.ID {
	var ids []components.ID
	for _, hit := range hits {
		ids = append(ids, hit.ID)
	}
	return ids
}

func TestARayFindsTheFirstSurface(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		level, ball := s.tiles(100, -16, "..#", "/.#"), s.dynamic(round, square(-50, 3, 10))
		s.run(10)
		hit, _ := s.ray(geom.V(0, -8), geom.V(500, 0), anySolid)
		s.expectHit(hit, level, geom.V(132, -8), left, 132)
		hit, _ = s.ray(geom.V(0, 8), geom.V(500, 0), anySolid)
		s.expectHit(hit, level, geom.V(108, 8), geom.V(-1, -1).Unit(), 108)
		hit, _ = s.ray(zero, geom.V(-500, 0), anySolid)
		s.expectHit(hit, ball, geom.V(-46, 0), geom.V(0.8, -0.6), 46)
		_, found := s.ray(zero, geom.V(-45, 0), anySolid)
		s.expect(!found, "a short ray hit")
	})
}

func TestARayDoesNotSlipThroughASeam(t *testing.T) {
	eachCase(t, map[string]func(*scene){
		"tiles": func(s *scene) { s.tiles(100, -16, "#", "#") },
		"boxes": func(s *scene) { s.fixed(box, geom.R(100, -16, 116, 0)); s.fixed(box, geom.R(100, 0, 116, 16)) },
	}, func(t *testing.T, build func(*scene)) {
		each(t, []float64{0, 1}, func(t *testing.T, slope float64) {
			everywhere(t, topDown, func(s *scene) {
				build(s)
				s.run(1)
				hit, found := s.ray(geom.V(0, -100*slope), geom.V(500, 500*slope), anySolid)
				s.expect(found, "the ray passed")
				s.nearVec("the point", hit.Point, geom.V(100, 0))
			})
		})
	})
}

func TestARayIgnoresWhatItStartsInsideAndTheBacksOfOneWaySurfaces(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		s.crate(8, 108)
		ledge, roof := s.tiles(0, 50, "="), s.fixed(box, geom.R(0, -16, 16, 0))
		s.run(1)
		hit, _ := s.ray(geom.V(8, 100), geom.V(0, -500), anySolid)
		s.expectHit(hit, roof, geom.V(8, 0), down, 100)
		hit, _ = s.ray(geom.V(8, 10), geom.V(0, 500), anySolid)
		s.expectHit(hit, ledge, geom.V(8, 50), up, 40)
		s.expect(hit.OneWay, "the ledge is not marked one-way")
	})
}

func TestAShapeCastSlidesAlongAFloorAndStopsAtAWall(t *testing.T) {
	everyShape(t, topDown, func(s *scene, form shape) {
		level := s.tiles(0, floorY-16, "......#", "#######")
		s.run(1)
		hit, _ := s.cast(form, standing(8, floorY, 16, 16), geom.V(500, 0))
		s.expectHit(hit, level, geom.V(96, floorY-8), left, 80)
		hit, _ = s.cast(form, standing(8, floorY, 16, 16), geom.V(0, 5))
		s.expectHit(hit, level, geom.V(8, floorY), up, 0)
		_, found := s.cast(form, standing(8, floorY, 16, 16), geom.V(0, -5))
		s.expect(!found, "a cast away from the floor hit it")
	})
}

func TestTouchingIsNotOverlappingButAnEdgeHoldsAPoint(t *testing.T) {
	s := newScene(t, topDown)
	s.tiles(0, 0, "##")
	s.fixed(round, square(16, 0, 16))
	s.physics.Sync()
	for what, c := range map[string]struct {
		hits []plugin.Hit
		want []components.ID
	}{
		"a point on a seam":        {s.physics.AtPoint(nil, geom.V(16, 4), anySolid), []components.ID{1, 1, 2}},
		"a point on an edge":       {s.physics.AtPoint(nil, geom.V(0, 8), anySolid), []components.ID{1}},
		"a point beside the curve": {s.physics.AtPoint(nil, geom.V(23, -7), anySolid), nil},
		"a box that touches":       {s.physics.InBox(nil, geom.R(0, 16, 32, 20), anySolid), nil},
		"a box that overlaps":      {s.physics.InBox(nil, geom.R(0, 15, 8, 20), anySolid), []components.ID{1}},
		"a circle that touches":    {s.physics.Overlap(nil, components.Circle(4), geom.V(16, -12), anySolid), nil},
		"two parts in one tile":    {s.physics.Overlap(nil, components.Compound(box(2, 2), box(3, 3)), geom.V(4, 12), anySolid), []components.ID{1}},
	} {
		if got := idsOf(c.hits); !slices.Equal(got, c.want) {
			t.Errorf("%s finds %v, want %v", what, got, c.want)
		}
	}
}

func TestAFilterNarrowsEveryQuery(t *testing.T) {
	s := newScene(t, topDown)
	// They are nested, so that a lower id is both nearer and earlier.
	wall := s.fixed(box, square(0, 0, 50))
	s.fixed(box, square(0, 0, 40)).on(2, components.AllLayers)
	s.fixed(sensor, square(0, 0, 30))
	s.fixed(box, square(0, 0, 20)).oneWay(components.Up)
	ghost := s.fixed(box, square(0, 0, 10)).on(4, 2|4)
	s.physics.Sync()
	for name, c := range map[string]struct {
		filter plugin.Filter
		want   []components.ID
	}{
		"zero":         {plugin.Filter{}, []components.ID{1, 2, 4, 5}},
		"mask":         {plugin.Filter{Mask: 2}, []components.ID{2}},
		"exclude":      {plugin.Filter{Exclude: []donburi.Entity{wall.entity}}, []components.ID{2, 4, 5}},
		"sensors":      {plugin.Filter{Mask: 1, Sensors: true}, []components.ID{1, 3, 4}},
		"only sensors": {plugin.Filter{Sensors: true, SkipSolids: true}, []components.ID{3}},
		"no one-way":   {plugin.Filter{Mask: 1 | 4, SkipOneWay: true, Exclude: []donburi.Entity{wall.entity}}, []components.ID{5}},
		"as":           {plugin.Filter{As: ghost.entity}, []components.ID{2}},
	} {
		above, fall := geom.V(0, -100), geom.V(0, 200)
		for _, hits := range [][]plugin.Hit{
			s.physics.AtPoint(nil, zero, c.filter), s.physics.InBox(nil, square(0, 0, 2), c.filter), s.physics.Overlap(nil, round(2, 2), zero, c.filter),
		} {
			s.expect(slices.Equal(idsOf(hits), c.want), "%s finds %v, want %v", name, idsOf(hits), c.want)
		}
		ray, _ := s.physics.RayCast(above, fall, c.filter)
		cast, _ := s.physics.ShapeCast(box(2, 2), above, fall, c.filter)
		nearest, _ := s.physics.Nearest(above, math.Inf(1), c.filter)
		for _, id := range idsOf([]plugin.Hit{ray, cast, nearest}) {
			s.expect(id == c.want[0], "%s first finds %d, want %d", name, id, c.want[0])
		}
	}
}

func TestNearestMeasuresToTheSurface(t *testing.T) {
	everywhere(t, topDown, func(s *scene) {
		s.fixed(box, square(-40, 0, 2))
		planet, level := s.dynamic(round, square(60, 80, 160)), s.tiles(-200, -8, "#..#")
		s.run(1)
		hit, _ := s.local(s.physics.Nearest(s.toWorld(zero), math.Inf(1), anySolid))
		s.expectHit(hit, planet, geom.V(12, 16), geom.V(-0.6, -0.8), 20)
		hit, _ = s.local(s.physics.Nearest(s.toWorld(geom.V(-160, 0)), math.Inf(1), anySolid))
		s.expectHit(hit, level, geom.V(-152, 0), left, 8)
		_, found := s.physics.Nearest(s.toWorld(zero), 19*s.zoom(), anySolid)
		s.expect(!found, "it found something out of reach")
	})
}

func TestQueriesSeeWritesAfterASyncAndRemovalsAtOnce(t *testing.T) {
	s := newScene(t, topDown)
	seen := func(x float64) bool { return len(s.physics.AtPoint(nil, geom.V(x, 0), anySolid)) > 0 }
	crate := s.crate(0, 8)
	s.expect(!seen(0), "a new body is seen before it is read")
	s.physics.Sync()
	crate.teleport(geom.V(100, 0))
	s.expect(seen(0) && !seen(100), "a write is seen before it is read")
	s.physics.Sync()
	s.expect(!seen(0) && seen(100), "a write is not seen after Sync")
	crate.moving(geom.V(6000, 0))
	s.run(1)
	s.expect(!seen(100) && seen(200), "a move is not seen after its tick")
	crate.Remove()
	s.expect(!seen(200), "a removed body is seen")
}

func TestBadQueriesFindNothing(t *testing.T) {
	s := newScene(t, topDown)
	s.tiles(-16, 16, "##")
	s.physics.Sync()
	found := func(_ plugin.Hit, ok bool) bool { return ok }
	s.expect(!found(s.physics.RayCast(zero, zero, anySolid)), "a ray of no length hit")
	s.expect(!found(s.physics.ShapeCast(box(-1, 0), zero, geom.V(0, 99), anySolid)), "a bad shape hit")
	s.expect(!found(s.physics.Nearest(zero, math.NaN(), anySolid)), "something is within NaN")
	for _, x := range []float64{math.NaN(), math.Inf(1), 1e30, -1e30, 3e9} {
		bad := geom.V(x, 20)
		s.expect(len(s.physics.AtPoint(nil, bad, anySolid))+len(s.physics.Overlap(nil, box(8, 8), bad, anySolid)) == 0, "%v overlaps", bad)
		s.expect(!found(s.physics.RayCast(zero, bad, anySolid)) && !found(s.physics.Nearest(bad, 1e40, anySolid)), "%v found something", bad)
	}
}

func TestQueriesAllocateNothingAndRunSideBySide(t *testing.T) {
	s := newScene(t, sleepless)
	s.tiles(-16, floorY, solid(8))
	crate := s.stack(0, 5)[0]
	s.run(2)
	ask := func(hits []plugin.Hit, contacts []plugin.Contact) {
		filter := plugin.Filter{Exclude: []donburi.Entity{crate.entity}}
		_, ray := s.physics.RayCast(zero, geom.V(0, 500), filter)
		_, cast := s.physics.ShapeCast(round(4, 8), geom.V(50, 0), geom.V(0, 500), filter)
		_, near := s.physics.Nearest(zero, 500, filter)
		if !ray || !cast || !near || len(s.physics.InBox(hits, square(0, 100, 200), filter)) != 12 || len(s.physics.Contacts(contacts, crate.entity)) != 2 {
			t.Error("a query missed something")
		}
	}
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() { ask(nil, nil) })
	}
	readers.Wait()
	hits, contacts := make([]plugin.Hit, 0, 16), make([]plugin.Contact, 0, 4)
	s.near("the allocations", testing.AllocsPerRun(10, func() { ask(hits, contacts) }), 0)
}
