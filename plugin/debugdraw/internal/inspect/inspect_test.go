package inspect_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/debugdraw/internal/inspect"
	"github.com/ballast/ballast/plugin/rollback"
)

// yard has a floor, with the id 1, and on it two crates, one on the other.
func yard(config plugin.Config) (physics *plugin.Physics, lower, upper *donburi.Entry) {
	world := donburi.NewWorld()
	config.Gravity = geom.V(0, 900)
	physics = plugin.Add(ecs.NewECS(world), config)
	components.SpawnStatic(world, geom.V(0, 8), components.Box(1000, 16))
	lower = components.SpawnDynamic(world, geom.V(0, -8), components.Box(16, 16), components.Force, components.Unpushable)
	return physics, lower, components.SpawnDynamic(world, geom.V(0, -24), components.Box(16, 16))
}

func run(physics *plugin.Physics, ticks int, before func()) {
	for range ticks {
		before()
		physics.Step()
	}
}

func wantReport(t *testing.T, physics *plugin.Physics, id components.ID, parts ...string) {
	t.Helper()
	report, _ := inspect.Describe(physics, id)
	text := report.Title + "\n"
	for _, section := range report.Sections {
		text += fmt.Sprintf("%s: %s\n", section.Name, section.Summary)
		for _, row := range section.Rows {
			text += fmt.Sprintf("%s = %s\n", row.Key, row.Value)
		}
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%s", part, text)
		}
	}
}

func TestAReportHasContactsJointsAndComponents(t *testing.T) {
	physics, lower, upper := yard(plugin.Config{})
	physics.Join(lower, upper).Rope(geom.V(0, -8), geom.V(0, -24))
	run(physics, 20, func() {})
	wantReport(t, physics, 2, "#2 dynamic", "Asleep", "#1 static = impulse 30, normal (0, -1)", "#3 dynamic = impulse 15, normal (0, 1)",
		"#4 rope = force 0", "to = #3 dynamic", "Pos = (0, -8)", "Collider = box 16x16", "tags = Unpushable", "zero = Force")
	wantReport(t, physics, 4, "#4 joint", "A #2, B #3", "Kind rope")
}

func TestAReportSaysWhyABodyIsAwake(t *testing.T) {
	physics, lower, upper := yard(plugin.Config{})
	run(physics, 3, func() {})
	wantReport(t, physics, 2, "it has rested for 3 of 5 ticks")

	run(physics, 10, func() { components.Force.Get(lower).X++ })
	wantReport(t, physics, 2, "it has just stopped, or was woken: by a write")
	wantReport(t, physics, 3, "it rests, but with #2, which has just stopped, or was woken")

	run(physics, 10, func() { physics.Displace(upper.Entity(), geom.V(0.1, 0)) })
	wantReport(t, physics, 2, "with #3, which is being displaced")

	components.Vel.SetValue(upper, geom.V(0, -300))
	run(physics, 2, func() {})
	wantReport(t, physics, 3, "it moves at 270 px/s")

	physics, _, _ = yard(plugin.Config{})
	components.SpawnKinematic(physics.ECS().World, geom.V(12, -8), geom.V(0, 1), components.Box(8, 8))
	run(physics, 22, func() {}) // it dozes off on every fifth tick, and is woken
	wantReport(t, physics, 3, "with #4, which moves at 1 px/s")

	physics, _, _ = yard(plugin.Config{NoSleep: true})
	run(physics, 20, func() {})
	wantReport(t, physics, 2, "Config.NoSleep")
}

type mood int

func (mood) String() string { return "cross" }

func TestAGamesComponentsMayHoldAnything(t *testing.T) {
	type beast struct {
		Mood   mood
		Name   string
		Self   *beast
		Path   []geom.Vec2
		Known  map[int]bool
		Think  func()
		hunger float32
	}
	physics, lower, _ := yard(plugin.Config{})
	value := &beast{Mood: 1, Name: "Rex", Path: make([]geom.Vec2, 1000), Known: map[int]bool{1: true}, Think: func() {}, hunger: 0.5}
	value.Self = value
	donburi.Add(lower, donburi.NewComponentType[beast]().SetName("Beast"), value)
	physics.Step()
	wantReport(t, physics, 2, `Beast = Mood cross, Name "Rex", Self *inspect_test.beast, Path [(0, 0),`, "and 992 more], Known map of 1, Think func(), hunger 0.5")
}

func TestABodyThatIsSetAsideCanBePicked(t *testing.T) {
	physics, _, upper := yard(plugin.Config{})
	components.Vel.SetValue(upper, geom.V(math.NaN(), 0))
	physics.Step()
	if got := inspect.Pick(physics, geom.V(0, -22), 2); !slices.Equal(got, []components.ID{3}) {
		t.Errorf("it picks %v", got)
	}
	wantReport(t, physics, 3, "Set aside", "Vel = each coordinate must be", "Vel = (NaN, 0)")
}

func TestThePastHasTheGamesRegisteredComponents(t *testing.T) {
	physics, lower, _ := yard(plugin.Config{})
	health := donburi.NewComponentType[int32]().SetName("Health")
	rollback.Register(physics, health)
	components.Add(lower, health)
	history := rollback.New(physics, rollback.Config{})
	for range 5 {
		*health.Get(lower) += 10
		physics.Step()
		history.Save()
	}
	past, err := inspect.Open(physics, history, 3)
	if err != nil {
		t.Fatal(err)
	}
	wantReport(t, past, 2, "Health = 30")
	wantReport(t, physics, 2, "Health = 50")
}

func TestInspectingChangesNoBit(t *testing.T) {
	for seed := range uint64(2) {
		plain, watched := worldgen.BusyJointed(seed).Build(), worldgen.BusyJointed(seed).Build()
		history := rollback.New(watched.Physics, rollback.Config{})
		editors := [...]*worldgen.Editor{worldgen.NewTimeEditor(plain.Physics, seed), worldgen.NewTimeEditor(watched.Physics, seed)}
		for tick := range 60 {
			editors[0].Edit()
			editors[1].Edit()
			for id := range components.ID(40) { // with edits that have yet to be read
				inspect.Describe(watched.Physics, id)
			}
			inspect.Pick(watched.Physics, geom.V(200, 140), 100)
			plain.Step()
			watched.Step()
			history.Save()
			if tick%10 == 0 {
				if past, err := inspect.Open(watched.Physics, history, watched.Tick()); err != nil || past.Checksum() != watched.Checksum() {
					t.Fatalf("seed %d: the copy of tick %d differs (%v)", seed, tick, err)
				}
			}
		}
		if plain.Checksum() != watched.Checksum() {
			t.Errorf("seed %d: the checksums differ", seed)
		}
	}
}
