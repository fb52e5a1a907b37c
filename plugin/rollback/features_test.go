package rollback_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi/ecs"
	"github.com/yohamta/donburi/features/transform"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/internal/engine/option"
	"github.com/ballast/ballast/internal/storage/snapshot"
	"github.com/ballast/ballast/internal/test/worldgen"
	"github.com/ballast/ballast/plugin/platformer"
)

var remake = flag.Bool("remake", false, "write again the fixtures that no release has written")

// Once a release can write one of these files, take it off the list.
func TestRemakeTheUnreleasedFixtures(t *testing.T) {
	if !*remake {
		t.Skip("it needs -remake")
	}
	features, childless := featuresGame(t), newGame(falling(), 0)
	childless.figure("hero")
	replay, _ := turningReplay(t)
	for name, data := range map[string][]byte{
		"features.snapshot": features.Snapshot(), "features.checksum": fmt.Appendf(nil, "%016x\n", features.Checksum()), "childless.snapshot": childless.Snapshot(),
		"turning.snapshot": turningGame().Snapshot(), "turning.replay": replay, "fluids.snapshot": wetGame().Snapshot(), "time.snapshot": slowGame(t).Snapshot(),
	} {
		must(t, os.WriteFile(filepath.Join("testdata", name), data, 0o644))
	}
}

// featuresGame is the world of features.snapshot, which uses each field of each column that format 1 has gained since everything.snapshot.
func featuresGame(t *testing.T) *game {
	g := everythingGame()
	g.floor()
	passenger, frozen := g.addTurningShip()
	wheel := g.addMachinery()
	g.addWaters()
	for _, b := range worldgen.NewRand(1, 0).Heap(6, 6).Bodies {
		b.Pos.X += 1200
		b.With(worldgen.Set(components.RollingResistance, 0.1)).Spawn(g.world)
	}
	// The world's gravity is at a slant, and a character crouches only if it is upright.
	upright := components.FrameData{Area: geom.R(-50, -50, 50, 50), Gravity: geom.V(0, 900)}
	worldgen.Body{Pos: geom.V(-600, 150)}.With(worldgen.Set(components.Frame, upright)).Spawn(g.world)
	hero := platformer.Spawn(g.world, geom.V(-600, 150), components.Compound(components.Box(12, 16), components.Circle(12).AsSensor()), platformer.Ability, platformer.Swim)
	platformer.Input.SetValue(hero, platformer.InputData{Crouch: true})
	g.run(40)
	components.Frozen.SetValue(frozen, true)
	must(t, g.SetTimeScale(0.3))
	g.run(2)
	must(t, g.SetTimeScale(0.0002)) // so that time is being saved up
	g.run(1)

	g.ImpulseAt(wheel.Entity(), geom.V(3, -4), components.Pos.GetValue(wheel).Add(geom.V(5, 6)))
	g.PushOff(passenger.Entity(), geom.V(7, 8))
	platformer.Ability.SetValue(hero, platformer.AbilityData{Ticks: 9, Takes: platformer.Run, Vel: geom.V(1, 2), Free: true, On: 1, Jump: true})
	g.addFamily()
	return g
}

func (g *game) addFamily() {
	parent := g.figure("parent")
	for _, name := range []string{"elder", "younger"} {
		child := g.figure(name)
		transform.AppendChild(parent, child, false)
		at := transform.Transform.Get(child)
		at.LocalPosition.X, at.LocalPosition.Y, at.LocalRotation = 1, 2, 3
	}
	g.ECS().Create(ecs.LayerID(3), components.Rollback)
}

func TestASnapshotOfTheLaterFeaturesStillLoads(t *testing.T) {
	data, g := fixture(t, "features.snapshot"), everythingGame()
	must(t, g.Load(data))
	wantSame(t, "written again", g.Snapshot(), data)
	if got, want := fmt.Sprintf("%016x\n", g.Checksum()), string(fixture(t, "features.checksum")); got != want {
		t.Errorf("the checksum is %s, want %s", got, want)
	}
	must(t, g.SetTimeScale(1))
	if g.run(60); len(g.Faults()) > 0 {
		t.Error(g.Faults())
	}

	data, g = fixture(t, "childless.snapshot"), newGame(falling(), 0)
	must(t, g.Load(data))
	wantSame(t, "childless, written again", g.Snapshot(), data)
}

func TestTheSnapshotOfTheLaterFeaturesUsesEachField(t *testing.T) {
	s, earlier := decoded(t, fixture(t, "features.snapshot")), decoded(t, fixture(t, "everything.snapshot"))
	s.Columns = slices.DeleteFunc(s.Columns, func(c *snapshot.Column) bool { return earlier.Find(c.Name) != nil })
	if unused := unusedFields(s); len(unused) > 0 {
		t.Errorf("the fields %q are zero throughout", unused)
	}
}

// storedNames returns the name of each column that Ballast can write. The packages share no list of them, so it reads their source.
func storedNames(t *testing.T) []string {
	names := map[string]bool{}
	for _, o := range option.All() {
		if o.Sparse != nil {
			names[o.Sparse.Column.Name] = true
		}
	}
	for _, kind := range []struct{ files, pattern, prefix string }{
		{"components", `(?:named|NewTag)\("(\w+)"`, ""},
		{"plugin/*", `SetName\("([\w.]+)"`, ""},
		{"ldtk", `SetName\("([\w.]+)"`, ""},
		{"internal/*/*", `Column += "(@\w+)"`, ""},
		{"internal/*/*", `Reserved\+"(\w+)"`, snapshot.Reserved},
		{"internal/storage/format1", `Annex += "(\w+)"`, ":"},
	} {
		pattern, before := regexp.MustCompile(kind.pattern), len(names)
		for _, file := range worldgen.Must(filepath.Glob("../../" + kind.files + "/*.go")) {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			for _, match := range pattern.FindAllSubmatch(worldgen.Must(os.ReadFile(file)), -1) {
				names[kind.prefix+string(match[1])] = true
			}
		}
		if len(names) == before {
			t.Errorf("nothing in %s matches %s any more", kind.files, kind.pattern)
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func TestEachColumnIsInAFixture(t *testing.T) {
	var all string
	for _, file := range []string{
		"testdata/everything.snapshot", "testdata/features.snapshot", "testdata/childless.snapshot",
		"../../ldtk/testdata/levels1.snapshot", "../../ldtk/testdata/platform1.snapshot",
	} {
		all += string(worldgen.Must(os.ReadFile(file)))
	}
	for _, name := range storedNames(t) {
		// A column starts with the length of its name. An annex's name goes on with that of the column which it adds to.
		start := string(rune(len(name))) + name
		if annex, ok := strings.CutPrefix(name, ":"); ok {
			start = snapshot.Reserved + annex + ":"
		}
		if !strings.Contains(all, start) {
			t.Errorf("no fixture has the column %s: add one that does, and a test that loads it", name)
		}
	}
}

func TestAColumnOfALaterReleaseIsRefusedAsSuch(t *testing.T) {
	data := edited(t, fixture(t, "time.snapshot"), func(s *snapshot.Snapshot) { s.Find("@Held").Name = "@Warp" })
	wantError(t, newGame(falling(), 0).Load(data), `"@Warp"`, "later release")
}
