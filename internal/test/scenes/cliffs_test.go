package scenes_test

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

// mostPairs is for each body, where all pairs would be half the bodies.
const mostPairs = 16

// load returns the most pairs in any of a scene's first ticks, and the bytes that its world has gained by then.
func load(s scenes.Scene, ticks int) (pairs int, bytes float64) {
	var before, after runtime.MemStats
	w := s.Build(plugin.Config{})
	runtime.GC()
	runtime.ReadMemStats(&before)
	for range ticks {
		w.Run(1)
		pairs = max(pairs, w.Physics.Diagnostics().Pairs)
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	runtime.KeepAlive(w)
	return pairs, float64(after.HeapAlloc) - float64(before.HeapAlloc)
}

func TestBodiesInOnePlaceCostInProportion(t *testing.T) {
	for _, variant := range []string{"", "-circles", "-turning", "-circles-turning", "-sensors", "-ghosts"} {
		_, few := load(named(t, "huddle-400"+variant), 3)
		pairs, many := load(named(t, "huddle-1600"+variant), 3)
		if pairs > mostPairs*1600 || variant == "-ghosts" && pairs > 0 || many > 4.8*few {
			t.Errorf("huddle-1600%s makes %d pairs, and takes %.1f times what a quarter of the bodies do", variant, pairs, many/few)
		}
	}
}

// They are not on top of each other, but in one tick each crosses the paths of all.
func TestBodiesThatCrossTheWorldCostInProportion(t *testing.T) {
	s := scenes.Swarm(600)
	s.Bodies = s.Bodies[4:]
	for i := range s.Bodies {
		s.Bodies[i].Vel = geom.V(1e5, 1e5)
	}
	if pairs, _ := load(s, 2); pairs > mostPairs*600 {
		t.Errorf("600 bodies make %d pairs", pairs)
	}
}

func TestBodiesWithOneCentreSpreadEveryWay(t *testing.T) {
	for _, name := range []string{"huddle-100", "huddle-100-circles", "huddle-100-turning"} {
		s := named(t, name)
		for i := range s.Bodies {
			s.Bodies[i].Pos = geom.Vec2{}
		}
		w := s.Build(plugin.Config{})
		w.Run(60)
		var octants [8]int
		for _, b := range w.Bodies() {
			octants[int(math.Atan2(b.Pos.Y, b.Pos.X)/(math.Pi/4)+8.5)%8]++
		}
		top, _ := scenes.Speeds(w.Bodies())
		if overlap := scenes.Overlap(w.Bodies()) * scenes.PixelsPerMetre; slices.Min(octants[:]) < 5 || overlap > 1 || top > 0.01 {
			t.Errorf("%s ends with %v in the octants, an overlap of %g px and a speed of %g m/s", name, octants, overlap, top)
		}
	}
}

// crowdedRoom has far more bodies in a room than fit, on layers of which some do not meet. Its floor is a tilemap and one side is kinematic.
func crowdedRoom(seed uint64, origin geom.Vec2) (s worldgen.Scene, first int) {
	r := worldgen.NewRand(seed, 0)
	s.Config.Gravity = geom.V(0, 900)
	s.Add(
		worldgen.Body{Pos: geom.V(-32, 16), Tilemap: worldgen.Must(components.TilesFromText(16, "####"))},
		worldgen.Body{Pos: geom.V(0, -20), Collider: components.Box(64, 8)},
		worldgen.Body{Pos: geom.V(-20, 0), Collider: components.Box(8, 64)},
	)
	for range 20 { // walls that are on top of each other are walls all the same
		s.Add(worldgen.Body{Kind: worldgen.Kinematic, Pos: geom.V(20, 0), Collider: components.Box(8, 32)})
	}
	first = len(s.Bodies)
	for range 150 {
		b := worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(r.Pixels(-8, 8), r.Pixels(-8, 8)), Vel: r.Vec(300)}
		b.Collider = worldgen.Pick(r, components.Circle(4), components.Box(8, 8), components.Box(16, 16), components.Circle(1))
		if r.OneIn(3) {
			b = b.With(worldgen.Set(components.Layers, components.LayersData{Member: 2, Mask: 1}))
		}
		s.Add(b)
	}
	return s.Map(func(b worldgen.Body) worldgen.Body { b.Pos = b.Pos.Add(origin); return b }), first
}

func TestACrowdKeepsItsWalls(t *testing.T) {
	for seed := range uint64(3) {
		s, first := crowdedRoom(seed, geom.Vec2{})
		w := s.Build()
		for tick := range 20 {
			w.Step()
			for i := first; i < len(s.Bodies); i++ {
				if bounds := s.Bodies[i].Collider.Bounds().Add(w.Pos(i)); bounds.Union(geom.R(-16, -16, 16, 16)).Size().Len() > geom.V(32.01, 32.01).Len() {
					t.Fatalf("seed %d, tick %d: body %d is at %v, in a wall", seed, tick, i, bounds)
				}
			}
		}
	}
}

