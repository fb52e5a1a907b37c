package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/ecs"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/geom"
	"github.com/ballast/ballast/plugin"
	"github.com/ballast/ballast/plugin/rollback"
)

const fixtures = "../../plugin/rollback/testdata/"

type health struct{ Left int32 }

// newGame returns a world with a body for each value of a component named Health.
func newGame[T any](values ...T) (*plugin.Physics, *rollback.History) {
	world, component := donburi.NewWorld(), donburi.NewComponentType[T]().SetName("Health")
	physics := plugin.Add(ecs.NewECS(world), plugin.Config{ManualStep: true})
	rollback.Register(physics, component)
	for i, value := range values {
		component.SetValue(components.SpawnDynamic(world, geom.V(float64(40*i), 0), components.Box(16, 16), component), value)
	}
	physics.Step()
	return physics, rollback.New(physics, rollback.Config{})
}

func snapshotOf[T any](t *testing.T, values ...T) string {
	t.Helper()
	_, history := newGame(values...)
	return write(t, "game.snapshot", history.Snapshot())
}

func write(t *testing.T, name string, data []byte) string {
	t.Helper()
	name = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(name, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func runDiff(t *testing.T, wantStatus int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if status := run(append([]string{"diff"}, args...), &out, &errs); status != wantStatus {
		t.Fatalf("diff %q: exit status %d, want %d\n%s", args, status, wantStatus, &errs)
	}
	return out.String(), errs.String()
}

func TestDiffNamesEntityAndField(t *testing.T) {
	a, b := snapshotOf(t, health{5}, health{3}), snapshotOf(t, health{5}, health{2})
	if got, errs := runDiff(t, exitDifferent, a, b); got != "entity 2: Health.Left: 3 != 2\n1 difference in 1 entity\n" || errs != "" {
		t.Errorf("printed %q and %q", got, errs)
	}
	if got, _ := runDiff(t, exitOK, a, a); got != "no differences\n" {
		t.Errorf("printed %q", got)
	}
	got, _ := runDiff(t, exitDifferent, a, snapshotOf(t, health{5}))
	wantParts(t, got, "entity 2: Health: present != absent")
	got, _ = runDiff(t, exitDifferent, a, snapshotOf(t, make([]health, 500)...))
	wantParts(t, got, "1000 differences", "stops there")
}

func TestDiffExplainsWhatItCannotCompare(t *testing.T) {
	a := snapshotOf(t, health{1})
	for want, args := range map[string][]string{
		"name two snapshots":   {a},
		"it is a replay":       {a, fixtures + "version1.replay"},
		`Health has the field`: {a, snapshotOf(t, struct{ Left float32 }{1})},
	} {
		_, errs := runDiff(t, exitTrouble, args...)
		wantParts(t, errs, want)
	}
}

func TestBadFilesAreNamedWithTheirFault(t *testing.T) {
	good := snapshotOf(t, health{1})
	data, replay := readAll(t, good), readAll(t, fixtures+"version1.replay")
	with := func(at int, b byte) []byte { return slices.Replace(slices.Clone(data), at, at+1, b) }
	for name, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"):           "absent",
		t.TempDir():                                    "not a regular file",
		write(t, "empty", nil):                         "it is empty",
		write(t, "notes.txt", []byte("dear diary")):    "neither a snapshot nor a replay",
		write(t, "stub", data[:3]):                     "cut short",
		write(t, "cut", data[:len(data)/2]):            "cut short",
		write(t, "cut.replay", replay[:len(replay)-1]): "cannot read the replay: it is cut short",
		write(t, "flipped", with(40, ^data[40])):       "CRC",
		write(t, "newer", with(8, 99)):                 "version 99",
	} {
		for _, command := range []func() (string, string){
			func() (string, string) { return inspect(t, exitFailure, name) },
			func() (string, string) { return runDiff(t, exitTrouble, good, name) },
			func() (string, string) { return runDiff(t, exitTrouble, name, good) },
		} {
			stdout, stderr := command()
			if wantParts(t, stderr, name, want); stdout != "" {
				t.Errorf("%s failed, yet printed %q", name, stdout)
			}
		}
	}
}

func TestInspectDescribesASnapshot(t *testing.T) {
	name := snapshotOf(t, health{5}, health{3})
	text, _ := inspect(t, exitOK, name)
	wantParts(t, strings.Join(strings.Fields(text), " "), "snapshot, ", "@World.Counters.Tick: 1 ", "TickRate: 60", "2 entities", "Health 2 Left int32")
	text, _ = inspect(t, exitOK, "-entity", "2", name)
	wantParts(t, text, "Health.Left: 3\n", "Pos.X: 40\n")

	text, _ = inspect(t, exitOK, "-json", "-entity", "2", name)
	var values []value
	if err := json.Unmarshal([]byte(text), &values); err != nil || !slices.Contains(values, value{"Health.Left", "3"}) {
		t.Errorf("%v in %s", err, text)
	}
	_, errs := inspect(t, exitFailure, "-entity", "9", name)
	wantParts(t, errs, "no entity 9")
	_, errs = inspect(t, exitUsage, "-level", "Cave", name)
	wantParts(t, errs, "are for LDtk projects")
	_, errs = inspect(t, exitUsage, "-entity", "1", ships)
	wantParts(t, errs, "-entity is for")
}

func TestInspectDescribesAReplay(t *testing.T) {
	type buttons struct{ Jump bool }
	physics, history := newGame(health{1})
	recorder := rollback.NewRecorder[buttons](history)
	for tick := range 130 {
		physics.Step()
		if err := recorder.Record(buttons{tick >= 100}); err != nil {
			t.Fatal(err)
		}
	}
	name := write(t, "named-like-a-level.ldtk", recorder.Bytes())
	text, _ := inspect(t, exitOK, name)
	wantParts(t, text, "replay, ", "130 ticks, in 2 runs", "input: Jump bool", fmt.Sprintf("3 checksums, ending with %016x", physics.Checksum()), "1 entity")
	text, _ = inspect(t, exitOK, "-json", name)
	var d description
	if err := json.Unmarshal([]byte(text), &d); err != nil || d.Kind != replayFile || d.Replay.Ticks != 130 || d.Entities != 1 {
		t.Errorf("%v in %s", err, text)
	}
}

func TestEveryEntityOfTheFixturesCanBeShown(t *testing.T) {
	for _, name := range []string{"version1.snapshot", "version1.replay", "everything.snapshot", "turning.snapshot", "turning.replay"} {
		s, err := readSaved(fixtures + name)
		if err != nil {
			t.Fatal(err)
		}
		entities := s.world.Find("@Entity").Entries
		text, _ := inspect(t, exitOK, fixtures+name)
		wantParts(t, text, fmt.Sprint(len(entities), " entities"))
		for _, e := range entities {
			if len(valuesOf(s.world, e.ID)) == 0 {
				t.Errorf("%s: entity %d has no values", name, e.ID)
			}
		}
	}
}
