package determinism_test

import (
	"os"
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/plugin/rollback"
)

func TestTumblingSurvivesWriteBacksAndRollbacks(t *testing.T) {
	const depth = 7
	until := uint64(60)
	if os.Getenv(enabled) != "" && !testing.Short() {
		until = ticks
	}
	straight, meddled := determinism.NewTumble(), determinism.NewTumble()
	history, want := rollback.New(meddled.Physics, rollback.Config{}), []uint64{0}
	step := func() {
		for i, entry := range meddled.Entries {
			if entry.HasComponent(components.Angle) {
				components.Angle.SetValue(entry, meddled.Angle(i))
			}
		}
		meddled.Step()
		history.Save()
		if meddled.Checksum() != want[meddled.Tick()] {
			t.Fatalf("the checksums differ on tick %d", meddled.Tick())
		}
	}
	for straight.Tick() < until {
		straight.Step()
		want = append(want, straight.Checksum())
		step()
		if meddled.Tick() <= depth {
			continue
		}
		if err := history.Restore(meddled.Tick() - depth); err != nil {
			t.Fatal(err)
		}
		for range depth {
			step()
		}
	}
	// Agreement on a world that had come to rest, or had spilled, would show little.
	if d := straight.Diagnostics(); d.Awake < 100 || d.Contacts < 100 || len(straight.Faults()) > 0 {
		t.Errorf("at the end: %+v, with the faults %v", d, straight.Faults())
	}
}
