package match_test

import (
	"testing"

	"github.com/ballast/ballast/demo/game"
	"github.com/ballast/ballast/demo/match"
)

// The first release made the file, and printed this result, by demo -headless -players 2 -ticks 1380 -record FILE.
// It ends before the first cargo is in tow, since ropes have been corrected.
func TestReleasedReplayIsPlayedByItsOwnRules(t *testing.T) {
	m := open(t, match.Options{Replay: "testdata/release.replay"})
	if got, want := run(t, m, 1380).String(), "tick 1380 checksum f2667b1d61d73a48"; got != want || !m.Over() {
		t.Errorf("it ended with %q, want %q", got, want)
	}
	w := m.World()
	if mission := game.Mission.Get(w.Entry(w.Hauler)); mission.Goal != game.FetchCargo || mission.Bumps == 0 {
		t.Errorf("it should have crossed the field and docked, but the mission is %+v", *mission)
	}
}
