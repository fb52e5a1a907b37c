package determinism_test

import (
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/ballast/ballast/components"
	"github.com/ballast/ballast/internal/test/determinism"
	"github.com/ballast/ballast/plugin"
)

// Agreement on ships that never met, or never broke, would show little.
func TestTheShipsCrashAndBreak(t *testing.T) {
	physics := determinism.NewShips()
	world, crashes := physics.ECS().World, 0
	for range 600 {
		physics.Step()
		for _, e := range physics.Events() {
			if e.Kind == plugin.ContactBegan && world.Entry(e.A.Entity).HasComponent(components.Tilemap) && world.Entry(e.B.Entity).HasComponent(components.Tilemap) {
				crashes++
			}
		}
	}
	if ships := donburi.NewQuery(filter.Contains(components.Tilemap)).Count(world); ships != 3 || crashes < 3 || len(physics.Faults()) > 0 {
		t.Errorf("%d ships are left after %d crashes, with the faults %v", ships, crashes, physics.Faults())
	}
}
