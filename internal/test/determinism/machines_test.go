package determinism_test

import (
	"testing"

	"github.com/ballast/ballast/internal/test/determinism"
)

// Agreement on a world that had come to rest, or had fallen apart, would show little.
func TestTheMachinesKeepRunning(t *testing.T) {
	physics := determinism.NewMachines()
	for range 1200 {
		physics.Step()
	}
	if d := physics.Diagnostics(); d.Awake < 20 || d.Contacts == 0 || len(physics.Faults()) > 0 {
		t.Errorf("at the end: %+v, with the faults %v", d, physics.Faults())
	}
}