// Where a world is decides which bodies share a cell of the broadphase, and a snapshot has no broadphase in it.
func TestACrowdPlaysAlikeAnywhereAndFromASnapshot(t *testing.T) {
	shift := geom.V(100003, -7)
	s, _ := crowdedRoom(1, geom.Vec2{})
	moved, _ := crowdedRoom(1, shift)
	s.Bodies, moved.Bodies = slices.Delete(s.Bodies, 1, 3), slices.Delete(moved.Bodies, 1, 3) // so that it thins out
	here, there, loaded := s.Build(), moved.Build(), worldgen.Scene{Config: s.Config}.Build()
	saver, loader := rollback.New(here.Physics, rollback.Config{}), rollback.New(loaded.Physics, rollback.Config{})
	for tick := range 30 {
		if tick%3 == 0 {
			if err := loader.Load(saver.Snapshot()); err != nil {
				t.Fatal(err)
			}
		}
		here.Step()
		there.Step()
		loaded.Step()
		if here.Checksum() != loaded.Checksum() || !reflect.DeepEqual(eventsOf(here), eventsOf(loaded)) || !reflect.DeepEqual(eventsOf(here), eventsOf(there)) {
			t.Fatalf("tick %d: the checksums or the events differ", tick)
		}
		for i := range s.Bodies {
			if here.Pos(i).Add(shift) != there.Pos(i) {
				t.Fatalf("tick %d: body %d is at %v, and shifted at %v", tick, i, here.Pos(i), there.Pos(i).Sub(shift))
			}
		}
	}
}

func TestABodyThatIsNotCrowdedMeetsAllOfACrowd(t *testing.T) {
	const n = 200
	sensor := func(size float64) worldgen.Body {
		return worldgen.Body{Kind: worldgen.Dynamic, Collider: components.Box(size, size).AsSensor()}
	}
	var s worldgen.Scene
	s.Add(sensor(40)) // too large to be one of them
	for range n {
		s.Add(sensor(8))
	}
	w := s.Build()
	w.Run(10)
	if got := len(w.Contacts(nil, w.Entries[0].Entity())); got != n || !w.Pos(n).IsZero() {
		t.Errorf("the large sensor overlaps %d, want %d; and the last has moved to %v", got, n, w.Pos(n))
	}
}

func TestBulletsFromOneMuzzlePairOnlyWithTheWall(t *testing.T) {
	w := scenes.Muzzle(1200).Build(plugin.Config{})
	w.Run(80)
	if d := w.Physics.Diagnostics(); d.Pairs == 0 || d.Pairs > 60 || d.Bodies < 1200 || d.Bodies > 1400 {
		t.Errorf("%d bodies make %d pairs, want a second's bullets, and only those at the wall", d.Bodies, d.Pairs)
	}
}

// The same world with sleep off says what the sensor should hear.
func TestASensorHearsOfSleepersAndLeavesThemAsleep(t *testing.T) {
	for _, kind := range []worldgen.Kind{worldgen.Kinematic, worldgen.Dynamic} {
		var s worldgen.Scene
		s.Config.Gravity = geom.V(0, 900)
		s.Add(worldgen.Body{Pos: geom.V(100, 8), Collider: components.Box(240, 16)})
		for i := range 30 {
			if i == 15 { // so that a dynamic sensor owns some of its pairs, and not others
				scanner := worldgen.Body{Kind: kind, Pos: geom.V(-100, -30), Vel: geom.V(270, 0), Collider: components.Circle(20).AsSensor()}
				s.Add(scanner.With(worldgen.Set(components.GravityScale, 0)))
			}
			s.Add(worldgen.Body{Kind: worldgen.Dynamic, Pos: geom.V(float64(i/3*20), float64(-8-i%3*16)), Collider: components.Box(16, 16)})
		}
		asleep := s.Build()
		s.Config.NoSleep = true
		awake, heard := s.Build(), 0
		for tick := range 90 {
			asleep.Step()
			awake.Step()
			got, want := eventsOf(asleep), eventsOf(awake)
			slices.SortFunc(got, func(a, b [3]uint64) int { return slices.Compare(a[:], b[:]) })
			slices.SortFunc(want, func(a, b [3]uint64) int { return slices.Compare(a[:], b[:]) })
			if count := asleep.Diagnostics().Awake; tick > 10 && (count > int(kind-worldgen.Kinematic) || !slices.Equal(got, want)) {
				t.Fatalf("kind %d, tick %d: %d are awake, and the events are %v, want %v", kind, tick, count, got, want)
			} else if tick > 10 {
				heard += len(got)
			}
		}
		if pairs := asleep.Diagnostics().Pairs; heard != 2*30 || pairs > 0 {
			t.Errorf("kind %d: there were %d events, want 60; and %d pairs are left", kind, heard, pairs)
		}
	}
}

func eventsOf(w *worldgen.World) (all [][3]uint64) {
	for _, e := range w.Events() {
		all = append(all, [3]uint64{uint64(e.Kind), uint64(e.A.ID), uint64(e.B.ID)})
	}
	return all
}
