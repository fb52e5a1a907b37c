package determinism_test

import (
	"testing"

	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/internal/test/repotest"
	"github.com/ballast/ballast/plugin"
)

func TestAskingChangesNothing(t *testing.T) {
	asked, alone := determinism.NewWorld(), determinism.NewWorld()
	for range 120 {
		asked.Step()
		asked.Checksum()
		asked.Answers()
		alone.Step()
	}
	if asked.Checksum() != alone.Checksum() || asked.Answers() != alone.Answers() {
		t.Error("two worlds in one process disagree")
	}
}

// Agreement on a world that had come to rest would show little.
func TestWorldStaysBusy(t *testing.T) {
	repotest.OnlyWith(t, enabled)
	world, events := determinism.NewWorld(), map[plugin.EventKind]int{}
	tilemapsMet, mostAsleep := false, 0
	for range ticks {
		world.Step()
		for _, event := range world.Events() {
			events[event.Kind]++
			tilemapsMet = tilemapsMet || event.A.Tile && event.B.Tile
		}
		mostAsleep = max(mostAsleep, 200-world.Diagnostics().Awake)
	}
	for kind := plugin.ContactBegan; kind <= plugin.LeftBounds; kind++ {
		if events[kind] == 0 {
			t.Errorf("there was no %v", kind)
		}
	}
	d, faults := world.Diagnostics(), len(world.Faults())
	if !tilemapsMet || mostAsleep < 10 || faults == 0 || d.Bodies-faults < 200 || d.Awake < 50 || d.Contacts < 50 {
		t.Errorf("tilemaps met: %v; most asleep: %d; faults: %d; at the end: %+v", tilemapsMet, mostAsleep, faults, d)
	}
}
