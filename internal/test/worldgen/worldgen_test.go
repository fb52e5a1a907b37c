package worldgen_test

import (
	"testing"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/test/worldgen"
)

func TestASeedAlwaysGivesTheSameRun(t *testing.T) {
	run := func(seed uint64) uint64 {
		w := worldgen.Busy(seed).Build()
		editor := worldgen.NewEditor(w.Physics, seed)
		for range 300 {
			editor.Edit()
			w.Step()
		}
		return w.Checksum()
	}
	if first, again, other := run(1), run(1), run(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave the checksums %x, %x and %x", first, again, other)
	}
}

func TestShrinkingKeepsOnlyWhatFails(t *testing.T) {
	scene := worldgen.Busy(1)
	scene.Add(worldgen.Body{Collider: components.Box(8, 8)}.With(worldgen.Tag(components.Drag), worldgen.Set(components.Mass, -1)))
	shrunk := scene.Shrunk(0, func(s worldgen.Scene) bool {
		w := s.Build()
		w.Sync()
		return len(w.Faults()) > 0
	})
	if len(shrunk.Bodies) != 1 || len(shrunk.Bodies[0].Settings) != 1 {
		t.Errorf("want one body with one setting, got %v", shrunk)
	}
}
