package scenes_test

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/scenes"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/platformer"
)

func named(tb testing.TB, name string) scenes.Scene {
	tb.Helper()
	s, err := scenes.Named(name)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// The checksums come from an independent implementation of the scenes.
func TestChecksums(t *testing.T) {
	for want, s := range map[string]scenes.Scene{
		"5907af4133f7": scenes.Swarm(1000),
		"d44f721c9b6c": scenes.Swarm(5000),
		"2edcb039eec4": scenes.Swarm(25000),
		"d3abfc634b48": scenes.Swarm(100000),
		"56f4b156d1de": scenes.Pile(1000),
		"219f26a79da6": scenes.Pile(10000),
		"2eae1ff8dcc0": scenes.Brick(1000),
		"2ce13241cf68": scenes.Brick(10000),
		"9305982a9a31": scenes.Sleepy(10000),
		"9cd14417c1d3": scenes.Tower(5),
		"87d565f22549": scenes.Tower(20),
		"77d4581d58db": scenes.Tower(100),
		"1298f7b23ea7": scenes.Ratio(),
		"3f74a4e29633": scenes.Bullets(0),
		"448afb417b1f": scenes.Pyramid(5050),
		"aaeed71041ed": scenes.Tumbler(2000),
		"2692aadfb3f0": scenes.Heap(5000),
		"4bd437cadb98": scenes.SpinSwarm(10000),
		"1dcaa485e4e9": scenes.Net(2500),
		"6d0a78b5714c": scenes.Chain(40),
	} {
		if got := s.Checksum(); got != want {
			t.Errorf("%s has the checksum %s, want %s", s.Name, got, want)
		}
	}
}

func TestASwarmStopsAllocatingAltogether(t *testing.T) {
	w := scenes.Swarm(3000).Build(plugin.Config{})
	// It is one run of many ticks, since AllocsPerRun rounds down. The run before it warms up.
	if allocs := testing.AllocsPerRun(1, func() { w.Run(300) }); allocs > 0 {
		t.Errorf("300 ticks allocate %v times", allocs)
	}
}

func TestNamesRoundTrip(t *testing.T) {
	for _, name := range []string{
		"swarm-1", "ratio", "small-circles", "bullets-0", "sleepy-100-shuffled-manual", "crowd-3",
		"pyramid-12", "spin-swarm-5-sleeping", "huddle-9-turning-sensors-ghosts", "horde-4-loaded", "muzzle-60-bare",
	} {
		if got := named(t, name).Name; got != name {
			t.Errorf("Named(%q) is called %q", name, got)
		}
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	for name, want := range map[string]string{
		"":              "no family",
		"storm-10":      `no family "storm"`,
		"swarm":         "needs a size",
		"spin-swarm":    "as in spin-swarm-100",
		"spin":          `no family "spin"`,
		"swarm-0":       "needs a size",
		"pile-many":     "needs a size",
		"pile-1000001":  "needs a size",
		"net-9-churned": "hinges without their bodies",
		"pile-100-oval": `no variant "oval"`,
	} {
		if _, err := scenes.Named(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Named(%q) gives the error %v, want one with %q", name, err, want)
		}
	}
}

func FuzzNamed(f *testing.F) {
	f.Add("pile-10-churned")
	f.Add("small-manual")
	f.Fuzz(func(t *testing.T, name string) {
		if len(name) > 32 || regexp.MustCompile(`\d{4}`).MatchString(name) {
			t.Skip("a large scene is slow to make")
		}
		s, err := scenes.Named(name)
		if err == nil && named(t, s.Name).Checksum() != s.Checksum() {
			t.Errorf("%q is called %q, which is another scene", name, s.Name)
		}
	})
}

func TestBuildIsFaithful(t *testing.T) {
	for _, name := range []string{"mixed-300", "clusters-600", "ratio", "small-shuffled", "spin-swarm-30", "net-12", "chain-3"} {
		s := named(t, name)
		w := s.Build(plugin.Config{})
		w.Physics.Sync()
		for i, want := range s.Bodies {
			body, _ := w.Physics.Body(w.Entities[i])
			size := want.Half.Scale(2 * scenes.PixelsPerMetre)
			if !reflect.DeepEqual(w.Body(i), want) || body.Bounds.Size() != size || want.Dynamic() && body.Mass != want.Mass {
				t.Fatalf("%s: body %d is %+v, want %+v", name, i, body, want)
			}
		}
	}
}

func TestScenesRunSoundly(t *testing.T) {
	for _, name := range []string{
		"swarm-200", "swarm-200-circles", "swarm-200-churned", "mixed-1000", "clusters-500", "turnover-300", "small",
		"pile-100", "brick-200-shuffled", "brick-200-churned", "sleepy-100-manual", "sleepy-100-circles", "fleet-9", "crowd-100",
		"horde-60", "fleet-1-loaded",
	} {
		t.Run(name, func(t *testing.T) {
			s := named(t, name)
			if depth := scenes.Overlap(s.Bodies); depth > 0 {
				t.Errorf("bodies start %g m inside each other", depth)
			}
			w := s.Build(plugin.Config{})
			population := w.ECS.World.Len()
			w.Run(min(s.Warmup+s.Timed, 660))
			if faults := w.Physics.Faults(); len(faults) > 0 {
				t.Errorf("faults: %v", faults)
			}
			if lost := s.Lost(w.Bodies()) + w.Strays(); lost > 0 {
				t.Errorf("%d bodies are lost", lost)
			}
			if got := w.ECS.World.Len(); got != population {
				t.Errorf("there are %d entities, want %d", got, population)
			}
		})
	}
}

func TestOnlyTheMoversOfSleepyStayAwake(t *testing.T) {
	s := scenes.Sleepy(200)
	w := s.Build(plugin.Config{})
	w.Run(s.Warmup)
	if awake := w.Physics.Diagnostics().Awake; awake != 30 {
		t.Errorf("%d bodies are awake, want 30", awake)
	}
}

func TestAKitChangesNoMotion(t *testing.T) {
	var plain []scenes.Body
	for i, name := range []string{"small", "small-equipped", "small-loaded"} {
		w := named(t, name).Build(plugin.Config{})
		w.Run(100)
		if i == 0 {
			plain = w.Bodies()
		}
		last := w.ECS.World.Entry(w.Entities[len(w.Entities)-1])
		if !reflect.DeepEqual(w.Bodies(), plain) || last.HasComponent(components.Mass) != (i > 0) || last.HasComponent(components.Aabb) != (i > 1) {
			t.Errorf("%s moves otherwise, or has the wrong components: %v", name, last)
		}
	}
}

func TestAShipHasItsCrewAndCargo(t *testing.T) {
	world := scenes.Fleet(1).Build(plugin.Config{}).ECS.World
	crew := donburi.NewQuery(filter.Contains(platformer.Character)).Count(world)
	if crates := world.Len() - 1 - crew; crew != 5 || crates != 20 {
		t.Errorf("it has %d characters and %d crates, want 5 and 20", crew, crates)
	}
}

func TestTheFleetIsLively(t *testing.T) {
	s := scenes.Fleet(9)
	w := s.Build(plugin.Config{})
	collisions, jumps := 0, 0
	characters := donburi.NewQuery(filter.Contains(platformer.State))
	for range s.Warmup + s.Timed {
		w.ECS.Update()
		for _, event := range w.Physics.Events() {
			if event.Kind == plugin.ContactBegan && event.A.Tile && event.B.Tile {
				collisions++
			}
		}
		for character := range characters.Iter(w.ECS.World) {
			if platformer.State.Get(character).Events.Has(platformer.Jumped) {
				jumps++
			}
		}
	}
	if collisions == 0 || jumps < characters.Count(w.ECS.World) {
		t.Errorf("there were %d collisions of ships and %d jumps, want some, and one a character", collisions, jumps)
	}
}

func TestTurnoverReplacesAHundredBodiesATick(t *testing.T) {
	w := scenes.Turnover(1000).Build(plugin.Config{})
	before := slices.Clone(w.Entities)
	w.Run(2)
	if gone := slices.DeleteFunc(before, w.ECS.World.Valid); len(gone) != 200 {
		t.Errorf("two ticks removed %d of the first bodies, want 200", len(gone))
	}
}

func TestMeasuresNoticeFaults(t *testing.T) {
	s := scenes.Tower(3)
	bodies := slices.Clone(s.Bodies)
	bodies[1].Pos.Y = -5
	bodies[3].Pos.Y -= 0.25
	bodies[3].Vel = geom.V(3, 4)
	if overlap, lost, energy := scenes.Overlap(bodies), s.Lost(bodies), scenes.Energy(bodies); overlap != 0.25 || lost != 1 || energy != 12.5 {
		t.Errorf("overlap, lost and energy are %g, %d and %g, want 0.25, 1 and 12.5", overlap, lost, energy)
	}

	w := scenes.Crowd(3).Build(plugin.Config{})
	character, _ := donburi.NewQuery(filter.Contains(platformer.Character)).First(w.ECS.World)
	components.Pos.SetValue(character, geom.V(8, 8))
	if strays := w.Strays(); strays != 1 {
		t.Errorf("with a character in the wall there are %d strays, want 1", strays)
	}
}
