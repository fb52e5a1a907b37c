package promises_test

import (
	"errors"
	"os"
	"testing"

	"github.com/ballast/ballast/internal/test/worldgen"
)

// The other soak is too rich in components to keep to one world throughout. This one does, with upright bodies.
func TestSoakOfOneUprightWorld(t *testing.T) {
	ticks := 10_000
	if os.Getenv("BALLAST_SOAK") == "1" {
		ticks = 1_000_000
	} else if testing.Short() {
		ticks = 2000
	}
	seed, _ := seedRange(1)
	w, open, r := newEdited(worldgen.Busy(seed), seed), ledger{}, worldgen.NewRand(seed, 0)
	w.Population = 10 // so that a million ticks take under a minute
	var reused answers
	check := func() error {
		if err := open.record(w.Events()); err != nil || w.Tick()%16 != 0 {
			return err
		}
		anyProbe(r, w.Entities()).ask(w.Physics, &reused)
		w.Checksum()
		return errors.Join(allFinite(w), open.agrees(w))
	}
	var bytes, archetypes [2]int
	for half := range 2 {
		if err := w.run(ticks/2, check); err != nil {
			t.Fatal(err)
		}
		bytes[half], archetypes[half] = liveBytes(), len(w.ECS().World.Archetypes())
		t.Logf("tick %d: %d bytes live, in %d archetypes", w.Tick(), bytes[half], archetypes[half])
	}
	// Donburi never frees an archetype, and rare ones go on turning up, so memory may grow with their number.
	const spare = 64 << 10
	if allowed := bytes[0]/archetypes[0]*archetypes[1] + spare; bytes[1] > allowed {
		t.Errorf("memory grew to %d bytes in the second half, where %d are accounted for", bytes[1], allowed)
	}
	if err := open.closes(w); err != nil {
		t.Error(err)
	}
}
