package rollback_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ballast/ballast/internal/storage/snapshot"
)

// fixture reads a file that stands for players' saved games. Once a release
// could have written it, it is never written again: mend the code instead.
func fixture(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	must(t, err)
	return data
}

func decoded(t *testing.T, data []byte) *snapshot.Snapshot {
	t.Helper()
	s, err := snapshot.Decode(data)
	must(t, err)
	return s
}

// schemaOf lists each column with its form, and then its fields in order with their types.
func schemaOf(s *snapshot.Snapshot) string {
	forms := map[snapshot.Form]string{snapshot.Record: "record", snapshot.List: "list", snapshot.Opaque: "opaque", snapshot.Tilemap: "tilemap"}
	var text strings.Builder
	for _, column := range s.Columns {
		fmt.Fprintf(&text, "%s: %s", column.Name, forms[column.Form])
		if column.Output {
			text.WriteString(", output")
		}
		text.WriteString("\n")
		for _, field := range column.Fields {
			fmt.Fprintf(&text, "\t%s\n", strings.TrimSpace(field.Path+" "+field.Kind.String()))
		}
	}
	return text.String()
}

func TestTheSchemaIsThatOfFormat1(t *testing.T) {
	s := decoded(t, everything(t).Snapshot())
	s.Columns = slices.DeleteFunc(s.Columns, func(c *snapshot.Column) bool { return c.Name == "@JointState" }) // which is sparse, and came later
	got := strings.Split(schemaOf(s), "\n")
	want := strings.Split(string(fixture(t, "version1.schema")), "\n")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("version1.schema:%d: got %q, want %q", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("the schema has %d lines, want %d", len(got), len(want))
	}
}

// Writing the same bytes again would not show two fields that are swapped both
// ways. The checksum does, since it is taken from the engine's own state.
func TestASnapshotOfEverythingStillLoads(t *testing.T) {
	data, g := fixture(t, "everything.snapshot"), everythingGame()
	must(t, g.Load(data))
	wantSame(t, "written again", g.Snapshot(), data)
	if got, want := g.Checksum(), uint64(0x9d76c810918f4864); got != want {
		t.Errorf("the checksum is %#x, want %#x", got, want)
	}
}

// This checksum is a golden: a change that corrects a result may rewrite it.
func TestASnapshotOfEverythingGoesOnAsItDid(t *testing.T) {
	g := everythingGame()
	must(t, g.Load(fixture(t, "everything.snapshot")))
	g.run(120)
	if got, want := g.Checksum(), uint64(0x7424e5f7b6f721e9); got != want {
		t.Errorf("on tick %d the checksum is %#x, want %#x", g.Tick(), got, want)
	}
}

// unusedFields lists those that are zero throughout. One could be dropped on loading, and no test would tell.
func unusedFields(s *snapshot.Snapshot) (unused []string) {
	for _, column := range s.Columns {
		// The controller's components are copied as a game's own are, with no code for each field.
		if column.Form == snapshot.Tilemap || len(column.Fields) == 0 || strings.HasPrefix(column.Name, "platformer.") {
			continue
		}
		last, used := column.Fields[len(column.Fields)-1], map[string]bool{}
		for _, entry := range column.Entries {
			for record := range slices.Chunk(s.Value(entry.Value), last.Offset+last.Size) {
				for _, field := range column.Fields {
					used[field.Path] = used[field.Path] || slices.Max(field.Bytes(record)) > 0
				}
			}
		}
		for _, field := range column.Fields {
			if !used[field.Path] {
				unused = append(unused, column.Name+"."+field.Path)
			}
		}
	}
	return unused
}

func TestTheSnapshotOfEverythingUsesEachField(t *testing.T) {
	unused := unusedFields(decoded(t, fixture(t, "everything.snapshot")))
	want := []string{"@World.Config.NoSleep"} // which would leave no sleepers
	if !slices.Equal(unused, want) {
		t.Errorf("the unused fields are %q, want %q", unused, want)
	}
}
